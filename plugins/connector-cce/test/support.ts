import { parseInput, parseInventory } from '@berth/sdk';
import { onTestFinished, vi } from 'vitest';
import { cce } from '../src/index.js';
import { startTestServer } from '../src/test-server/index.js';

export const FLAVORS = [
  { id: 'small', cpuCores: 2, memoryGiB: 4 },
  { id: 'large', cpuCores: 8, memoryGiB: 16 },
];

/** Pool `web`: two small nodes in zone a, and one large in zone b, in the group `big`. */
export function webPool(pool = {}, big = {}) {
  const groups = [
    { flavor: 'small', zone: 'a', nodes: 2 },
    { flavor: 'large', zone: 'b', nodes: 1, name: 'big', ...big },
  ];
  return { name: 'web', groups, ...pool };
}

/** What the scaler is asked, unless a test says otherwise. */
const ORDER = { poolId: 'web', flavorId: 'large', zone: 'b', count: 2 };

export async function connect(options) {
  const context = { clusterId: 'test', resolvePath: (path) => path };
  const connection = await cce.connect(parseInput(cce.options, options), context);
  onTestFinished(() => connection.close());
  const { scaler } = connection;
  const never = new AbortController().signal;
  const prepare = (changes = {}) => scaler.prepare({ ...ORDER, ...changes }, never);
  return {
    connection,
    prepare,
    inventory: async () => (await connection.read(never)).inventory,
    check: () => connection.check(never),
    read: async (signal = never) => {
      const { inventory, warnings } = await connection.read(signal);
      const snapshot = parseInventory(inventory);
      const flavor = (id) => snapshot.pools.flatMap((pool) => pool.flavors).find(named(id));
      return { ...snapshot, warnings, flavor };
    },
    /** A prepared order. */
    order: async (changes = {}) => {
      const { ticket, refused } = await prepare(changes);
      if (refused) throw new Error(`refused: ${refused}`);
      return {
        send: (more = {}) => scaler.send({ ...ORDER, ...changes, ...more }, ticket, never),
        progress: (more = {}) => scaler.progress({ ...ORDER, ...changes, ...more }, ticket, never),
      };
    },
  };
}

const named = (id) => (item) => item.id === id;

export async function serve(pools = [webPool()], { flavors = FLAVORS, ...settings } = {}) {
  const cluster = { region: 'r1', flavors, pools };
  const server = await startTestServer({ cluster, stepMs: 0, ...settings });
  onTestFinished(() => server.close());
  return server;
}

export async function setUp(pools, { options, ...settings } = {}) {
  const server = await serve(pools, settings);
  return { server, ...(await connect({ ...server.options, ...options })) };
}

/** Moves the clock of both the connector and the server, and leaves timers alone. */
export function skipSeconds(seconds) {
  vi.setSystemTime(Date.now() + seconds * 1000);
  onTestFinished(() => void vi.useRealTimers());
}

export const countOf = (server, call) => server.calls.filter((name) => name === call).length;
