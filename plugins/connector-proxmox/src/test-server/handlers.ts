import { effectivePermissions, holds, type Acl } from './acl.js';
import { demand, guestAt, type Backend } from './backend.js';
import { configure, destroy, power, resizeDisk } from './change-calls.js';
import { clone, create, nextId } from './create-calls.js';
import { guestHistory } from './guest-history.js';
import { configOf, currentStatusOf, digestOf, type GuestType } from './guests.js';
import {
  clusterOptions,
  haGroups,
  haResources,
  haRules,
  haStatus,
  managerStatus,
} from './ha-calls.js';
import { versionOf } from './hosts.js';
import { listMappings } from './mappings.js';
import { migrate } from './migrate-call.js';
import { moveDisk, moveVolume } from './move-disk-calls.js';
import {
  migrationCapabilities,
  nodeHistory,
  nodeNetwork,
  nodeStatus,
  nodeStorages,
} from './node-calls.js';
import type { Endpoint, Values } from './parameters.js';
import { containerPreconditions, vmPreconditions } from './preconditions.js';
import { switchGuest } from './power-calls.js';
import { cephStatus, corosyncNodes, qdeviceStatus } from './quorum.js';
import { nodeCommand } from './reboot.js';
import { replicationJobs, replicationStates } from './replication.js';
import type { Row } from './rows.js';
import { allRows } from './saved-rows.js';
import { clusterTasks, nodeTasks, taskLog, taskStatus } from './task-calls.js';
import { storageContent } from './volumes.js';

const NODE_FIGURES = ['cpu', 'maxcpu', 'mem', 'maxmem', 'disk', 'maxdisk', 'uptime'];

function without(row: Row, keys: readonly string[]): Row {
  return Object.fromEntries(Object.entries(row).filter(([key]) => !keys.includes(key)));
}

/** Missing rights take rows and figures away without an error. */
function visiblePart(row: Row, acl: Acl): Row | undefined {
  const maySee = (root: string, id: unknown, privilege: string) =>
    holds(acl, `${root}/${String(id)}`, privilege);
  switch (row.type) {
    case 'node':
      return maySee('/nodes', row.node, 'Sys.Audit') ? row : without(row, NODE_FIGURES);
    case 'storage':
      return maySee('/storage', row.storage, 'Datastore.Audit') ? row : undefined;
    case 'pool':
      return maySee('/pool', row.pool, 'Pool.Audit') ? row : undefined;
    case 'qemu':
    case 'lxc':
      if (!maySee('/vms', row.vmid, 'VM.Audit')) return undefined;
      return maySee('/pool', row.pool, 'Pool.Audit') ? row : without(row, ['pool']);
    default:
      return row;
  }
}

/** In no order, and if asked, with every number as text. */
function asListed(rows: readonly Row[], { numbersAsStrings }: Backend): Row[] {
  const spell = (value: unknown) => (typeof value === 'number' ? String(value) : value);
  const spellAll = (row: Row) =>
    Object.fromEntries(Object.entries(row).map(([key, value]) => [key, spell(value)]));
  return rows
    .map((row) => ({ row, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ row }) => (numbersAsStrings ? spellAll(row) : row));
}

function resources({ type }: Values, backend: Backend): Row[] {
  const types: unknown[] = type === 'vm' ? ['qemu', 'lxc'] : [type];
  const rows = allRows(backend)
    .filter((row) => type === undefined || types.includes(row.type))
    .map((row) => visiblePart(row, backend.acl))
    .filter((row) => row !== undefined);
  return asListed(rows, backend);
}

function clusterStatus(_: Values, backend: Backend): Row[] {
  demand(backend, '/', 'Sys.Audit');
  const { name, nodes, quorate = true } = backend.cluster;
  const rows: Row[] = nodes.map((node, position) => ({
    id: `node/${node.name}`,
    type: 'node',
    name: node.name,
    nodeid: position + 1,
    online: Number(node.status !== 'offline'),
    local: Number(position === 0),
  }));
  if (name !== undefined) {
    rows.push({ id: 'cluster', type: 'cluster', name, nodes: nodes.length, quorate: +quorate });
  }
  return asListed(rows, backend);
}

/** Without `current`, it has the changes that wait for the next start. */
const guestConfig = (type: GuestType) => (values: Values, backend: Backend) => {
  demand(backend, `/vms/${values.vmid}`, 'VM.Audit');
  const saved = backend.resources?.find((row) => String(row.vmid) === values.vmid);
  if (saved) return { name: saved.name, cores: saved.maxcpu };
  const guest = guestAt(type, values, backend);
  return {
    ...configOf(guest),
    ...(values.current !== '1' && guest.pendingConfig),
    digest: digestOf(guest),
  };
};

const guestStatus = (type: GuestType) => (values: Values, backend: Backend) => {
  demand(backend, `/vms/${values.vmid}`, 'VM.Audit');
  return currentStatusOf(guestAt(type, values, backend));
};

function storageConfigs(_: Values, { cluster, acl }: Backend) {
  return cluster.storages
    .filter(({ id }) => holds(acl, `/storage/${id}`, 'Datastore.Audit'))
    .map(({ id, type, content, settings }) => ({
      storage: id,
      type,
      content: content.join(','),
      ...settings,
    }));
}

/** Each returns the reply's `data`, or throws a `Refusal`. */
export const HANDLERS: Record<
  Endpoint,
  (values: Values, backend: Backend, caller: string) => unknown
> = {
  'POST /access/ticket': (values, { account }) => account.logIn(values),
  'GET /access/permissions': ({ path }, { acl }) => effectivePermissions(acl, path),
  'GET /version': (_, backend) => {
    const version = versionOf(backend.cluster.nodes[0], backend);
    return { version, release: version.slice(0, 3), repoid: '0123abcd' };
  },
  'GET /cluster/status': clusterStatus,
  'GET /cluster/resources': resources,
  'GET /cluster/config/nodes': corosyncNodes,
  'GET /cluster/config/qdevice': qdeviceStatus,
  'GET /cluster/ceph/status': cephStatus,
  'GET /nodes/{node}/status': nodeStatus,
  'POST /nodes/{node}/status': nodeCommand,
  'GET /nodes/{node}/qemu/{vmid}/config': guestConfig('qemu'),
  'GET /nodes/{node}/lxc/{vmid}/config': guestConfig('lxc'),
  'GET /nodes/{node}/qemu/{vmid}/status/current': guestStatus('qemu'),
  'GET /nodes/{node}/lxc/{vmid}/status/current': guestStatus('lxc'),
  'GET /nodes/{node}/rrddata': nodeHistory,
  'GET /nodes/{node}/qemu/{vmid}/rrddata': guestHistory,
  'GET /nodes/{node}/lxc/{vmid}/rrddata': guestHistory,
  'GET /nodes/{node}/network': nodeNetwork,
  'GET /nodes/{node}/storage': nodeStorages,
  'GET /nodes/{node}/capabilities/qemu/migration': migrationCapabilities,
  'GET /nodes/{node}/replication': replicationStates,
  'GET /cluster/replication': replicationJobs,
  'GET /cluster/mapping/pci': (_, backend) => listMappings('pci', backend),
  'GET /cluster/mapping/usb': (_, backend) => listMappings('usb', backend),
  'GET /cluster/mapping/dir': (_, backend) => listMappings('dir', backend),
  'GET /cluster/ha/status/manager_status': managerStatus,
  'GET /cluster/options': clusterOptions,
  'GET /cluster/ha/status/current': haStatus,
  'GET /cluster/ha/resources': haResources,
  'GET /cluster/ha/rules': haRules,
  'GET /cluster/ha/groups': haGroups,
  'GET /nodes/{node}/qemu/{vmid}/migrate': vmPreconditions,
  'GET /nodes/{node}/lxc/{vmid}/migrate': containerPreconditions,
  'POST /nodes/{node}/qemu/{vmid}/migrate': (...call) => migrate('qemu', ...call),
  'POST /nodes/{node}/lxc/{vmid}/migrate': (...call) => migrate('lxc', ...call),
  'POST /nodes/{node}/qemu/{vmid}/move_disk': moveDisk,
  'POST /nodes/{node}/lxc/{vmid}/move_volume': moveVolume,
  'GET /nodes/{node}/storage/{storage}/content': storageContent,
  'GET /storage': storageConfigs,
  'GET /cluster/nextid': nextId,
  'POST /nodes/{node}/qemu': create,
  'POST /nodes/{node}/qemu/{vmid}/clone': clone,
  'PUT /nodes/{node}/qemu/{vmid}/config': configure,
  'PUT /nodes/{node}/qemu/{vmid}/resize': resizeDisk,
  'POST /nodes/{node}/qemu/{vmid}/status/start': (...call) => switchGuest('qemu', 'start', ...call),
  'POST /nodes/{node}/qemu/{vmid}/status/stop': (...call) => power('stop', ...call),
  'POST /nodes/{node}/qemu/{vmid}/status/shutdown': (...call) =>
    switchGuest('qemu', 'shutdown', ...call),
  'POST /nodes/{node}/lxc/{vmid}/status/start': (...call) => switchGuest('lxc', 'start', ...call),
  'POST /nodes/{node}/lxc/{vmid}/status/shutdown': (...call) =>
    switchGuest('lxc', 'shutdown', ...call),
  'POST /nodes/{node}/qemu/{vmid}/status/reboot': (...call) => power('reboot', ...call),
  'DELETE /nodes/{node}/qemu/{vmid}': destroy,
  'GET /cluster/tasks': clusterTasks,
  'GET /nodes/{node}/tasks': nodeTasks,
  'GET /nodes/{node}/tasks/{upid}/status': taskStatus,
  'GET /nodes/{node}/tasks/{upid}/log': taskLog,
};
