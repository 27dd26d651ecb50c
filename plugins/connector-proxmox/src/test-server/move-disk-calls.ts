// `move_disk` and `move_volume`, without the form that hands a disk to another guest.
import { demand, demandQuorum, guestAt, type Backend } from './backend.js';
import type { TestGuest, TestStorage, TestVolume } from './cluster.js';
import { configOf, digestOf, isRunning, typeOf, type GuestType } from './guests.js';
import { isActive } from './hosts.js';
import { badParameters, type Values } from './parameters.js';
import { Refusal } from './reply.js';
import { copyOf, storageIdIn, volidIn } from './volumes.js';

const MAX_HISTORY = 1000;
const MODIFIED = 'detected modified configuration - file changed by other user? Try again.';

function refuseIf(condition: unknown, reason: string): void {
  if (condition) throw new Refusal(500, reason);
}

function guestFor(type: GuestType, values: Values, backend: Backend): TestGuest {
  demand(backend, `/vms/${values.vmid}`, 'VM.Config.Disk');
  if (values.storage === undefined)
    throw badParameters({ storage: "either it or 'target-vmid' needs to be set" });
  demand(backend, `/storage/${values.storage}`, 'Datastore.AllocateSpace');
  const guest = guestAt(type, values, backend);
  refuseIf(guest.lock, `${type === 'qemu' ? 'VM' : 'CT'} is locked (${guest.lock})`);
  return guest;
}

const isInSnapshot = (guest: TestGuest) =>
  (guest.config?.parent ?? guest.otherSnapshot) !== undefined;
const storageNamed = (id: string | undefined, { cluster }: Backend) =>
  cluster.storages.find((each) => each.id === id);

/** A VM's move sets no lock that the API shows, but it holds that of the configuration file. */
export function isMovingDisk(guest: TestGuest, { diskMoves }: Backend): boolean {
  return (
    guest.runningTask === 'qmmove' ||
    diskMoves.some(({ vmid, done }) => vmid === guest.vmid && !done)
  );
}

/** What the task trips over before it copies anything. */
function taskProblem(
  guest: TestGuest,
  key: string,
  to: string,
  backend: Backend,
): string | undefined {
  const ids = [storageIdIn(configOf(guest)[key])!, to];
  if (isMovingDisk(guest, backend)) return "can't lock file - got timeout";
  if (backend.cluster.quorate === false) return 'cluster not ready - no quorum?';
  const down = ids.find(
    (id) => !storageNamed(id, backend) || !isActive(id, guest.node, backend.cluster),
  );
  if (down !== undefined) return `storage '${down}' is not online`;
  if (typeOf(guest) === 'lxc' && !storageNamed(to, backend)!.content.includes('rootdir'))
    return `storage '${to}' does not support container directories`;
  return key.startsWith('tpmstate') && isRunning(guest)
    ? 'storage migration failed: cannot move TPM state while VM is running'
    : undefined;
}

function addStray(storage: TestStorage, volume: TestVolume): () => void {
  storage.strayVolumes = [...(storage.strayVolumes ?? []), volume];
  return () => (storage.strayVolumes = storage.strayVolumes!.filter((other) => other !== volume));
}

function keepAsUnused(guest: TestGuest, volid: string): void {
  let slot = 0;
  while (guest.config?.[`unused${slot}`] !== undefined) slot++;
  guest.config = { ...guest.config, [`unused${slot}`]: volid };
}

/** The copy takes its room from the start. The original is deleted last, and a failure to do so is only logged. */
function beginCopy(
  guest: TestGuest,
  key: string,
  values: Values,
  backend: Backend,
  caller: string,
): string {
  const { tasks, timeline, cluster, diskMoves, migrationMs = 1500 } = backend;
  const { vmid, node } = guest;
  const isVm = typeOf(guest) === 'qemu';
  const task = tasks.begin(isVm ? 'qmmove' : 'move_volume', guest, caller);
  const problem = taskProblem(guest, key, values.storage!, backend);
  if (problem) {
    tasks.end(task, problem);
    return task.upid;
  }
  const [source, target] = [
    storageNamed(storageIdIn(configOf(guest)[key]), backend)!,
    storageNamed(values.storage, backend)!,
  ];
  const copy = copyOf(guest, key, target, node, cluster, values.format);
  const dropStray = addStray(target, { volid: copy.volid, usedGiB: copy.usedGiB, vmid, node });
  const move = { vmid, disk: key, from: source.id, to: target.id, done: false };
  if (diskMoves.push(move) > MAX_HISTORY) diskMoves.shift();
  if (!isVm) guest.lock = 'disk';
  task.log.push(`copying volume '${copy.original.volid}' to '${target.id}'`);

  const startedAt = timeline.now();
  timeline.when(
    () => timeline.now() - startedAt >= (guest.migrationMs ?? migrationMs),
    () => {
      const fault = guest.diskMoveFault;
      move.done = true;
      if (!isVm) delete guest.lock;
      if (fault !== 'abort-dirty') dropStray();
      if (fault === 'abort' || fault === 'abort-dirty')
        return tasks.end(task, 'storage migration failed: No space left on device');
      copy.attach();
      const [deletes, isStuck] = [values.delete === '1', fault === 'keep-original'];
      if (!deletes || isStuck) addStray(source, { ...copy.original, vmid, node });
      if (!deletes || (isStuck && !isVm)) keepAsUnused(guest, copy.original.volid);
      if (deletes && isStuck)
        task.log.push(`could not remove '${copy.original.volid}': it is still in use`);
      tasks.end(task, 'OK');
    },
  );
  return task.upid;
}

export function moveDisk(values: Values, backend: Backend, caller: string): string {
  const guest = guestFor('qemu', values, backend);
  const { disk = '', storage: id, digest = digestOf(guest), format } = values;
  const line = configOf(guest)[disk] as string | undefined;
  refuseIf(digest !== digestOf(guest), MODIFIED);
  refuseIf(line === undefined, `disk '${disk}' does not exist`);
  refuseIf(line!.includes('media=cdrom') && !line!.includes('cloudinit'), "you can't move a cdrom");
  refuseIf(!storageIdIn(line), `unable to parse volume ID '${volidIn(line)}'`);
  const keepsFormat =
    format === undefined || format === (/\.(\w+)$/.exec(volidIn(line))?.[1] ?? 'raw');
  refuseIf(
    storageIdIn(line) === id && keepsFormat,
    "you can't move to the same storage with same format",
  );
  const target = storageNamed(id, backend);
  refuseIf(!target, `storage '${id}' does not exist`);
  refuseIf(
    target!.nodes?.includes(guest.node) === false,
    `storage '${id}' is not available on node '${guest.node}'`,
  );
  if (!target!.content.includes('images'))
    throw badParameters({ storage: `storage '${id}' does not support vm images` });
  refuseIf(
    values.delete === '1' && isInSnapshot(guest),
    "you can't move a disk with snapshots and delete the source",
  );
  return beginCopy(guest, disk, values, backend, caller);
}

/** It finds out about the target only in its task. */
export function moveVolume(values: Values, backend: Backend, caller: string): string {
  const guest = guestFor('lxc', values, backend);
  const { volume = '', digest = digestOf(guest) } = values;
  refuseIf(isRunning(guest), 'cannot move volumes of a running container');
  refuseIf(
    volume.startsWith('unused'),
    `cannot move volume '${volume}', only configured volumes can be moved`,
  );
  refuseIf(!storageIdIn(configOf(guest)[volume]), `'${volume}' is no volume of a storage`);
  refuseIf(
    values.delete === '1' && isInSnapshot(guest),
    "you can't move a volume with snapshots and delete the source",
  );
  refuseIf(digest !== digestOf(guest), MODIFIED);
  demandQuorum(backend);
  return beginCopy(guest, volume, values, backend, caller);
}
