// The three clusters, on the connectors' test servers.
import { startTestServer as startCce } from '@berth/connector-cce/test-server';
import {
  startTestServer as startProxmox,
  type TestCluster,
  type TestGuest,
  type TestServer,
} from '@berth/connector-proxmox/test-server';

export const GiB = 1024;
export const NODES = ['n1', 'n2', 'n3', 'n4'];
export const NODE_MEMORY_MIB = 32 * GiB;
export const STORAGES = ['ceph', 'ceph2'];
export const POOLS = ['p1', 'p2', 'p3'];
export const POLL_SECONDS = 1;
const MOVABLE_GUESTS = 16;

const proxmoxCluster = (guests: TestGuest[]): TestCluster => ({
  name: 'faults',
  nodes: NODES.map((name) => ({ name, cpuCores: 32, memoryMiB: NODE_MEMORY_MIB })),
  guests,
  storages: STORAGES.map((id) => ({
    id,
    type: 'rbd',
    content: ['images'],
    totalGiB: 9000,
    shared: true,
  })),
});

const movableGuests = (): TestGuest[] =>
  Array.from({ length: MOVABLE_GUESTS }, (_, i) => ({
    vmid: 100 + i,
    name: `movable-${i}`,
    node: NODES[i % NODES.length]!,
    cpuCores: 8,
    memoryMiB: GiB,
    disks: [{ storage: STORAGES[i % STORAGES.length]!, sizeGiB: 10 }],
  }));

/** Its first node is empty, so a service soon follows the start. */
const rollingCluster = (): TestCluster => ({
  ...proxmoxCluster(
    [1, 2, 3].map((i) => ({
      vmid: 500 + i,
      name: `patched-${i}`,
      node: NODES[i]!,
      cpuCores: 1,
      memoryMiB: GiB,
    })),
  ),
  storages: [],
});

export type Backends = Awaited<ReturnType<typeof startBackends>>;

/**
 * `busy` fills up and has its guests and their disks moved, `rolling` has its nodes serviced, and `cloud` grows.
 * Nobody asks anything of `quiet`, so each of its reads is a scheduled poll.
 */
export async function startBackends() {
  const movable = movableGuests();
  const busy = await startProxmox({ cluster: proxmoxCluster([...movable]), migrationMs: 2000 });
  // So that a replica is often in the middle of a turn, with a lease, when a fault strikes it.
  busy.faults.push({ path: /^\/nodes\/.*\/tasks/, delayMs: 400 });
  const rolling = await startProxmox({ cluster: rollingCluster(), migrationMs: 300 });
  const quiet = await startProxmox({ cluster: proxmoxCluster([]) });
  const cloud = await startCce({
    stepMs: 200,
    cluster: {
      region: 'r1',
      flavors: [{ id: 'small', cpuCores: 4, memoryGiB: 16 }],
      pools: POOLS.map((name) => ({ name, groups: [{ flavor: 'small', zone: 'a' }] })),
    },
  });

  const onProxmox = ({ url, token }: TestServer) => ({
    connector: 'proxmox',
    options: { urls: [url], token, timeoutSeconds: 4 },
    pollSeconds: POLL_SECONDS,
  });
  const schedule = { mode: 'auto', intervalSeconds: 2, holdRounds: 1, threshold: 0.01, margin: 0 };
  const policy = {
    migration: { maxParallel: 8, maxParallelPerNode: 8, cooldownSeconds: 0 },
    rebalance: { maxMigrations: 2, schedule: { ...schedule, maxMovesPerHour: 1000 } },
  };
  const clusters = [
    { id: 'busy', ...onProxmox(busy), policy },
    { id: 'rolling', ...onProxmox(rolling) },
    { id: 'quiet', ...onProxmox(quiet) },
    {
      id: 'cloud',
      connector: 'cce',
      options: { ...cloud.options, timeoutSeconds: 4 },
      pollSeconds: POLL_SECONDS,
    },
  ];
  const close = () => Promise.all([busy, rolling, quiet, cloud].map((server) => server.close()));
  return { busy, rolling, quiet, cloud, movable, config: { clusters }, close };
}
