import { demand, demandQuorum, forwardTo, guestAt, nodeNamed, type Backend } from './backend.js';
import type { TestDisk, TestGuest } from './cluster.js';
import { canLink, diskOn, newDisks, storageFor } from './disks.js';
import { volumesOf } from './guests.js';
import { badParameters, type Values } from './parameters.js';
import { Refusal } from './reply.js';
import type { Task } from './tasks.js';
import { localDisks } from './ties.js';

const FIRST_ID = 100;

const isTaken = (id: number, { cluster }: Backend) =>
  cluster.guests.some(({ vmid }) => vmid === id);

/** The lowest free id, as text. It reserves nothing. */
export function nextId({ vmid }: Values, backend: Backend): string {
  if (vmid !== undefined && isTaken(Number(vmid), backend)) {
    throw badParameters({ vmid: `VM ${vmid} already exists` });
  }
  let id = Number(vmid ?? FIRST_ID);
  while (isTaken(id, backend)) id++;
  return String(id);
}

/** Until its task ends, it is on the task's node, locked, with no disks and no sample. */
function add(made: TestGuest, lock: string, task: Task, backend: Backend): string {
  const guest: TestGuest = { ...made, node: task.node, status: 'unknown', lock, disks: [] };
  backend.cluster.guests.push(guest);
  backend.timeline.after(backend.creationMs ?? 0, () => {
    Object.assign(guest, made, { status: 'stopped' });
    delete guest.lock;
    backend.tasks.end(task, 'OK');
  });
  return task.upid;
}

export function create(values: Values, backend: Backend, caller: string): string {
  const { cores = 1, memory = 512, pool, hotplug } = values;
  const vmid = Number(values.vmid);
  demand(backend, `/vms/${vmid}`, 'VM.Allocate');
  const node = forwardTo(values.node, backend).name;
  demandQuorum(backend);
  const disks = newDisks(values, 0, backend);
  if (isTaken(vmid, backend)) {
    throw new Refusal(500, `unable to create VM ${vmid} - VM ${vmid} already exists`);
  }
  const guest: TestGuest = {
    vmid,
    node,
    pool,
    disks,
    name: values.name ?? `VM ${vmid}`,
    cpuCores: Number(cores),
    memoryMiB: Number(memory),
    ...(hotplug && { config: { hotplug } }),
  };
  return add(guest, 'create', backend.tasks.begin('qmcreate', guest, caller), backend);
}

function clonedDisks(source: TestGuest, isFull: boolean, values: Values, backend: Backend) {
  return volumesOf(source).map((volume, slot): TestDisk => {
    const { sizeGiB, writtenGiB = sizeGiB } = volume;
    const storage = storageFor(values.storage ?? volume.storage, source.node, backend);
    if (isFull) return diskOn(storage, sizeGiB, writtenGiB, values.format);
    if (!source.template || !canLink(storage)) {
      throw new Refusal(500, `Linked clone feature is not supported for drive 'scsi${slot}'`);
    }
    // A thin volume's snapshot does not depend on its origin.
    return {
      ...diskOn(storage, sizeGiB),
      ...(storage.type !== 'lvmthin' && { base: volume.name }),
    };
  });
}

export function clone(values: Values, backend: Backend, caller: string): string {
  const vmid = Number(values.newid);
  demand(backend, `/vms/${values.vmid}`, 'VM.Clone');
  demand(backend, `/vms/${vmid}`, 'VM.Allocate');
  const source = guestAt('qemu', values, backend);
  const node = nodeNamed(values.target ?? source.node, backend).name;
  const isRemote = node !== source.node;
  if (values.storage && !storageFor(values.storage, node, backend).shared && isRemote) {
    throw new Refusal(500, `can't clone to non-shared storage '${values.storage}'`);
  }
  demandQuorum(backend);
  if (source.lock) throw new Refusal(500, `VM is locked (${source.lock})`);
  if (values.snapname) throw new Refusal(500, `snapshot '${values.snapname}' does not exist`);
  const isFull = values.full === undefined ? !source.template : values.full === '1';
  const misplaced = ['storage', 'format'].find((name) => name in values && !isFull);
  if (misplaced) throw new Refusal(500, `parameter '${misplaced}' not allowed for linked clones`);
  if (isRemote && localDisks(source, backend.cluster).length > 0) {
    throw new Refusal(500, `can't clone VM to node '${node}' (VM uses local storage)`);
  }
  if (isTaken(vmid, backend)) {
    throw new Refusal(500, `unable to create VM ${vmid}: config file already exists`);
  }
  const { cpuCores, memoryMiB, cpuType, tags, config } = structuredClone(source);
  const guest: TestGuest = {
    vmid,
    node,
    cpuCores,
    memoryMiB,
    cpuType,
    tags,
    config,
    name: values.name ?? `Copy-of-${source.name}`,
    pool: values.pool,
    disks: clonedDisks(source, isFull, values, backend),
  };
  return add(guest, 'clone', backend.tasks.begin('qmclone', source, caller), backend);
}
