import type { Change, WhatIf, Workload, WorkloadSpec } from '@berth/sdk';
import type { Demand } from './fit/check.js';
import { newDemand, prepareFit } from './fit/fit.js';
import type { Scene } from './scene.js';
import { fullCharge, type Charge, type DiskCharge } from './state/charge.js';
import { isLive } from './state/snapshot-index.js';

/** Charges added (1) or lifted (-1) as one change. */
type Step = readonly (readonly [Charge, 1 | -1])[];

/** Tries changes on the scene's own state, which `undoAll` leaves exactly as it was. */
export class Trial implements WhatIf {
  readonly #steps: Step[] = [];
  readonly #scene: Scene;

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

  undoAll(): void {
    while (this.#steps.length > 0) this.undo();
  }

  #push(step: Step): void {
    for (const [charge, sign] of step) this.#scene.state.load.add(charge, sign);
    this.#steps.push(step);
  }

  #stepFor(change: Change): Step | undefined {
    if (this.#scene.state.ready[change.node] !== 1) return undefined;
    if (change.type === 'move') return this.#move(change.workload, change.node);
    const arrival = this.#arrival(newDemand(this.#scene, change.workload), change.node);
    return arrival && [[arrival, 1]];
  }

  #arrival(demand: Demand, node: number): Charge | undefined {
    const fit = prepareFit(this.#scene, demand);
    if (!fit.checks.every((check) => check.passes(node))) return undefined;
    return fullCharge(demand.workload, demand.tenant, node, fit.disks.plan(node)!);
  }

  #move(position: number, node: number): Step | undefined {
    const { state } = this.#scene;
    const workload = state.snapshot.workloads[position];
    if (!workload || !this.#mayMove(workload, position)) return undefined;
    const source = state.index.nodePosition(workload.nodeId)!;
    const { cpuCores, memoryMiB, usedCpuCores, usedMemoryMiB } = workload;
    if (source === node || cpuCores === null || memoryMiB === null) return undefined;

    const localDisks: DiskCharge[] = [];
    const disks = workload.disks.map((disk) => {
      const storage = state.index.storageOn(source, disk.storage ?? '');
      if (storage === undefined) return disk;
      // A shared disk stays where it is: the target has to reach it, and needs no room.
      if (state.snapshot.storages[storage]!.shared) return { ...disk, sizeGiB: 0 };
      localDisks.push({ storage, sizeGiB: disk.sizeGiB });
      return disk;
    });
    const extra = isLive(workload) ? workload.extra : {};
    const shown: WorkloadSpec = {
      ...workload,
      cpuCores,
      memoryMiB,
      disks,
      extra,
      template: undefined,
    };
    const use = {
      usedCpuCores: usedCpuCores ?? cpuCores,
      usedMemoryMiB: usedMemoryMiB ?? memoryMiB,
    };
    const own = fullCharge(shown, workload.tenant ?? null, source, localDisks);
    const topUp = state.rememberedChargeOf(workload.id);
    const departure: Step = [
      [{ ...own, ...use, workload: position }, -1],
      ...(topUp ? [[topUp, -1] as const] : []),
    ];

    this.#push(departure);
    const arrival = this.#arrival(this.#demandOf(workload, shown, use.usedMemoryMiB), node);
    this.undo();
    return arrival && [...departure, [{ ...arrival, ...use }, 1]];
  }

  /** Not pinned, not still under its reservation, and not moved in this trial already. */
  #mayMove(workload: Workload, position: number): boolean {
    return (
      !workload.pinned &&
      workload.state !== 'finished' &&
      !this.#scene.state.ledger.claimsByWorkloadId.has(workload.id) &&
      !this.#steps.some((step) => step[0]![0].workload === position)
    );
  }

  /** What the snapshot shows of a workload, with the constraints that it was placed under. */
  #demandOf(workload: Workload, shown: WorkloadSpec, memoryMiB: number): Demand {
    const remembered = this.#scene.state.ledger.remembered.get(workload.id);
    if (!remembered) return { workload: shown, tenant: workload.tenant ?? null, memoryMiB };
    const placed = remembered.workload;
    return {
      tenant: remembered.tenant,
      memoryMiB,
      workload: {
        ...shown,
        extra: isLive(workload) ? { ...placed.extra, ...shown.extra } : {},
        nodeSelector: { ...shown.nodeSelector, ...placed.nodeSelector },
        nodeAffinity: placed.nodeAffinity.length > 0 ? placed.nodeAffinity : shown.nodeAffinity,
        tolerations: [...shown.tolerations, ...placed.tolerations],
        affinity: [...shown.affinity, ...placed.affinity],
      },
    };
  }
}
