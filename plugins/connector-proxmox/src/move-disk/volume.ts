import type { DiskMoveOrder } from '@berth/sdk';
import { volumesOf, type GuestConfig, type Volume } from '../mapping/volumes.js';

export function findVolume(config: GuestConfig, { diskId }: DiskMoveOrder): Volume | undefined {
  return volumesOf(config).find(({ key }) => key === diskId);
}

/** How a disk differs from the one that the move was planned for, if it does. */
export function changeOf(volume: Volume | undefined, order: DiskMoveOrder): string | undefined {
  if (!volume) return 'the guest no longer has it';
  if (volume.storage !== order.fromStorageId)
    return `it is on ${volume.storage ?? 'a path of the host'} now, not on ${order.fromStorageId}`;
  if (volume.volid !== (order.volumeId ?? volume.volid)) return 'it has been replaced';
  return volume.sizeGiB === order.sizeGiB ? undefined : 'it has been resized';
}
