import type { Amounts, Disk, NodeTerm, Workload, WorkloadSpec } from '@berth/sdk';
import type { Demand } from '../fit/check.js';
import type { Cargo } from '../ledger/move.js';
import { fullCharge, promisedTo, type Charge } from '../state/charge.js';
import type { ClusterState } from '../state/cluster-state.js';
import { disksByStorage, localDisksOf, needsNoCopy } from '../state/disks.js';
import { isLive } from '../state/snapshot-index.js';

/** An existing workload, as what it takes where it is and what it asks of another node. */
export interface Migrant {
  readonly workload: Workload;
  readonly source: number;
  /** Its part of the snapshot's figures, then what the ledger adds to that. */
  readonly charges: readonly [Charge, ...Charge[]];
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

export function sumOfAmounts(...all: readonly Amounts[]): Amounts {
  const sums = new Map<string, number>();
  for (const [name, amount] of all.flatMap((amounts) => Object.entries(amounts))) {
    sums.set(name, (sums.get(name) ?? 0) + amount);
  }
  return Object.fromEntries(sums);
}

function constrainedBy(placed: WorkloadSpec, shown: WorkloadSpec, topUp: Charge): WorkloadSpec {
  return {
    ...shown,
    cpuCores: shown.cpuCores + topUp.allocatedCpuCores,
    memoryMiB: shown.memoryMiB + topUp.allocatedMemoryMiB,
    extra: sumOfAmounts(shown.extra, topUp.extra),
    labels: { ...placed.labels, ...shown.labels },
    nodeSelector: { ...shown.nodeSelector, ...placed.nodeSelector },
    nodeAffinity: bothOf(shown.nodeAffinity, placed.nodeAffinity),
    tolerations: [...shown.tolerations, ...placed.tolerations],
  };
}

/** The memory that it would take on another node. */
export function memoryHeldBy(workload: Workload): number {
  const used = workload.usedMemoryMiB ?? workload.memoryMiB ?? 0;
  return workload.underreportsMemory ? Math.max(used, promisedTo(workload)) : used;
}

/** A size that is unknown counts as 0 here; such a workload is never allowed to move. */
export function migrantAt(state: ClusterState, position: number): Migrant {
  const { index } = state;
  const workload = state.workloadAt(position);
  const source = index.nodePosition(workload.nodeId)!;
  // The target has to reach every disk's storage, and needs room only for those that are copied.
  const disks = disksByStorage(index, workload).map(({ storage, sizeGiB }): Disk => ({
    storage: index.snapshot.storages[storage]!.id,
    sizeGiB: needsNoCopy(index, workload, storage) ? 0 : sizeGiB,
  }));
  const shown: WorkloadSpec = {
    name: workload.name,
    kind: workload.kind,
    cpuCores: workload.cpuCores ?? 0,
    memoryMiB: workload.memoryMiB ?? 0,
    disks,
    extra: isLive(workload) ? workload.extra : {},
    labels: workload.labels,
    nodeSelector: workload.nodeSelector,
    nodeAffinity: workload.nodeAffinity,
    tolerations: workload.tolerations,
    affinity: workload.affinity,
  };
  const own: Charge = {
    ...fullCharge(shown, workload.tenant ?? null, source, localDisksOf(index, workload)),
    brings: position,
    usedCpuCores: workload.usedCpuCores ?? shown.cpuCores,
    usedMemoryMiB: memoryHeldBy(workload),
    promisedMemoryMiB: promisedTo(workload),
  };
  const demand = { workload: shown, tenant: own.tenant, memoryMiB: own.usedMemoryMiB };

  const topUp = state.topUpOf(position);
  if (!topUp) return { workload, source, charges: [own], demand };
  const { charge, tenant, workload: placed } = topUp;
  // A reservation tops an unknown use up from 0, so the two must not both count the full size.
  const known = state.isReserved(position)
    ? {
        ...own,
        usedCpuCores: workload.usedCpuCores ?? 0,
        usedMemoryMiB: workload.usedMemoryMiB ?? 0,
      }
    : own;
  const memoryMiB = known.usedMemoryMiB + charge.usedMemoryMiB;
  return {
    workload,
    source,
    charges: [known, { ...charge, disks: [] }],
    demand: { ...demand, memoryMiB, workload: constrainedBy(placed, shown, charge) },
    placedDemand: { memoryMiB, tenant, workload: placed },
  };
}

/** What leaving frees. A node can report less than its workloads do, and then each frees its share. */
export function departureOf(
  { index }: ClusterState,
  { workload, source, charges }: Migrant,
): Charge[] {
  const [own, ...topUps] = charges;
  const claimed = index.memoryInUseOn(source).reduce((sum, used) => sum + used, 0);
  const reported = index.usedMemoryMiB[source]!;
  const share = reported < claimed ? reported / claimed : 1;
  const certain = Math.min(own.usedMemoryMiB, workload.usedMemoryMiB ?? Infinity);
  return [{ ...own, usedMemoryMiB: certain * share }, ...topUps];
}

export function cargoOf({ snapshot }: ClusterState, { charges }: Migrant): Cargo[] {
  return charges.map((charge) => ({
    usedCpuCores: charge.usedCpuCores,
    usedMemoryMiB: charge.usedMemoryMiB,
    allocatedCpuCores: charge.allocatedCpuCores,
    allocatedMemoryMiB: charge.allocatedMemoryMiB,
    promisedMemoryMiB: charge.promisedMemoryMiB,
    extra: charge.extra,
    disks: charge.disks.map(({ storage, sizeGiB }) => ({
      storageId: snapshot.storages[storage]!.id,
      sizeGiB,
    })),
    tenant: charge.tenant,
    affinity: charge.affinity,
  }));
}
