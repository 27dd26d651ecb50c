import { parseInput, parseInventory } from '@berth/sdk';
import { onTestFinished, vi } from 'vitest';
import { proxmox } from '../src/index.js';
import { startTestServer } from '../src/test-server/index.js';

/** What the migrator's methods are asked, unless a test says otherwise. */
const ORDER = {
  workloadId: '100',
  kind: 'vm',
  fromNodeId: 'a',
  toNodeId: 'b',
  wasRunning: true,
  restartContainers: false,
  copyLocalDisks: false,
};

const DISK_ORDER = {
  workloadId: '100',
  kind: 'vm',
  nodeId: 'a',
  diskId: 'scsi0',
  volumeId: 'ceph:vm-100-disk-0',
  sizeGiB: 8,
  fromStorageId: 'ceph',
  toStorageId: 'nfs',
};

export async function serve(options = {}) {
  const server = await startTestServer({ unauthorizedDelayMs: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

export async function connect(options, resolvePath = (path) => path) {
  const context = { clusterId: 'test', resolvePath };
  const connection = await proxmox.connect(parseInput(proxmox.options, options), context);
  onTestFinished(() => connection.close());
  const never = new AbortController().signal;
  const callsOf = (mover, order) => ({
    obstacle: (changes = {}) => mover.obstacle({ ...order, ...changes }, never),
    start: (changes = {}) => mover.start({ ...order, ...changes }, never),
    progress: (request, changes = {}) =>
      mover.progress({ ...order, ...changes }, { requestedAt: Date.now(), ...request }, never),
  });
  return {
    maintainer: connection.maintainer,
    survey: (signal = never) => connection.survey(signal),
    history: (workload) => connection.history(workload, never),
    ...callsOf(connection.migrator, ORDER),
    disk: callsOf(connection.diskMover, DISK_ORDER),
    check: () => connection.check(new AbortController().signal),
    read: async (signal = new AbortController().signal) => {
      const { inventory, warnings } = await connection.read(signal);
      return { ...parseInventory(inventory), warnings };
    },
  };
}

/** A test server, and a connection to it by token. */
export async function setUp(serverOptions = {}) {
  const server = await serve(serverOptions);
  return { server, ...(await connect({ urls: [server.url], token: server.token })) };
}

/** The small cluster with these guests. `vm` is the first, and `more` adds to the cluster. */
export async function setUpGuests(guests, more = {}, serverOptions = {}) {
  const cluster = { ...smallCluster(guests), ...more };
  return { vm: guests[0], ...(await setUp({ cluster, ...serverOptions })) };
}

export const disksOn = (...storages) => storages.map((storage) => ({ storage, sizeGiB: 8 }));

export const together = (rule, resources) => ({
  rule,
  type: 'resource-affinity',
  affinity: 'positive',
  resources,
});

export const apart = (rule, resources) => ({ ...together(rule, resources), affinity: 'negative' });

export function connectByPassword(server, password = server.password) {
  return connect({ urls: [server.url], username: server.username, password });
}

/** Moves the clock of both the connector and the server, and leaves timers alone. */
export function skipSeconds(seconds) {
  vi.setSystemTime(Date.now() + seconds * 1000);
  onTestFinished(() => void vi.useRealTimers());
}

export const byId = (items, id) => items.find((item) => item.id === id);

export const named = (items, name) => items.find((item) => item.name === name);

export const offlineIds = ({ nodes }) =>
  nodes.filter((node) => node.status === 'offline').map((node) => node.id);

/** Empties the server's log, and returns the paths in it that end with `suffix`. */
export function takePaths(server, suffix = '') {
  const paths = server.requests.splice(0).map((request) => request.path);
  return paths.filter((path) => path.endsWith(suffix));
}

export function guest(vmid, fields = {}) {
  return { vmid, name: `guest-${vmid}`, node: 'a', cpuCores: 4, memoryMiB: 8192, ...fields };
}

/** Nodes a, b and c, with the storages ceph, lvm and isos. */
export function smallCluster(guests = []) {
  return {
    name: 'small',
    nodes: ['a', 'b', 'c'].map((name) => ({ name, cpuCores: 16, memoryMiB: 32768 })),
    guests,
    storages: [
      { id: 'ceph', type: 'rbd', content: ['images'], shared: true, totalGiB: 1000 },
      { id: 'lvm', type: 'lvmthin', content: ['images', 'rootdir'], totalGiB: 200 },
      { id: 'isos', type: 'dir', content: ['iso', 'backup'], totalGiB: 50 },
    ],
  };
}
