// Whether a disk can move to another storage. A plan and the check before a move both go by this.
import type { WorkloadDisk } from '@berth/sdk';
import type { StorageRow } from '../api/resources.js';
import type { Guest } from './departure.js';
import { MAX_DISKS } from './hardware.js';
import { canReplicate, hasFixedVolumes } from './storage-types.js';
import { isShared } from './storages.js';
import type { Volume } from './volumes.js';

/** One name that Berth refuses would fail the whole read. */
const isPlainName = (volid: string) => /^[!-~]{1,256}$/.test(volid);

/** The id of the guest that a volume was made for. A linked clone's own name comes after its base's. */
export const ownerOf = (volid: string) =>
  /[:/](?:vm|subvol|base|basevol)-(\d+)-[^/]*$/.exec(volid)?.[1];

export function diskLockOf(
  { row, hardware, isRunning, jobs }: Guest,
  volume: Volume,
  storages: ReadonlyMap<string, StorageRow>,
): string | undefined {
  const { key, volid, sizeGiB, isUnused, isFirmware, isMarkedShared } = volume;
  const storage = storages.get(volume.storage!);
  if (row.type === 'lxc' && isRunning) return 'its container is running';
  if (hardware.hasSnapshots)
    return 'its guest has snapshots, so Proxmox would not delete the original';
  if (isUnused) return 'it is detached, so its size is unknown';
  if (sizeGiB === 0 && !isFirmware) return 'its size is unknown';
  if (key.startsWith('tpmstate') && isRunning)
    return "a TPM's state moves only while its VM is stopped";
  if (hasFixedVolumes(storage?.plugintype)) return 'it is a LUN, which Proxmox cannot delete';
  // A move deletes the original, from under any other guest that has it attached.
  if (isMarkedShared || ownerOf(volid) !== row.vmid || !isPlainName(volid))
    return 'its volume may be in use by another guest';
  const mayBeReplicated =
    storage && !isShared(storage) && canReplicate(storage.plugintype) && volume.replicates;
  if (mayBeReplicated && jobs?.length !== 0)
    return jobs ? 'it is replicated' : 'its replication jobs could not be read';
  return undefined;
}

export function disksOf(guest: Guest, storages: ReadonlyMap<string, StorageRow>): WorkloadDisk[] {
  const { disks, volumes } = guest.hardware;
  if (volumes.length > MAX_DISKS)
    return disks.map((sum) => ({ ...sum, lock: `its guest has over ${MAX_DISKS} disks` }));
  return volumes.map((volume, at) => {
    const lock = diskLockOf(guest, volume, storages);
    return {
      ...disks[at]!,
      ...(isPlainName(volume.volid) && { volumeId: volume.volid }),
      ...(lock && { lock }),
    };
  });
}
