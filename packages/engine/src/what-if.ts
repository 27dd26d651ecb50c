import type { Change, WhatIf } from '@berth/sdk';
import { affinityChecks } from './fit/affinity.js';
import type { Demand } from './fit/check.js';
import { newDemand, prepareFit } from './fit/fit.js';
import { migrantAt } from './migrant.js';
import type { Scene } from './scene.js';
import { fullCharge, type Charge, type DiskCharge } from './state/charge.js';

/** Charges added (1) or lifted (-1) as one change. */
type Step = readonly (readonly [Charge, 1 | -1])[];

/** Tries changes on the scene's own state, which `close` leaves exactly as it was. */
export class Trial implements WhatIf {
  readonly #steps: Step[] = [];
  readonly #scene: Scene;
  #closed = false;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  fits(change: Change): boolean {
    return this.#stepFor(change) !== undefined;
  }

  apply(change: Change): void {
    const step = this.#stepFor(change);
    if (!step) throw new Error(`The ${change.type} does not fit; ask whatIf.fits first`);
    this.#push(step);
  }

  undo(): void {
    for (const [charge, sign] of this.#steps.pop() ?? []) {
      this.#scene.state.load.add(charge, sign === 1 ? -1 : 1);
    }
  }

  close(): void {
    this.#closed = true;
    while (this.#steps.length > 0) this.undo();
  }

  #push(step: Step): void {
    for (const [charge, sign] of step) this.#scene.state.load.add(charge, sign);
    this.#steps.push(step);
  }

  #stepFor(change: Change): Step | undefined {
    if (this.#closed) throw new Error('whatIf cannot be used once its plugin has returned');
    if (this.#scene.state.ready[change.node] !== 1) return undefined;
    if (change.type === 'move') return this.#move(change.workload, change.node);
    const { workload, node } = change;
    const disks = this.#disksIfFits(newDemand(this.#scene, workload), node);
    return disks && [[fullCharge(workload, this.#scene.tenant, node, disks), 1]];
  }

  #disksIfFits(demand: Demand, node: number): DiskCharge[] | undefined {
    const fit = prepareFit(this.#scene, demand);
    return fit.checks.every((check) => check.passes(node)) ? fit.disks.plan(node) : undefined;
  }

  #move(position: number, node: number): Step | undefined {
    const { state } = this.#scene;
    const moved = this.#steps.some((step) => step[0]![0].workload === position);
    const migrant = moved ? undefined : migrantAt(state, position);
    if (!migrant || migrant.own.node === node) return undefined;
    const { own, topUp, demand, placedDemand } = migrant;
    const departure: Step = [own, ...(topUp ? [topUp] : [])].map((charge) => [charge, -1]);

    this.#push(departure);
    const placedRules = placedDemand ? affinityChecks(state, placedDemand, true) : [];
    const disks = placedRules.every((check) => check.passes(node))
      ? this.#disksIfFits(demand, node)
      : undefined;
    this.undo();
    if (!disks) return undefined;

    const arrivals = [{ ...own, disks }, ...(topUp ? [topUp] : [])];
    return [...departure, ...arrivals.map((charge) => [{ ...charge, node }, 1] as const)];
  }
}
