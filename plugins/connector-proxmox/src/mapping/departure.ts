// Whether a guest can leave its node. A plan and the check before a move both go by this.
import type { GuestRow, StorageRow } from '../api/resources.js';
import type { Hardware } from './hardware.js';
import { canReplicate } from './storage-types.js';
import { isShared } from './storages.js';
import { isVouchedFor, MOVABLE_TAG } from './tags.js';
import { copyProblem, type LocalDisk } from './ties.js';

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

export interface Departure {
  /** What keeps it on its node. It completes "it has". */
  readonly tie?: string;
  readonly localDisks: readonly LocalDisk[];
  /** Set when all its local disks are replicated, to the nodes that are up to date. */
  readonly replicaNodeIds?: readonly string[];
}

/** `storages` has a row for each id. Type and sharing are the same on every node. */
export function departureOf(guest: Guest, storages: ReadonlyMap<string, StorageRow>): Departure {
  const { row, hardware, isRunning, jobs } = guest;
  const isLocal = (id?: string) => {
    const storage = storages.get(id ?? '');
    return !storage || !isShared(storage);
  };
  const current = (jobs ?? [])
    .filter(({ target, state }) => state === 'current' && target !== row.node)
    .map(({ target }) => target);
  const local = hardware.volumes.filter(({ storage }) => isLocal(storage));
  const localDisks = local.map((volume) => {
    const storageType = storages.get(volume.storage!)?.plugintype;
    const isReplicated = current.length > 0 && canReplicate(storageType) && volume.replicates;
    return { ...volume, storageType, isReplicated };
  });

  const binding = hardware.ties.filter(
    ({ movesStopped, storage }) => (isRunning || !movesStopped) && isLocal(storage),
  );
  const [unchecked] = isVouchedFor(row) ? [] : binding;
  const mayHaveJobs = !jobs && localDisks.some(({ storageType }) => canReplicate(storageType));
  const state = { isRunning, hasSnapshots: hardware.hasSnapshots };
  const tie =
    binding.find(({ isUnchecked }) => !isUnchecked)?.reason ??
    (mayHaveJobs ? 'ZFS disks whose replication jobs could not be read' : undefined) ??
    localDisks.map((disk) => copyProblem(disk, row.type, state)).find(Boolean) ??
    (unchecked && `${unchecked.reason}; tag it ${MOVABLE_TAG} if that works on every node`);
  const isReplicated = localDisks.length > 0 && localDisks.every((disk) => disk.isReplicated);
  return { tie, localDisks, replicaNodeIds: isReplicated ? current : undefined };
}

export function storagesById(rows: readonly StorageRow[]): Map<string, StorageRow> {
  return new Map(rows.map((row) => [row.storage, row]));
}
