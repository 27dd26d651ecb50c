// A migration's `targetstorage`, which says where local disks go.
import { demand, type Backend } from './backend.js';
import type { TestCluster, TestGuest } from './cluster.js';
import { storageFor } from './disks.js';
import { isRunning, typeOf } from './guests.js';
import { badParameters, type Values } from './parameters.js';
import { copyOf, storageIdIn, volidIn, volumeLines } from './volumes.js';

/** By the id of a local storage, where its disks go. */
export type StorageMap = ReadonlyMap<string, string>;

/** It takes pairs of ids, one id for all the rest, or `1` to keep every id. */
export function storageMapOf(guest: TestGuest, values: Values, backend: Backend): StorageMap {
  const name = typeOf(guest) === 'qemu' ? 'targetstorage' : 'target-storage';
  const given = values[name] ?? '1';
  if (given === '1') return new Map();
  const entries = given.split(/[,; ]+/).map((entry) => entry.split(':'));
  const sources = entries.map((entry) => (entry.length === 1 ? '' : entry[0]));
  if (entries.some((entry) => entry.length > 2) || new Set(sources).size < sources.length)
    throw badParameters({ [name]: 'failed to parse storage map' });
  demand(backend, `/vms/${guest.vmid}`, 'VM.Config.Disk');
  for (const entry of entries) storageFor(entry.at(-1)!, values.target!, backend, typeOf(guest));
  const targetOf = (id: string) =>
    (entries[sources.indexOf(id)] ?? entries[sources.indexOf('')])?.at(-1) ?? id;
  const local = backend.cluster.storages.filter(({ id, shared }) => !shared && targetOf(id) !== id);
  return new Map(local.map(({ id }) => [id, targetOf(id)]));
}

function mappedVolumes(guest: TestGuest, map: StorageMap, { storages }: TestCluster) {
  const named = (id?: string) => storages.find((each) => each.id === id);
  return volumeLines(guest).flatMap(([key, line]) => {
    const [from, to] = [named(storageIdIn(line)), named(map.get(storageIdIn(line)!))];
    return from && to ? { key, volid: volidIn(line), from, to } : [];
  });
}

/** What QEMU does not mirror goes as a stream, and ZFS and qcow2 have streams of their own. */
export function streamProblem(
  guest: TestGuest,
  map: StorageMap,
  cluster: TestCluster,
): string | undefined {
  const isLive = typeOf(guest) === 'qemu' && isRunning(guest);
  const stuck = mappedVolumes(guest, map, cluster)
    .filter(
      ({ key, volid, from, to }) =>
        from.type !== to.type &&
        (!isLive || /^(tpmstate|unused)/.test(key) || volid.includes('cloudinit')),
    )
    .find(
      ({ volid, from, to }) => [from.type, to.type].includes('zfspool') || volid.endsWith('.qcow2'),
    );
  return stuck && `cannot migrate from storage type '${stuck.from.type}' to '${stuck.to.type}'`;
}

/** Call it once the guest is on its target. */
export function applyStorageMap(guest: TestGuest, map: StorageMap, cluster: TestCluster): void {
  for (const { key, to } of mappedVolumes(guest, map, cluster))
    copyOf(guest, key, to, guest.node, cluster).attach();
}
