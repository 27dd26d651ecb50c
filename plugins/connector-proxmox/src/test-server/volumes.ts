// The volumes that storages hold: those in guests' configurations, and strays.
import { holds } from './acl.js';
import { demand, forwardTo, type Backend } from './backend.js';
import type { TestCluster, TestDisk, TestGuest, TestStorage } from './cluster.js';
import { diskOn } from './disks.js';
import { configOf, keyOf, typeOf, volumesOf } from './guests.js';
import { isActive } from './hosts.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

const VOLUME_KEY = /^(rootfs|(ide|sata|scsi|virtio|efidisk|tpmstate|mp|unused)\d+)$/;

export const volidIn = (line: unknown) => String(line).split(',')[0]!;
export const storageIdIn = (line: unknown) => /^([\w.-]+):/.exec(String(line))?.[1];

/** By key, the lines of a guest's configuration that name a volume of its own. */
export function volumeLines(guest: TestGuest): [key: string, line: string][] {
  return Object.entries(configOf(guest))
    .map(([key, line]): [string, string] => [key, String(line)])
    .filter(([key, line]) => VOLUME_KEY.test(key) && storageIdIn(line) && !/:iso\//.test(line));
}

function volumesOn(storage: TestStorage, node: string, { guests }: TestCluster) {
  const attached = guests.flatMap((guest) =>
    volumeLines(guest)
      .filter(([, line]) => storageIdIn(line) === storage.id)
      .map(([, line]) => ({ volid: volidIn(line), vmid: guest.vmid, node: guest.node })),
  );
  const here = [...attached, ...(storage.strayVolumes ?? [])].filter(
    (volume) => storage.shared || volume.node === node,
  );
  return [...new Map(here.map((volume) => [volume.volid, volume])).values()];
}

/** Without the right to configure a guest's disks, its volumes are left out. */
export function storageContent(values: Values, backend: Backend) {
  const { cluster, acl } = backend;
  demand(backend, `/storage/${values.storage}`, 'Datastore.Audit');
  const { name } = forwardTo(values.node, backend);
  const storage = cluster.storages.find(({ id }) => id === values.storage);
  if (!storage) throw new Refusal(500, `storage '${values.storage}' does not exist`);
  if (!isActive(storage.id, name, cluster))
    throw new Refusal(500, `storage '${storage.id}' is not online`);
  return volumesOn(storage, name, cluster)
    .filter(
      ({ vmid }) =>
        String(vmid) === (values.vmid ?? String(vmid)) &&
        holds(acl, `/vms/${vmid}`, 'VM.Config.Disk'),
    )
    .map(({ volid, vmid }) => ({ volid, vmid, format: /\.(\w+)$/.exec(volid)?.[1] ?? 'raw' }));
}

/** A full copy of one of a guest's volumes, under the first name that is free on a storage of a node. */
export function copyOf(
  guest: TestGuest,
  key: string,
  storage: TestStorage,
  node: string,
  cluster: TestCluster,
  format?: string,
) {
  const line = String(configOf(guest)[key]);
  const position = (guest.disks ?? []).findIndex((_, at) => keyOf(guest, at) === key);
  const { sizeGiB, writtenGiB = sizeGiB }: Partial<TestDisk> & { sizeGiB: number } = guest.disks?.[
    position
  ] ?? { sizeGiB: 0 };
  const taken = volumesOn(storage, node, cluster).map(({ volid }) => volid.replace(/\.\w+$/, ''));
  let number = 0;
  while (taken.some((volid) => volid.endsWith(`-${guest.vmid}-disk-${number}`))) number++;
  const disk = {
    ...diskOn(storage, sizeGiB, writtenGiB, format ?? (typeOf(guest) === 'lxc' ? 'raw' : 'qcow2')),
    number,
  };
  const { volid } = volumesOf({ ...guest, disks: [disk] })[0]!;
  return {
    volid,
    usedGiB: disk.writtenGiB ?? sizeGiB,
    original: { volid: volidIn(line), usedGiB: writtenGiB },
    /** Puts it in the original's place. */
    attach(): void {
      if (position >= 0) guest.disks = guest.disks!.with(position, disk);
      else guest.config = { ...guest.config, [key]: line.replace(volidIn(line), volid) };
    },
  };
}
