import type { Constraints, Disk, NodeTerm, Workload, WorkloadSpec } from '@berth/sdk';
import { chargeOf, fullCharge, promisedTo, sumOfAmounts, type Charge } from './charge.js';
import type { ClusterState } from './cluster-state.js';
import { disksByStorage, needsNoCopy, selectorOf } from './disks.js';
import { groupRulesOf } from './group-rules.js';
import { isLive } from './snapshot-index.js';

/** A disk that needs room. One that a migration copies may go to any storage of its `group`. */
export interface DemandedDisk extends Disk {
  readonly group?: string;
}

/** One workload of a demand, new or existing, in the form that the state and the constraints use. */
export interface Member {
  /** Its id, or the name of one that has no node yet. */
  readonly id: string;
  /** Its rules, and the room that its disks need. */
  readonly spec: WorkloadSpec;
  /** What it would take on another node. */
  readonly charges: readonly Charge[];
  /** What it takes where the snapshot has it. */
  readonly present: readonly Charge[];
  /** Given for an existing workload. */
  readonly workload?: Workload;
  /** Its position in the snapshot, by which the state follows its moves. */
  readonly position?: number;
}

export function newMember(spec: WorkloadSpec, tenant: string | null): Member {
  const charges = [fullCharge(spec, tenant)];
  return { id: spec.name, spec, charges, present: [], workload: undefined, position: undefined };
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

/** A workload has both the rules that its backend shows and those that it was placed with. */
export function bothRules(shown: Constraints, placed: Constraints) {
  return {
    nodeSelector: { ...shown.nodeSelector, ...placed.nodeSelector },
    nodeAffinity: bothOf(shown.nodeAffinity, placed.nodeAffinity),
    tolerations: [...shown.tolerations, ...placed.tolerations],
  };
}

/** The memory that it would take on another node. */
export function memoryHeldBy(workload: Workload): number {
  const used = workload.usedMemoryMiB ?? workload.memoryMiB ?? 0;
  return workload.underreportsMemory ? Math.max(used, promisedTo(workload, 'memoryMiB')) : used;
}

/** What the disks on a local storage ask of another that stands in for it. */
function standInFor(state: ClusterState, position: number, storage: number): Partial<DemandedDisk> {
  const { id, group } = state.snapshot.storages[storage]!;
  if (group === undefined) return {};
  const [workload, placed] = [state.workloadAt(position), state.topUpOf(position)];
  const wanted = workload.disks
    .filter((disk) => (disk.storage ?? id) === id)
    .flatMap((disk) => Object.entries(selectorOf(state.index, workload, disk, placed)));
  return { group, storageSelector: Object.fromEntries(wanted) };
}

/** An existing workload. A size that is unknown counts as 0 here; such a workload is never allowed to move. */
export function memberAt(state: ClusterState, position: number): Member {
  const { index } = state;
  const workload = state.workloadAt(position);
  const node = index.nodeOf[position]!;
  const [cpuCores, memoryMiB] = [workload.cpuCores ?? 0, workload.memoryMiB ?? 0];
  const disks = disksByStorage(index, workload);
  const isCopied = ({ storage }: Charge['disks'][number]) => !needsNoCopy(index, workload, storage);
  const spec: WorkloadSpec = {
    name: workload.name,
    kind: workload.kind,
    cpuCores,
    memoryMiB,
    // The target has to reach every disk's storage, and needs room only for those that are copied.
    disks: disks.map((disk) => ({
      storage: index.snapshot.storages[disk.storage]!.id,
      sizeGiB: isCopied(disk) ? disk.sizeGiB : 0,
      ...(isCopied(disk) && standInFor(state, position, disk.storage)),
    })),
    extra: isLive(workload) ? workload.extra : {},
    labels: workload.labels,
    nodeSelector: workload.nodeSelector,
    nodeAffinity: workload.nodeAffinity,
    tolerations: workload.tolerations,
    affinity: workload.affinity,
  };

  // A reservation tops an unknown use up from 0, so the two must not both count the full size.
  const isReserved = state.isReserved(position);
  const reportedMemoryMiB = workload.usedMemoryMiB ?? (isReserved ? 0 : memoryMiB);
  const own = chargeOf({
    node,
    brings: position,
    usedCpuCores: workload.usedCpuCores ?? (isReserved ? 0 : cpuCores),
    usedMemoryMiB: isReserved ? reportedMemoryMiB : memoryHeldBy(workload),
    reportedMemoryMiB,
    allocatedCpuCores: cpuCores,
    allocatedMemoryMiB: memoryMiB,
    promisedCpuCores: promisedTo(workload, 'cpuCores'),
    promisedMemoryMiB: promisedTo(workload, 'memoryMiB'),
    liveWorkloads: Number(isLive(workload)),
    extra: spec.extra,
    disks: disks.filter(isCopied),
    tenant: workload.tenant,
    affinity: groupRulesOf(workload),
  });

  // A node can report less than its workloads do, and then each is sure to free only its share.
  const [claimed, reported] = [index.memoryClaimedOn(node), index.usedMemoryMiB[node]!];
  const freedMiB = reportedMemoryMiB * (reported < claimed ? reported / claimed : 1);
  const freed =
    freedMiB === own.usedMemoryMiB ? own : chargeOf({ ...own, usedMemoryMiB: freedMiB });

  const { id } = workload;
  const placed = state.topUpOf(position);
  if (!placed) return { id, spec, charges: [own], present: [freed], workload, position };
  const topUp = chargeOf({ ...placed.charge, disks: [] });
  const whole = {
    ...spec,
    cpuCores: cpuCores + topUp.allocatedCpuCores,
    memoryMiB: memoryMiB + topUp.allocatedMemoryMiB,
    extra: sumOfAmounts([spec.extra, topUp.extra]),
    labels: { ...placed.workload.labels, ...spec.labels },
    ...bothRules(spec, placed.workload),
  };
  return { id, spec: whole, charges: [own, topUp], present: [freed, topUp], workload, position };
}
