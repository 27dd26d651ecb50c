// Where an existing workload's disks are.
import {
  diskIdOf,
  unmetLabel,
  type Disk,
  type Labels,
  type StorageMapping,
  type Workload,
  type WorkloadDisk,
  type WorkloadKind,
} from '@berth/sdk';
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

/** The same disks on the storages of a node that a migration would put them on, where it has such. */
export function disksOn(
  index: SnapshotIndex,
  node: number | undefined,
  kind: WorkloadKind,
  disks: readonly DiskCharge[],
): DiskCharge[] {
  if (disks.length === 0) return [];
  return disks.flatMap(({ storage: from, sizeGiB }) => {
    const storage = index.storageForCopy(node, kind, index.snapshot.storages[from]!);
    return storage === undefined ? [] : [{ storage, sizeGiB }];
  });
}

/** Where a disk's storage differs in its id between two lists of the same disks. */
export function storageMapOf(
  { snapshot }: SnapshotIndex,
  from: readonly DiskCharge[],
  to: readonly DiskCharge[],
): StorageMapping[] {
  if (from.length !== to.length) return [];
  const idOf = ({ storage }: DiskCharge) => snapshot.storages[storage]!.id;
  return from
    .map((disk, at) => ({ fromStorageId: idOf(disk), toStorageId: idOf(to[at]!) }))
    .filter(({ fromStorageId, toStorageId }) => fromStorageId !== toStorageId);
}

export function findDisk(workload: Workload | undefined, diskId: string): WorkloadDisk | undefined {
  return workload?.disks.find((disk, at) => diskIdOf(disk, at) === diskId);
}

/**
 * The labels that a disk's storage must have: by the snapshot, and by its workload's placement. Where
 * it cannot be told which placed disk it is, it keeps every selector that its storage meets now.
 */
export function selectorOf(
  index: SnapshotIndex,
  workload: Workload,
  disk: Disk,
  placed: Remembered | undefined,
): Labels {
  const asked = placed?.workload.disks ?? [];
  const same = asked[workload.disks.indexOf(disk)];
  const labels = index.snapshot.storages[storageOf(index, workload, disk) ?? -1]?.labels ?? {};
  const met = (same?.sizeGiB === disk.sizeGiB ? [same] : asked)
    .map(({ storageSelector = {} }) => Object.entries(storageSelector))
    .filter((wanted) => !unmetLabel(wanted, labels));
  return { ...Object.fromEntries(met.flat()), ...disk.storageSelector };
}

/** A lock that only keeps a workload on its node does not hold its disks. */
export const lockOnDisks = ({ lock, disksMayMove }: Workload) => (disksMayMove ? undefined : lock);
