import { demand, type Backend } from './backend.js';
import type { TestDisk, TestStorage } from './cluster.js';
import type { GuestType } from './guests.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

const FILE_TYPES = ['dir', 'nfs', 'cifs'];
const THICK_TYPES = ['lvm', 'iscsi'];

/** A storage on which the caller may put a guest's disk from this node. */
export function storageFor(
  id: string,
  node: string,
  backend: Backend,
  type: GuestType = 'qemu',
): TestStorage {
  demand(backend, `/storage/${id}`, 'Datastore.AllocateSpace');
  const storage = backend.cluster.storages.find((each) => each.id === id);
  if (!storage) throw new Refusal(500, `storage '${id}' does not exist`);
  if (storage.nodes?.includes(node) === false) {
    throw new Refusal(500, `storage '${id}' is not available on node '${node}'`);
  }
  if (storage.content.includes(type === 'qemu' ? 'images' : 'rootdir')) return storage;
  throw new Refusal(
    500,
    `storage '${id}' does not support ${type === 'qemu' ? 'vm images' : 'CT rootdirs'}`,
  );
}

const isThick = ({ type, settings }: TestStorage) =>
  THICK_TYPES.includes(type) || (type === 'zfspool' && !settings?.sparse);

export const canLink = ({ type }: TestStorage) => !THICK_TYPES.includes(type);

export function diskOn(
  storage: TestStorage,
  sizeGiB: number,
  writtenGiB = 0,
  format = 'qcow2',
): TestDisk {
  return {
    storage: storage.id,
    sizeGiB,
    ...(!isThick(storage) && { writtenGiB }),
    ...(FILE_TYPES.includes(storage.type) && { format }),
  };
}

/** Those that parameters such as `scsi1=ceph:20` ask for. Slots fill in order, from `firstSlot`. */
export function newDisks(values: Values, firstSlot: number, backend: Backend): TestDisk[] {
  const count = Object.keys(values).filter((key) => /^scsi\d+$/.test(key)).length;
  return Array.from({ length: count }, (_, at) => {
    const [id, size] = values[`scsi${firstSlot + at}`]?.split(':') ?? [];
    if (id === undefined) throw new Refusal(501, `the next disk must be scsi${firstSlot + at}`);
    return diskOn(storageFor(id, values.node!, backend), Number(size));
  });
}
