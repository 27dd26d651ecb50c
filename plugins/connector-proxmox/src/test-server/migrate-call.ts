import { demand, demandQuorum, guestAt, nodeNamed, type Backend } from './backend.js';
import type { TestGuest } from './cluster.js';
import { isManaged, isRunning, typeOf, type GuestType } from './guests.js';
import { requestMove } from './ha-manager.js';
import { blockersOn } from './ha-rules.js';
import { isAtLeast, versionOf } from './hosts.js';
import { beginMove } from './moves.js';
import { badParameters, type Values } from './parameters.js';
import { replicaOn } from './replication.js';
import { Refusal } from './reply.js';
import { storageMapOf } from './storage-map.js';
import { missingStorages } from './ties.js';

const ROOT_ONLY = ['force', 'migration_type', 'migration_network'];

function verifyCall(values: Values, backend: Backend, caller: string): void {
  if (values.target === values.node) throw badParameters({ target: 'is the source node' });
  const reserved = ROOT_ONLY.find((name) => name in values && caller !== 'root@pam');
  if (reserved) throw badParameters({ [reserved]: 'only root may use this option' });
  const version = versionOf(nodeNamed(values.node, backend), backend);
  if (!isAtLeast(version, '9') && 'with-conntrack-state' in values) {
    throw badParameters({ 'with-conntrack-state': 'not a parameter of this call' });
  }
}

function earlyProblem(guest: TestGuest, values: Values, { cluster }: Backend): string | undefined {
  const { online, restart, target = '' } = values;
  if (typeOf(guest) === 'lxc') {
    const lacksMode = isRunning(guest) && online !== '1' && restart !== '1';
    return lacksMode ? 'a running container needs online or restart' : undefined;
  }
  if (guest.lock) return `VM is locked (${guest.lock})`;
  if (isRunning(guest) && online !== '1') return 'a running VM needs online';
  // With a map, only the task finds a storage that is missing.
  const [missing] =
    (values.targetstorage ?? '1') === '1' ? missingStorages(guest, target, cluster) : [];
  return missing && `storage '${missing}' is not available on node '${target}'`;
}

/** The task only queues the request, so it has ended before anything moves. */
function askHa(guest: TestGuest, target: string, backend: Backend, caller: string): string {
  const { tasks, cluster, version } = backend;
  const task = tasks.begin('hamigrate', guest, caller);
  const [blocker] = version === 9 ? blockersOn(target, guest, cluster) : [];
  if (blocker) task.log.push(`${target} is barred by the ${blocker.cause} of ${blocker.sid}`);
  else requestMove(guest, target, backend);
  tasks.end(task, blocker ? 'ha-manager failed: exit code 2' : 'OK');
  return task.upid;
}

export function migrate(type: GuestType, values: Values, backend: Backend, caller: string): string {
  demand(backend, `/vms/${values.vmid}`, 'VM.Migrate');
  verifyCall(values, backend, caller);
  const guest = guestAt(type, values, backend);
  demandQuorum(backend);
  const target = nodeNamed(values.target, backend).name;
  const problem = earlyProblem(guest, values, backend);
  if (problem) throw new Refusal(500, problem);
  const storageMap = storageMapOf(guest, values, backend);
  if (isManaged(guest, backend.cluster)) return askHa(guest, target, backend, caller);
  // HA forces such a move.
  if (type === 'qemu' && isRunning(guest) && guest.replicas?.length && !replicaOn(target, guest)) {
    throw new Refusal(500, `Cannot live-migrate replicated VM to node '${target}'`);
  }
  const [withLocalDisks, restart] = [values['with-local-disks'] === '1', values.restart === '1'];
  return beginMove({ guest, target, owner: caller, withLocalDisks, restart, storageMap }, backend)
    .upid;
}
