// The room that moves and removals hold while they are under way.
import type { WorkloadSpec } from '@berth/sdk';
import type { Ledger } from '../ledger/ledger.js';
import type { DiskRoute, Move, StoredCharge } from '../ledger/move.js';
import { isLeaving, type Removal } from '../ledger/removal.js';
import { chargeOf, fullCharge, type Charge } from './charge.js';
import { disksOn, findDisk, localDisksOf, withPlacedDisks } from './disks.js';
import { groupRulesOf } from './group-rules.js';
import { needsHome, type SnapshotIndex } from './snapshot-index.js';

export function toStored({ snapshot }: SnapshotIndex, charge: Charge): StoredCharge {
  return {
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
  };
}

/** A disk that moves takes its full size on the target. Only a snapshot frees its source. */
export function diskCharges(
  index: SnapshotIndex,
  nodeId: string,
  { toStorageId, sizeGiB }: DiskRoute,
): Charge[] {
  const storage =
    index.storageOn(index.nodePosition(nodeId), toStorageId) ?? index.sharedStorage(toStorageId);
  return storage === undefined ? [] : [chargeOf({ disks: [{ storage, sizeGiB }] })];
}

/** A move charges both of its nodes: the snapshot shows the workload on one, and this adds the other. */
export function moveCharges(index: SnapshotIndex, move: Move): Charge[] {
  const position = index.unfinishedWorkload(move.workloadId);
  const shown = index.snapshot.workloads[position ?? -1];
  if (move.disk) {
    const hasArrived = findDisk(shown, move.disk.diskId)?.storage === move.disk.toStorageId;
    return hasArrived ? [] : diskCharges(index, move.toNodeId, move.disk);
  }
  const arrived = shown?.nodeId === move.toNodeId;
  const storageMap = arrived ? undefined : move.storageMap;
  const node = index.nodePosition(arrived ? move.fromNodeId : move.toNodeId);
  return move.cargo.map((stored, at) => {
    // A move that 0.1.0 queued does not say, and its size is the most that it can be.
    const { promisedMemoryMiB = stored.allocatedMemoryMiB } = stored;
    const isLive = promisedMemoryMiB > 0;
    return chargeOf({
      ...stored,
      // Its rules may have changed since the move was queued.
      ...(at === 0 && shown && { tenant: shown.tenant, affinity: groupRulesOf(shown) }),
      node,
      brings: position,
      promisedCpuCores: isLive ? stored.allocatedCpuCores : 0,
      promisedMemoryMiB,
      liveWorkloads: Number(isLive && at === 0),
      disks: stored.disks.flatMap(({ storageId, sizeGiB }) => {
        const mapped = storageMap?.find(({ fromStorageId }) => fromStorageId === storageId);
        const storage = index.storageOn(node, mapped?.toStorageId ?? storageId);
        return storage === undefined ? [] : [{ storage, sizeGiB }];
      }),
    });
  });
}

/** Holds room for each workload that the snapshot still shows on a node that is to go. */
export function removalCharges(
  index: SnapshotIndex,
  removal: Removal,
  ledger: Ledger,
  remembered: ReadonlyMap<string, Charge>,
): Charge[] {
  const charges: Charge[] = [];
  for (const { workloadId, nodeId } of isLeaving(removal) ? removal.homes : []) {
    const position = index.workloadPosition(workloadId);
    const workload = index.snapshot.workloads[position ?? -1];
    if (workload?.nodeId !== removal.nodeId || !needsHome(workload)) continue;
    const node = index.nodePosition(nodeId);
    const disks = localDisksOf(index, withPlacedDisks(workload, ledger.remembered.get(workloadId)));
    // It starts afresh there, so it counts at its full size.
    const isSized = workload.cpuCores !== null && workload.memoryMiB !== null;
    const sized = isSized
      ? workload
      : { ...workload, cpuCores: workload.cpuCores ?? 0, memoryMiB: workload.memoryMiB ?? 0 };
    const own = fullCharge(
      sized as WorkloadSpec,
      workload.tenant ?? null,
      node,
      disksOn(index, node, workload.kind, disks),
      position,
    );
    const topUp = remembered.get(workloadId);
    charges.push(own);
    if (topUp) charges.push(chargeOf(topUp, node));
  }
  return charges;
}
