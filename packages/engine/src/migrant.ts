import type { Amounts, NodeTerm, WorkloadSpec } from '@berth/sdk';
import type { Demand } from './fit/check.js';
import { fullCharge, type Charge, type DiskCharge } from './state/charge.js';
import type { ClusterState } from './state/cluster-state.js';
import { isLive } from './state/snapshot-index.js';

/** An existing workload, as what it takes where it is and what it asks of another node. */
export interface Migrant {
  /** Its part of the snapshot's figures. */
  readonly own: Charge;
  /** What Berth remembers on top of that. */
  readonly topUp?: Charge;
  readonly demand: Demand;
  /** For the groups that it was placed in, which may be another tenant's than the snapshot's. */
  readonly placedDemand?: Demand;
}

/** Terms that match where one of `a` and one of `b` do. */
function bothOf(a: readonly NodeTerm[], b: readonly NodeTerm[]): readonly NodeTerm[] {
  if (a.length === 0 || b.length === 0) return [...a, ...b];
  return a.flatMap(({ matchExpressions: left }) =>
    b.map(({ matchExpressions: right }) => ({
      matchExpressions: left.length > 0 && right.length > 0 ? [...left, ...right] : [],
    })),
  );
}

function sumOf(a: Amounts, b: Amounts): Amounts {
  const sums = new Map(Object.entries(a));
  for (const [name, amount] of Object.entries(b)) sums.set(name, (sums.get(name) ?? 0) + amount);
  return Object.fromEntries(sums);
}

function constrainedBy(placed: WorkloadSpec, shown: WorkloadSpec, topUp: Charge): WorkloadSpec {
  return {
    ...shown,
    extra: sumOf(shown.extra, topUp.extra),
    nodeSelector: { ...shown.nodeSelector, ...placed.nodeSelector },
    nodeAffinity: bothOf(shown.nodeAffinity, placed.nodeAffinity),
    tolerations: [...shown.tolerations, ...placed.tolerations],
  };
}

/** Undefined when it cannot move: pinned, finished, of unknown size or still under its reservation. */
export function migrantAt(state: ClusterState, position: number): Migrant | undefined {
  const workload = state.snapshot.workloads[position];
  if (!workload || workload.pinned || workload.state === 'finished') return undefined;
  const { cpuCores, memoryMiB } = workload;
  if (cpuCores === null || memoryMiB === null || state.isReserved(position)) return undefined;

  const source = state.index.nodePosition(workload.nodeId)!;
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
  const shown = { ...workload, cpuCores, memoryMiB, disks, extra, template: undefined };
  const own: Charge = {
    ...fullCharge(shown, workload.tenant ?? null, source, localDisks),
    workload: position,
    usedCpuCores: workload.usedCpuCores ?? cpuCores,
    usedMemoryMiB: workload.usedMemoryMiB ?? memoryMiB,
  };
  const demand = { workload: shown, tenant: own.tenant, memoryMiB: own.usedMemoryMiB };

  const remembered = state.ledger.remembered.get(workload.id);
  const topUp = state.rememberedChargeOf(workload.id);
  if (!remembered || !topUp) return { own, demand };
  return {
    own,
    topUp,
    demand: { ...demand, workload: constrainedBy(remembered.workload, shown, topUp) },
    placedDemand: { ...demand, ...remembered },
  };
}
