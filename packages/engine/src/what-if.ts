import type { Change, WhatIf, WorkloadSpec } from '@berth/sdk';
import { newDemand, preparePlacement } from './fit/fit.js';
import type { Context } from './context.js';
import { fullCharge, type Charge } from './state/charge.js';

/** Tries changes on the context's own state, which `close` leaves exactly as it was. */
export class Trial implements WhatIf {
  readonly #undos: (() => void)[] = [];
  #context: Context | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  fits(change: Change): boolean {
    if (change.type === 'place') return this.#charge(change.workload, change.node) !== undefined;
    return this.#open().moves?.fits(change.workload, change.node) ?? false;
  }

  targets(workload: number): Int32Array {
    return this.#open().moves?.targets(workload) ?? new Int32Array();
  }

  apply(change: Change): void {
    const { moves, state } = this.#open();
    if (!this.fits(change))
      throw new Error(`The ${change.type} does not fit; ask whatIf.fits first`);
    if (change.type === 'move') {
      moves!.apply(change.workload, change.node);
      this.#undos.push(() => moves!.undo());
    } else {
      const charge = this.#charge(change.workload, change.node)!;
      state.load.add(charge, 1);
      this.#undos.push(() => state.load.add(charge, -1));
    }
  }

  undo(): void {
    this.#undos.pop()?.();
  }

  close(): void {
    this.#context = undefined;
    while (this.#undos.length > 0) this.undo();
  }

  #open(): Context {
    if (!this.#context) throw new Error('whatIf cannot be used once its plugin has returned');
    return this.#context;
  }

  /** Undefined when it does not fit. */
  #charge(workload: WorkloadSpec, node: number): Charge | undefined {
    const context = this.#open();
    if (context.state.ready[node] !== 1) return undefined;
    const fit = preparePlacement(context, newDemand(context, workload));
    if (!fit.checks.every((check) => check.passes(node))) return undefined;
    return fullCharge(workload, context.tenant, node, fit.disks.plan(node)!);
  }
}
