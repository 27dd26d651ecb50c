import { once } from 'node:events';
import { GiB, node, vm, workload } from '@berth/testkit';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { intervalSeconds } from '../src/features/clusters/polled-cluster.js';
import { openPool, sqlOn } from '../src/store/postgres/sql.js';
import { endStuckSessions } from '../src/store/postgres/stuck-sessions.js';
import { nodeOf, statusesOf } from './support/client.js';
import { spawnServer } from './support/process.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';
import { ClusterDirectory } from '../src/features/clusters/cluster-directory.js';

const newWorld = useWorlds();

const guest = { vmid: 100, name: 'web', node: 'a', cpuCores: 2, memoryMiB: 4 * GiB };
const SELDOM = { pollSeconds: 3000, maxSnapshotAgeSeconds: 3600 };

/** Two replicas, the first of which polls. Each has its own address for the cluster, which shows who calls. */
async function pair(settings = {}, startFirst = (world, config) => world.serve(config)) {
  const world = await newWorld();
  const backend = { ...clusterOf([host('a'), host('b')], [{ ...guest }]), migrationMs: 50 };
  const join = async (start, spoil) => {
    const { proxmox, config } = await proxmoxBackend(backend);
    spoil?.(proxmox);
    const api = await start(world, { clusters: [{ ...config.clusters[0], ...settings }] });
    await api.cluster('demo');
    const calls = (pattern) => proxmox.requests.filter(({ path }) => pattern.test(path)).length;
    return { ...api, proxmox, calls, reads: () => calls(/^\/cluster\/resources$/) };
  };
  const inProcess = (_, config) => world.serve(config);
  const first = await join(startFirst);
  return { world, first, second: await join(inProcess), join: (spoil) => join(inProcess, spoil) };
}

const hang = (proxmox) => proxmox.faults.push({ connection: 'hang' });

/** The function that it returns moves the monotonic timer on. */
function pausableTimer() {
  const now = performance.now.bind(performance);
  let skipped = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now() + skipped);
  return (ms) => (skipped += ms);
}

test('one replica polls, and one that joins goes by its snapshot', async () => {
  const { first, second, join } = await pair();
  const third = await join(hang);
  expect(nodeOf(await third.place('demo', [vm('x')]))).toBe('b');
  await eventually(first.reads).toBeGreaterThan(first.reads() + 10);
  expect([second.proxmox.requests, third.proxmox.requests]).toEqual([[], []]);
});

test('a replica that joins reads for itself when the stored snapshot is stale', async () => {
  const { world, join } = await pair(SELDOM);
  world.skip(3601);
  const late = await join();
  expect((await late.place('demo', [vm('x')])).outcome).toBe('DECIDED');
  expect(late.reads()).toBeGreaterThan(0);
});

test('a plan on another replica gets a new read, with a survey, from the one that polls', async () => {
  const { first, second } = await pair(SELDOM);
  first.proxmox.cluster.guests.push({ ...guest, vmid: 101, name: 'new' });
  const plan = await second.evacuate('demo', ['a']);
  expect(plan.migrations.map(({ workloadId }) => workloadId).sort()).toEqual(['100', '101']);
  expect(first.calls(/qemu\/\d+\/config$/)).toBe(2);
  expect(second.proxmox.requests).toEqual([]);
});

test('a replica that stops hands the polling back, and another reads at once', async () => {
  const { world, first, second } = await pair(SELDOM);
  const [{ owner }] = await world.sql('SELECT owner FROM leases');
  await first.stop();
  expect(await world.sql('SELECT FROM leases WHERE owner = $1', [owner])).toEqual([]);
  await eventually(second.reads).toBeGreaterThan(0);
});

test('polls leave time for a handover before the snapshot is stale', () => {
  const interval = (pollSeconds, maxSnapshotAgeSeconds) =>
    intervalSeconds({ pollSeconds, maxSnapshotAgeSeconds });
  expect([interval(10, 60), interval(59, 60), interval(1, 4), interval(3, 4)]).toEqual([
    10, 50, 1, 2,
  ]);
});

test('a replica that cannot read the backend gives way to one that can', async () => {
  const { first, second } = await pair();
  first.proxmox.faults.push({ status: 502 });
  await eventually(second.reads).toBeGreaterThan(3);
  const { length } = first.proxmox.requests;
  await eventually(second.reads).toBeGreaterThan(second.reads() + 10);
  expect(first.proxmox.requests.length - length).toBeLessThan(10);
  expect((await first.cluster('demo')).error).toBeNull();
});

test('so does one whose read hangs', async () => {
  const { world, first, second } = await pair();
  const { length } = first.proxmox.requests;
  hang(first.proxmox);
  await eventually(() => first.proxmox.requests.length).toBeGreaterThan(length);
  pausableTimer()(20_001);
  await eventually(second.reads).toBeGreaterThan(0);
  expect(world.logLines.join('')).not.toContain('A poll failed');
});

test('a paused replica loses the polling, and what it had read replaces nothing when it resumes', async () => {
  const { world, first, second } = await pair({}, spawnServer);
  const slow = { path: '/cluster/resources', delayMs: 500, times: 1 };
  first.proxmox.faults.push(slow);
  await eventually(() => slow.times).toBe(0);
  first.signal('SIGSTOP');
  await eventually(second.reads).toBeGreaterThan(5);
  first.proxmox.cluster.nodes.push(host('c'));
  await eventually(async () => (await second.cluster('demo')).nodes).toHaveLength(3);

  await world.sql(`
    CREATE TABLE seen (observed_at timestamptz, was timestamptz);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN INSERT INTO seen VALUES (NEW.observed_at, OLD.observed_at); RETURN NULL; END $$;
    CREATE TRIGGER note AFTER UPDATE ON clusters FOR EACH ROW EXECUTE FUNCTION note()`);
  const before = first.reads();
  first.signal('SIGCONT');
  expect((await first.cluster('demo')).nodes).toHaveLength(3);
  await eventually(second.reads).toBeGreaterThan(second.reads() + 10);
  expect(first.reads() - before).toBeLessThanOrEqual(1);
  expect(await world.sql('SELECT * FROM seen WHERE observed_at < was')).toEqual([]);
});

test("the lease is kept while a writer holds the cluster's row", async () => {
  const { world } = await pair();
  const writer = new pg.Client(world.databaseUrl);
  await writer.connect();
  try {
    await writer.query('BEGIN; SELECT FROM clusters FOR UPDATE');
    const [before] = await world.sql(
      "SELECT owner, expires_at + interval '1 second' AS soon FROM leases",
    );
    const renewed = () =>
      world.sql('SELECT owner FROM leases WHERE expires_at > $1', [before.soon]);
    await eventually(renewed).toHaveLength(1);
    expect(await renewed()).toEqual([{ owner: before.owner }]);
  } finally {
    await writer.end();
  }
});

test("a replica that lacks a cluster in its file does not judge that cluster's moves by its own policy", async () => {
  const world = await newWorld();
  const guests = [100, 101, 102, 103].map((vmid) => ({ ...guest, vmid, name: `vm-${vmid}` }));
  const { proxmox, config } = await proxmoxBackend(
    { ...clusterOf([host('a'), host('b')], guests), migrationMs: Infinity },
    { migration: { maxParallel: 1 }, rebalance: { schedule: { mode: 'auto', holdRounds: 1 } } },
  );
  const knowing = await world.serve(config);
  await eventually(() => proxmox.migrations).toHaveLength(1);
  await knowing.stop();
  // As if it were still there, and slower than the other at every sweep.
  await world.sql(
    "INSERT INTO leases VALUES ('poll', 'demo', gen_random_uuid(), now() + '1 hour', false)",
  );

  const looks = vi.spyOn(ClusterDirectory.prototype, 'findToActOn');
  const lacking = await world.serve();
  const statuses = async () => statusesOf((await lacking.decisions()).nodes[0]);
  // The running move is looked at four times a second, and the queue every two seconds.
  await eventually(() => looks.mock.calls.length).toBeGreaterThan(12);
  expect(await statuses()).toEqual(['RUNNING', 'QUEUED']);
  await world.sql("DELETE FROM leases WHERE kind = 'poll'");
  await eventually(statuses).toEqual(['RUNNING', 'CANCELLED']);
});

test.each([
  ['', ''],
  [', whatever DATABASE_URL names the application', '&application_name=placement'],
])(
  "a replica that goes silent in the middle of a large reply loses the cluster's lock%s",
  async (_, parameter) => {
    const world = await newWorld();
    const api = await world.serve();
    await api.put('c', { nodes: [node('a')] });
    const pool = openPool(world.databaseUrl + parameter, 2);
    onTestFinished(() => pool.end());
    const [sql, silent] = [sqlOn(pool), await pool.connect()];
    const { stream } = silent.connection;
    onTestFinished(() => {
      stream.destroy();
      silent.release(true);
    });
    await silent.query('BEGIN; SELECT FROM clusters FOR UPDATE');
    expect(await endStuckSessions(sql, 0)).toBe(0);

    silent.query("SELECT repeat('x', 20000000)").catch(() => {});
    await once(stream, 'data');
    stream.pause();
    const placing = api.place('c', [vm('x')]);
    expect(await endStuckSessions(sql)).toBe(0);
    await eventually(() => endStuckSessions(sql, 1)).toBe(1);
    expect((await placing).outcome).toBe('DECIDED');
  },
);

test('a start does not wait for a replica that hangs with the lock on migrations', async () => {
  const world = await newWorld();
  const hung = new pg.Client(world.databaseUrl);
  await hung.connect();
  onTestFinished(() => hung.end());
  await hung.query("SELECT pg_advisory_lock(hashtext('berth migrations'))");
  expect((await fetch(`${(await world.serve()).url}/readyz`)).status).toBe(200);
});

/** A replica in mid-round, waiting for a read. The next round is an hour away. */
async function inMidRound() {
  const world = await newWorld();
  const inventory = {
    nodes: [node('a'), node('b')],
    workloads: ['1', '2', '3', '4'].map((id) => workload(id, 'a')),
  };
  const plugin = await world.write(
    'second-read-waits.mjs',
    `import { z } from '@berth/sdk';
    export default { name: 'waits', version: '1', sdk: '*', connectors: [{ name: 'waits',
      options: z.object({ waits: z.boolean() }),
      connect({ waits }) {
        let reads = 0;
        return { async read() {
          if (waits && ++reads === 2) await new Promise((resolve) => (globalThis.finishRoundRead = resolve));
          return { inventory: ${JSON.stringify(inventory)} };
        } };
      } }] };`,
  );
  onTestFinished(() => void Reflect.deleteProperty(globalThis, 'finishRoundRead'));
  const schedule = { mode: 'recommend', holdRounds: 1, intervalSeconds: 3600 };
  const serve = (waits) =>
    world.serve({
      plugins: [plugin],
      clusters: [
        {
          id: 'c',
          connector: 'waits',
          options: { waits },
          policy: { rebalance: { schedule } },
          ...SELDOM,
        },
      ],
    });
  const first = await serve(true);
  await eventually(() => Reflect.has(globalThis, 'finishRoundRead')).toBe(true);
  const second = await serve(false);
  return {
    world,
    first,
    plans: async () => (await second.decisions()).nodes,
    finishRead: Reflect.get(globalThis, 'finishRoundRead'),
  };
}

test('a round whose lease lapses is run by another replica, and takes effect once', async () => {
  const { world, plans, finishRead } = await inMidRound();
  const [{ owner }] = await world.sql("SELECT owner FROM leases WHERE kind = 'round'");
  await eventually(() =>
    world.sql('UPDATE leases SET expires_at = now() WHERE owner = $1 RETURNING kind', [owner]),
  ).toEqual([]);
  finishRead();
  await eventually(plans).toHaveLength(1);
  await eventually(() => world.logLines.join('')).toContain('passed to another replica');
  expect(await plans()).toHaveLength(1);
});

test('a replica that stops hands back the round that it is in', async () => {
  const { world, first, plans } = await inMidRound();
  const [{ owner }] = await world.sql("SELECT owner FROM leases WHERE kind = 'round'");
  await first.stop();
  expect(await world.sql('SELECT FROM leases WHERE owner = $1', [owner])).toEqual([]);
  await eventually(plans).toHaveLength(1);
});
