// Whether a guest can leave its node. A plan and the check before a move both go by this.
import type { GuestRow, StorageRow } from '../api/resources.js';
import type { Hardware } from './hardware.js';
import { canCopyFrom, canReplicate, copiesSnapshots } from './storage-types.js';
import { isShared } from './storages.js';
import { isVouchedFor, MOVABLE_TAG } from './tags.js';
import type { Volume } from './volumes.js';

export interface ReplicationJob {
  readonly target: string;
  /** `behind`: disabled or never run, so that a move may copy whole disks. */
  readonly state: 'current' | 'behind' | 'failing' | 'being removed';
}

export interface Guest {
  readonly row: GuestRow;
  readonly hardware: Hardware;
  readonly isRunning: boolean;
  /** Undefined when they could not be read. */
  readonly jobs: readonly ReplicationJob[] | undefined;
}

/** Why Proxmox would refuse to copy a local disk, or Berth could hold no room for it. */
function copyProblem({ row, hardware, isRunning }: Guest, disk: Volume, storageType?: string) {
  const { key, volid, sizeGiB, isFirmware, isUnused } = disk;
  if (!canCopyFrom(storageType)) return `a disk on a local storage of type ${storageType} (${key})`;
  const isLive = row.type === 'qemu' && isRunning;
  if (hardware.hasSnapshots && (isLive || !copiesSnapshots(row.type, storageType, volid))) {
    return `snapshots on a local disk (${key})`;
  }
  if (sizeGiB > 0 || isFirmware) return undefined;
  return `a ${isUnused ? 'detached ' : ''}local disk of unknown size (${key})`;
}

/** Type and sharing are the same on every node, so one row for each storage is enough. */
export function departureOf(guest: Guest, storages: ReadonlyMap<string, StorageRow>) {
  const { row, hardware, isRunning, jobs } = guest;
  const isLocal = (id?: string) => {
    const storage = storages.get(id ?? '');
    return !storage || !isShared(storage);
  };
  const current = (jobs ?? [])
    .filter(({ target, state }) => state === 'current' && target !== row.node)
    .map(({ target }) => target);
  const typeOf = ({ storage }: Volume) => storages.get(storage!)?.plugintype;
  const localDisks = hardware.volumes.filter(({ storage }) => isLocal(storage));
  const toCopy = localDisks.filter(
    (disk) => current.length === 0 || !canReplicate(typeOf(disk)) || !disk.replicates,
  );

  const binding = hardware.ties.filter(
    ({ movesStopped, storage }) => (isRunning || !movesStopped) && isLocal(storage),
  );
  const [unchecked] = isVouchedFor(row) ? [] : binding;
  const mayHaveJobs = !jobs && localDisks.some((disk) => canReplicate(typeOf(disk)));
  // What keeps it on its node. It completes "it has".
  const tie =
    binding.find(({ isUnchecked }) => !isUnchecked)?.reason ??
    (mayHaveJobs ? 'ZFS disks whose replication jobs could not be read' : undefined) ??
    toCopy.map((disk) => copyProblem(guest, disk, typeOf(disk))).find(Boolean) ??
    (unchecked && `${unchecked.reason}; tag it ${MOVABLE_TAG} if that works on every node`);
  // Only with all its local disks replicated can it go to a replica without a copy.
  const isReplicated = localDisks.length > 0 && toCopy.length === 0;
  return { tie, localDisks, replicaNodeIds: isReplicated ? current : undefined };
}

export function storagesById(rows: readonly StorageRow[]): Map<string, StorageRow> {
  return new Map(rows.map((row) => [row.storage, row]));
}
