import type { TestCluster, TestGuest } from './cluster.js';
import { configOf, isRunning, linesOf, machineOf, typeOf } from './guests.js';
import { isAtLeast } from './hosts.js';

const GIB = 2 ** 30;

/** A guest's disks and inserted images that are not on shared storage. */
export function localDisks(guest: TestGuest, { storages }: TestCluster) {
  return Object.entries(configOf(guest)).flatMap(([key, value]) => {
    const line = String(value);
    const storage = storages.find(({ id }) => line.startsWith(`${id}:`));
    if (!storage || storage.shared || key === 'hookscript') return [];
    const cdrom = line.includes('media=cdrom');
    const sizeGiB = /size=([\d.]+)G/.exec(line)?.[1];
    const snapshot = cdrom ? undefined : (guest.config?.parent ?? guest.otherSnapshot);
    return {
      volid: line.split(',')[0]!,
      // A detached disk has no size in the configuration, and so none here.
      size: sizeGiB && Number(sizeGiB) * GIB,
      cdrom: Number(cdrom),
      is_unused: Number(key.startsWith('unused')),
      shared: Number(line.includes('shared=1')),
      referenced_in_snapshot: snapshot && { [String(snapshot)]: 1 },
    };
  });
}

/** The keys of a VM's devices on its host. Mapped USB and virtiofs are listed even when it is stopped. */
export function localResources(guest: TestGuest): string[] {
  if (typeOf(guest) === 'lxc') return [];
  const ties = ([key, line]: [string, string]) => {
    if (key === 'amd-sev' || (key.startsWith('hostpci') && line.includes('mapping='))) {
      return isRunning(guest);
    }
    if (key === 'vga') {
      const [version = '0'] = /\d+\.\d+/.exec(machineOf(guest)) ?? [];
      return isRunning(guest) && line.includes('clipboard=vnc') && !isAtLeast(version, '10.1');
    }
    const isDevice = /^((hostpci|usb|serial|parallel|virtiofs)\d+|ivshmem)$/.test(key);
    return isDevice && !/socket|spice/.test(line);
  };
  return linesOf(guest)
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
