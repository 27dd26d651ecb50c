// Where an existing workload's disks are.
import type { Disk, Workload } from '@berth/sdk';
import { increase, sumBy } from '../collections/collections.js';
import type { Remembered } from '../ledger/ledger.js';
import type { DiskCharge } from './charge.js';
import type { SnapshotIndex } from './snapshot-index.js';

export const totalGiBOf = (disks: readonly { sizeGiB: number }[]) =>
  sumBy(disks, ({ sizeGiB }) => sizeGiB);

/** A backend that lists no disks for a workload has not said that those which Berth placed are gone. */
export function withPlacedDisks(workload: Workload, placed: Remembered | undefined): Workload {
  if (workload.disks.length > 0 || !placed?.disks.length) return workload;
  const disks = placed.disks.map(({ sizeGiB, storageId }) => ({
    sizeGiB,
    storage: storageId ?? undefined,
  }));
  return { ...workload, disks };
}

/** A disk that names no storage is taken to be on its node's fullest local one, if it has any. */
function storageOf(index: SnapshotIndex, { nodeId, kind }: Workload, disk: Disk) {
  const node = index.nodePosition(nodeId)!;
  if (disk.storage !== undefined) return index.storageOn(node, disk.storage);
  return index.usableStorages[kind][node]!.filter(
    (storage) => !index.snapshot.storages[storage]!.shared,
  ).sort((a, b) => index.storageUsedGiB[b]! - index.storageUsedGiB[a]!)[0];
}

/** Its disks by storage. One whose storage the snapshot does not show cannot be checked. */
export function disksByStorage(index: SnapshotIndex, workload: Workload): DiskCharge[] {
  if (workload.disks.length === 0) return [];
  const sizes = new Map<number, number>();
  for (const disk of workload.disks) {
    const storage = storageOf(index, workload, disk);
    if (storage !== undefined) increase(sizes, storage, disk.sizeGiB);
  }
  return [...sizes].map(([storage, sizeGiB]) => ({ storage, sizeGiB }));
}

/** It has disks that a move would copy, or one on a storage that is not among the listed ones. */
export function mayHaveLocalDisks(index: SnapshotIndex, workload: Workload): boolean {
  if (workload.disks.length === 0 || index.snapshot.storages.length === 0) return false;
  const isUnlisted = (disk: Disk) =>
    disk.storage !== undefined && storageOf(index, workload, disk) === undefined;
  return (
    localDisksOf(index, workload).length > 0 ||
    (!isReplicated(workload) && workload.disks.some(isUnlisted))
  );
}

export const isReplicated = ({ replicaNodeIds = [] }: Workload) => replicaNodeIds.length > 0;

/** Whether a move leaves the disks on a storage uncopied: it is shared, or the target has a replica. */
export function needsNoCopy(index: SnapshotIndex, workload: Workload, storage: number): boolean {
  return index.snapshot.storages[storage]!.shared || isReplicated(workload);
}

/** The disks that exist on its node alone, which a move has to copy. */
export function localDisksOf(index: SnapshotIndex, workload: Workload): DiskCharge[] {
  return disksByStorage(index, workload).filter(
    ({ storage }) => !needsNoCopy(index, workload, storage),
  );
}

/** The same disks on a node's storages of the same ids, where it has them. */
export function disksOn(
  index: SnapshotIndex,
  node: number | undefined,
  disks: readonly DiskCharge[],
): DiskCharge[] {
  if (disks.length === 0) return [];
  return disks.flatMap(({ storage: from, sizeGiB }) => {
    const storage = index.storageOn(node, index.snapshot.storages[from]!.id);
    return storage === undefined ? [] : [{ storage, sizeGiB }];
  });
}
