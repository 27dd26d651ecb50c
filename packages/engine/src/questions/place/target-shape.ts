// What an existing workload is to become, from what it is and what a request says.
import type { Disk, Workload, WorkloadSpec } from '@berth/sdk';
import type { PlacedDisk } from '../../ledger/reservation.js';
import { memoryHeldBy } from '../../state/member.js';
import { hasSize } from '../../state/alteration-charge.js';
import { beyond, countedUse, extraStillNeeded, promisedTo, sumOf } from '../../state/charge.js';
import type { ClusterState } from '../../state/cluster-state.js';
import { isLive } from '../../state/snapshot-index.js';
import type { Wanted } from './request.js';

export interface TargetDisk extends Disk {
  /** What it has of that size already, on that storage. */
  readonly presentGiB: number;
}

export type TargetShape = ReturnType<typeof targetShapeOf>;

function resized(own: PlacedDisk, sizeGiB: number): TargetDisk {
  return { sizeGiB, storage: own.storageId ?? undefined, presentGiB: own.sizeGiB };
}

/** Pairs each wanted disk with one that is there: of the same size if there is one, and else in order. */
function matchDisks(wanted: readonly Disk[], present: readonly PlacedDisk[]): TargetDisk[] {
  const unmatched = new Set(present);
  const take = (disk: Disk, accepts: (other: PlacedDisk) => boolean) => {
    const found = [...unmatched].find(
      (other) => (disk.storage ?? other.storageId) === other.storageId && accepts(other),
    );
    if (found) unmatched.delete(found);
    return found;
  };
  const unchanged = wanted.map((disk) => take(disk, ({ sizeGiB }) => sizeGiB === disk.sizeGiB));
  const matched = wanted.map((disk, at): TargetDisk => {
    const own =
      unchanged[at] ??
      take(disk, ({ sizeGiB }) => sizeGiB < disk.sizeGiB) ??
      take(disk, () => true);
    return own ? resized(own, disk.sizeGiB) : { ...disk, presentGiB: 0 };
  });
  // A disk that the request leaves out stays, and would have to move along.
  return [...matched, ...[...unmatched].map((own) => resized(own, own.sizeGiB))];
}

function orKept<Value extends object>(given: Value, kept: Value | undefined): Value {
  return Object.keys(given).length > 0 ? given : (kept ?? given);
}

/** The workload's size must be known. */
export function targetShapeOf(state: ClusterState, position: number, wanted: Wanted) {
  const shown: Workload = state.snapshot.workloads[position]!;
  const placed =
    state.ledger.alterationsOf(shown.id).findLast(({ status }) => status === 'CONFIRMED') ??
    state.topUpOf(position);
  const listed = shown.disks.map(({ sizeGiB, storage }) => ({
    sizeGiB,
    storageId: storage ?? null,
  }));
  const disks = matchDisks(wanted.disks, listed.length > 0 ? listed : (placed?.disks ?? []));
  const spread = orKept(wanted.spread ?? [], placed?.workload.spread);
  const hostPorts = orKept(wanted.hostPorts ?? [], placed?.workload.hostPorts);
  const spec: WorkloadSpec = {
    name: wanted.name,
    kind: shown.kind,
    cpuCores: wanted.cpuCores,
    memoryMiB: wanted.memoryMiB,
    disks: disks.map(({ sizeGiB, storage, storageSelector }) => ({
      sizeGiB,
      storage,
      storageSelector,
    })),
    extra: orKept(wanted.extra, orKept(shown.extra, placed?.workload.extra)),
    labels: orKept(wanted.labels, placed?.workload.labels),
    nodeSelector: orKept(wanted.nodeSelector, placed?.workload.nodeSelector),
    nodeAffinity: orKept(wanted.nodeAffinity, placed?.workload.nodeAffinity),
    tolerations: orKept(wanted.tolerations, placed?.workload.tolerations),
    affinity: orKept(wanted.affinity, placed?.workload.affinity),
    ...(spread.length > 0 && { spread }),
    ...(hostPorts.length > 0 && { hostPorts }),
  };

  const wasRunning = shown.state === 'running';
  const counted = state
    .chargesOn(position)
    .filter(({ node }) => node === state.index.nodeOf[position]);
  const figures = (
    size: 'cpuCores' | 'memoryMiB',
    use: 'usedCpuCores' | 'usedMemoryMiB',
    allocation: 'allocatedCpuCores' | 'allocatedMemoryMiB',
    held: number,
  ) => {
    const change = spec[size] - shown[size]! - sumOf(counted, allocation);
    const inUse = countedUse(state.index, position, size) + sumOf(counted, use);
    const goal = wasRunning ? Math.max(0, inUse + change) : spec[size];
    // It may be moved before it shrinks.
    const carried = Math.max(inUse, held) + Math.max(0, change);
    return {
      allocated: Math.max(0, change),
      goal,
      more: beyond(goal, inUse),
      elsewhere: wasRunning ? carried : goal,
    };
  };
  const [cpu, memory] = [
    figures('cpuCores', 'usedCpuCores', 'allocatedCpuCores', shown.usedCpuCores ?? shown.cpuCores!),
    figures('memoryMiB', 'usedMemoryMiB', 'allocatedMemoryMiB', memoryHeldBy(shown)),
  ];
  const extra = extraStillNeeded(spec.extra, [
    isLive(shown) ? shown.extra : {},
    ...counted.map((charge) => charge.extra),
  ]);
  return {
    /** With the constraints that it was placed with, where the request gives none. */
    spec,
    disks,
    alteration: {
      fromNodeId: shown.nodeId,
      wasRunning,
      resizes: !hasSize(shown, spec),
      usedCpuCores: cpu.goal,
      usedMemoryMiB: memory.goal,
    },
    /** The use to keep room for on another node, whose figures have none of it. */
    useElsewhere: { usedCpuCores: cpu.elsewhere, usedMemoryMiB: memory.elsewhere },
    /** What its own node has to give on top of all that is counted there for it. */
    increase: {
      allocatedCpuCores: cpu.allocated,
      allocatedMemoryMiB: memory.allocated,
      usedCpuCores: cpu.more,
      liveWorkloads: Number(!isLive(shown) && sumOf(counted, 'liveWorkloads') === 0),
      promisedCpuCores: beyond(
        spec.cpuCores,
        promisedTo(shown, 'cpuCores') + sumOf(counted, 'promisedCpuCores'),
      ),
      usedMemoryMiB: memory.more,
      promisedMemoryMiB: beyond(
        spec.memoryMiB,
        promisedTo(shown, 'memoryMiB') + sumOf(counted, 'promisedMemoryMiB'),
      ),
      extra,
    },
  };
}
