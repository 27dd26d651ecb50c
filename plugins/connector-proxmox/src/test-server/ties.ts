import type { TestCluster, TestGuest } from './cluster.js';
import { isRunning, volumesOf } from './guests.js';

const GIB = 2 ** 30;

/** A VM's disks and inserted images that are not on shared storage. */
export function localDisks(guest: TestGuest, { storages }: TestCluster) {
  const images = Object.values(guest.config ?? {})
    .filter((line) => /^[\w-]+:.*media=cdrom/.test(line))
    .map((line) => ({ volid: line.split(',')[0]!, size: 0, cdrom: 1, is_unused: 0 }));
  return volumesOf(guest)
    .map(({ volid, sizeGiB }) => ({ volid, size: sizeGiB * GIB, cdrom: 0, is_unused: 0 }))
    .concat(images)
    .filter(
      ({ volid }) => !storages.some(({ id, shared }) => shared && volid.startsWith(`${id}:`)),
    );
}

/** The keys of the devices that tie a VM to its host. */
export function localResources(guest: TestGuest): string[] {
  const ties = ([key, line]: [string, string]) => {
    if (/^(virtiofs\d+|amd-sev)$/.test(key) || line.includes('mapping=')) return isRunning(guest);
    return /^((hostpci|usb|serial|parallel)\d+|ivshmem)$/.test(key) && !/socket|spice/.test(line);
  };
  return Object.entries(guest.config ?? {})
    .filter(ties)
    .map(([key]) => key);
}

/** The guest's storages that are not configured for `node`. */
export function missingStorages(guest: TestGuest, node: string, cluster: TestCluster): string[] {
  return cluster.storages
    .filter(
      ({ id, nodes }) =>
        guest.disks?.some((disk) => disk.storage === id) && nodes?.includes(node) === false,
    )
    .map(({ id }) => id);
}
