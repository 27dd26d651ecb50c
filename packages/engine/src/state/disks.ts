// Where an existing workload's disks are.
import type { Workload } from '@berth/sdk';
import type { DiskCharge } from './charge.js';
import type { SnapshotIndex } from './snapshot-index.js';

/** Its disks by storage. One whose storage the snapshot does not show cannot be checked. */
export function disksByStorage(index: SnapshotIndex, workload: Workload): DiskCharge[] {
  const sizes = new Map<number, number>();
  for (const { storage: storageId, sizeGiB } of workload.disks) {
    const storage = index.storageOn(index.nodePosition(workload.nodeId), storageId ?? '');
    if (storage !== undefined) sizes.set(storage, (sizes.get(storage) ?? 0) + sizeGiB);
  }
  return [...sizes].map(([storage, sizeGiB]) => ({ storage, sizeGiB }));
}

export const isReplicated = ({ replicaNodeIds = [] }: Workload) => replicaNodeIds.length > 0;

/** Whether a move leaves the disks on a storage uncopied: it is shared, or the target has a replica. */
export function needsNoCopy(index: SnapshotIndex, workload: Workload, storage: number): boolean {
  return index.snapshot.storages[storage]!.shared || isReplicated(workload);
}

/** The disks that exist on its node alone, which a move has to copy. */
export function localDisksOf(index: SnapshotIndex, workload: Workload): DiskCharge[] {
  if (workload.disks.length === 0) return [];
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
  return disks.flatMap(({ storage: from, sizeGiB }) => {
    const storage = index.storageOn(node, index.snapshot.storages[from]!.id);
    return storage === undefined ? [] : [{ storage, sizeGiB }];
  });
}
