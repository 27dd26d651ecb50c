import { setTimeout as sleep } from 'node:timers/promises';
import { GiB } from '@berth/testkit';
import { expect, test } from 'vitest';
import { statusesOf } from './support/client.js';
import { spawnServer } from './support/process.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const MIGRATE = { method: 'POST', path: /\/migrate$/ };

/** Guests on node `a`, and a plan that takes them all to `b`. */
async function evacuating(
  fieldsByGuest,
  {
    policy = {},
    nodes = [host('a'), host('b')],
    storages = [],
    start = (world, config) => world.serve(config),
  } = {},
) {
  const guests = fieldsByGuest.map((fields, i) => ({
    vmid: 100 + i,
    name: `vm-${i}`,
    node: 'a',
    cpuCores: 2,
    memoryMiB: 4 * GiB,
    disks: [{ storage: 'ceph', sizeGiB: 10 }],
    ...fields,
  }));
  const world = await newWorld();
  const backend = {
    ...clusterOf(nodes, guests),
    migrationMs: 100,
    haRoundMs: 100,
  };
  backend.cluster.storages.push(...storages);
  const { proxmox, config } = await proxmoxBackend(backend, policy);
  const api = await start(world, config);
  const plan = await api.evacuate('demo', ['a']);
  const statuses = async (client = api) => statusesOf(await client.decision(plan.id));
  const first = async () => (await api.decision(plan.id)).migrations[0];
  const reservedOnB = async () => (await api.cluster('demo')).nodes[1].reservedMemoryMiB / GiB;
  return { world, proxmox, config, guests, api, plan, statuses, first, reservedOnB };
}

const requestsToMove = (proxmox) =>
  proxmox.requests.filter(({ method, path }) => method === 'POST' && MIGRATE.path.test(path));

test('a rebalance of the demo cluster changes nothing until it is executed, and then evens it out', async () => {
  const world = await newWorld();
  const { proxmox, config } = await proxmoxBackend({ migrationMs: 50 });
  const api = await world.serve(config);
  const plan = await api.rebalance('demo', { maxMigrations: 4 });
  expect(plan.rejections.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['PINNED', 'LOCAL_DISKS', 'RUNNING_CONTAINER']),
  );
  expect(proxmox.migrations).toEqual([]);

  await api.execute(plan.id);
  await eventually(async () => statusesOf(await api.decision(plan.id))).toEqual(
    Array(4).fill('SUCCEEDED'),
  );
  await eventually(async () => (await api.cluster('demo')).imbalance.blended).toBeCloseTo(
    plan.after.blended,
    6,
  );
  expect(plan.after.blended).toBeLessThan(plan.before.blended);
  expect(proxmox.migrations).toHaveLength(4);
});

test('an evacuation takes running and stopped VMs, containers and local disks, when the policy allows', async () => {
  const { api, plan, guests, statuses } = await evacuating(
    [{}, { status: 'stopped' }, { type: 'lxc' }, { disks: [{ storage: 'lvm', sizeGiB: 20 }] }],
    {
      policy: {
        migration: {
          restartContainers: true,
          localDisks: true,
          maxParallel: 4,
          maxParallelPerNode: 4,
        },
      },
    },
  );
  expect(plan.migrations.find(({ workloadId }) => workloadId === '103').diskGiB).toBe(20);
  await api.execute(plan.id);
  await eventually(statuses).toEqual(Array(4).fill('SUCCEEDED'));
  expect(guests.map((guest) => guest.node)).toEqual(['b', 'b', 'b', 'b']);
});

test('with three migrations in parallel and one slow, a freed slot is refilled at once', async () => {
  const slow = { migrationMs: Infinity };
  const { api, plan, guests, statuses, proxmox } = await evacuating([slow, slow, slow, {}, {}], {
    policy: { migration: { maxParallel: 3, maxParallelPerNode: 3 } },
  });
  await api.execute(plan.id);
  await eventually(() => proxmox.migrations).toHaveLength(3);
  expect(await statuses()).toEqual(['RUNNING', 'RUNNING', 'RUNNING', 'QUEUED', 'QUEUED']);
  guests[1].migrationMs = 0;
  await eventually(statuses).toEqual(['RUNNING', 'SUCCEEDED', 'RUNNING', 'SUCCEEDED', 'SUCCEEDED']);
});

test("an HA migration's task ends OK at once, and the move is done only when the guest is on the target", async () => {
  const { api, plan, guests, statuses, proxmox } = await evacuating([
    { ha: true, migrationMs: Infinity },
  ]);
  await api.execute(plan.id);
  await eventually(() => proxmox.requests.some(({ path }) => path.includes('hamigrate'))).toBe(
    true,
  );
  await eventually(() => proxmox.migrations).toHaveLength(1);
  expect(await statuses()).toEqual(['RUNNING']);
  guests[0].migrationMs = 0;
  await eventually(statuses).toEqual(['SUCCEEDED']);
  expect(guests[0].node).toBe('b');
});

test('a task that ends WARNINGS: 1 is a success, and an aborted one a failure that frees its room', async () => {
  const { api, plan, statuses, first, reservedOnB } = await evacuating([
    { migrationFault: 'abort' },
    { migrationFault: 'warnings' },
  ]);
  await api.execute(plan.id);
  await eventually(statuses).toEqual(['FAILED', 'SUCCEEDED']);
  expect((await first()).failure).toContain('aborted');
  await eventually(reservedOnB).toBe(0);
  expect((await api.cluster('demo')).cooldowns.map(({ workloadId }) => workloadId)).toEqual([
    '100',
    '101',
  ]);
});

test('a container that does not start on the target fails its move, and the others are left running', async () => {
  const container = { type: 'lxc', migrationFault: 'no-start' };
  const { api, plan, guests, statuses, first, proxmox } = await evacuating(
    Array(5).fill(container),
    { policy: { migration: { restartContainers: true, maxParallel: 1 } } },
  );
  await api.execute(plan.id);
  await eventually(statuses).toEqual(['FAILED', ...Array(4).fill('CANCELLED')]);
  expect((await first()).failure).toMatch(/Failed to run lxc\.hook\.pre-start.*is not running/);
  expect(requestsToMove(proxmox)).toHaveLength(1);
  expect(guests.map(({ node, status = 'running' }) => `${status} on ${node}`)).toEqual([
    'stopped on b',
    ...Array(4).fill('running on a'),
  ]);
});

test('an evacuation sends each guest where it can start, and a replicated one to its replica', async () => {
  const { api, plan, guests, statuses } = await evacuating(
    [
      { type: 'lxc', config: { net0: 'name=eth0,bridge=vmbr1' } },
      { disks: [{ storage: 'zfs', sizeGiB: 20 }], replicas: [{ target: 'c' }] },
      { config: { net0: 'virtio,bridge=vmbr2' } },
    ],
    {
      policy: { migration: { restartContainers: true } },
      nodes: [
        host('a', { bridges: { vmbr1: {}, vmbr2: {} } }),
        host('b'),
        host('c', { bridges: { vmbr1: {} }, hostMemoryMiB: 12 * GiB, hostCpuCores: 16 }),
      ],
      storages: [
        { id: 'zfs', type: 'zfspool', content: ['images'], totalGiB: 30, otherUsedGiB: 20 },
      ],
    },
  );
  expect(plan.outcome).toBe('PARTIAL');
  await api.execute(plan.id);
  await eventually(statuses).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  expect(guests.map(({ node }) => node)).toEqual(['c', 'c', 'a']);
});

test('a lost reply does not repeat the request', async () => {
  const { api, plan, statuses, proxmox } = await evacuating([{}]);
  proxmox.faults.push({ ...MIGRATE, connection: 'lose-reply', times: 1 });
  await api.execute(plan.id);
  await eventually(statuses).toEqual(['SUCCEEDED']);
  expect(requestsToMove(proxmox)).toHaveLength(1);
});

test('a request that never arrived is sent again, once it can no longer be on its way', async () => {
  const { world, api, plan, statuses, first, proxmox } = await evacuating([{}]);
  proxmox.faults.push({ ...MIGRATE, connection: 'drop', times: 1 });
  await api.execute(plan.id);
  await eventually(() => requestsToMove(proxmox)).toHaveLength(1);
  const looks = () => proxmox.requests.filter(({ path }) => path === '/nodes/a/tasks').length;
  const before = looks();
  await eventually(looks).toBeGreaterThan(before + 1);
  expect(requestsToMove(proxmox)).toHaveLength(1);

  world.skip(41);
  await eventually(statuses).toEqual(['SUCCEEDED']);
  expect((await first()).history.map(({ status }) => status)).toEqual([
    'PLANNED',
    'QUEUED',
    'RUNNING',
    'QUEUED',
    'RUNNING',
    'SUCCEEDED',
  ]);
  expect(proxmox.migrations).toHaveLength(1);
});

test('a step that has gone stale in the backend is cancelled, and a running one outlasts a cancel', async () => {
  const { api, plan, guests, statuses, proxmox } = await evacuating(
    [{ migrationMs: Infinity }, {}, { migrationMs: Infinity }, {}],
    {
      policy: { migration: { maxParallel: 1 } },
    },
  );
  await api.execute(plan.id);
  await eventually(() => proxmox.migrations).toHaveLength(1);
  guests[1].lock = 'backup';
  guests[0].migrationMs = 0;
  await eventually(() => proxmox.migrations).toHaveLength(2);

  const cancelled = await api.cancel(plan.id);
  expect(statusesOf(cancelled)).toEqual(['SUCCEEDED', 'CANCELLED', 'RUNNING', 'CANCELLED']);
  expect(cancelled.migrations[1].failure).toContain('backup');
  guests[2].migrationMs = 0;
  await eventually(statuses).toEqual(['SUCCEEDED', 'CANCELLED', 'SUCCEEDED', 'CANCELLED']);
  const { steps } = await api.send(`{ decision(id: "${plan.id}") { steps { withdrawn } } }`);
  expect(steps[2].withdrawn).toBe('It was cancelled by admin.');
});

test('a move that outlasts its time has failed, and stays charged until its outcome is seen', async () => {
  const { world, api, plan, guests, statuses, proxmox, reservedOnB } = await evacuating(
    [{ migrationMs: Infinity }],
    {
      policy: { migration: { timeoutSeconds: 30 } },
    },
  );
  await api.execute(plan.id);
  await eventually(() => proxmox.migrations).toHaveLength(1);
  world.skip(31);
  await eventually(statuses).toEqual(['FAILED']);
  const { observedAt } = await api.cluster('demo');
  await eventually(async () => Date.parse((await api.cluster('demo')).observedAt)).toBeGreaterThan(
    Date.parse(observedAt) + 500,
  );
  expect(await reservedOnB()).toBe(4);
  guests[0].migrationMs = 0;
  await eventually(reservedOnB).toBe(0);
});

test('a migration goes on through an outage of Postgres, during which its turn ends', async () => {
  const { world, api, plan, guests, statuses, proxmox } = await evacuating(
    [{ migrationMs: Infinity }, {}],
    {
      policy: { migration: { maxParallel: 1 } },
      start: spawnServer,
    },
  );
  await api.execute(plan.id);
  await eventually(() => proxmox.migrations).toHaveLength(1);
  const slowLook = { path: /^\/nodes\/.*\/tasks/, delayMs: 1500, times: 1 };
  proxmox.faults.push(slowLook);
  await eventually(() => slowLook.times).toBe(0);

  await world.stopPostgres();
  await sleep(2 * slowLook.delayMs);
  guests[0].migrationMs = 0;
  await world.startPostgres();
  expect((await fetch(`${api.url}/healthz`)).status).toBe(200);
  await eventually(() => statuses().catch(String)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  expect(requestsToMove(proxmox)).toHaveLength(2);
}, 120_000);

test('after kill -9 in mid-migration, before the reply is in, the move finishes, requested once', async () => {
  const { world, config, api, plan, guests, statuses, proxmox } = await evacuating(
    [{ migrationMs: Infinity }, {}],
    {
      policy: { migration: { maxParallel: 1 } },
      start: spawnServer,
    },
  );
  // The first look at the task hangs, so the process dies holding the action's lease.
  proxmox.faults.push({ ...MIGRATE, connection: 'lose-reply', times: 1 });
  await api.execute(plan.id);
  await eventually(() => proxmox.migrations).toHaveLength(1);
  const hang = { path: /^\/nodes\/.*\/tasks/, connection: 'hang', times: 1 };
  proxmox.faults.push(hang);
  await eventually(() => hang.times).toBe(0);
  await api.kill();
  expect(await world.sql("SELECT FROM leases WHERE kind = 'action'")).toHaveLength(1);
  guests[0].migrationMs = 0;

  const restarted = await world.serve(config);
  await eventually(() => statuses(restarted)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  expect(requestsToMove(proxmox).map(({ path }) => path)).toEqual([
    '/nodes/a/qemu/100/migrate',
    '/nodes/a/qemu/101/migrate',
  ]);
}, 120_000);

test("a replica that did not make the plan knows its guests' CPU types too", async () => {
  const { world, config, plan, statuses } = await evacuating([{}], {
    nodes: [host('a', { cpuModel: 'AMD Milan' }), host('b', { cpuModel: 'AMD Rome' })],
  });
  const other = await world.serve(config);
  expect((await other.execute(plan.id)).migrations[0].failure).toBeNull();
  await eventually(statuses).toEqual(['SUCCEEDED']);
});

test('a cancelled move whose request never arrived is not sent again', async () => {
  const { world, api, plan, statuses, proxmox } = await evacuating([{}]);
  proxmox.faults.push({ ...MIGRATE, status: 596, times: 1 });
  await api.execute(plan.id);
  await eventually(() => requestsToMove(proxmox)).toHaveLength(1);
  await api.cancel(plan.id);
  world.skip(41);
  await eventually(statuses).toEqual(['CANCELLED']);
  expect([requestsToMove(proxmox).length, proxmox.migrations]).toEqual([1, []]);
});

test('a move that is cancelled while its preconditions are read is never requested', async () => {
  const { api, plan, statuses, proxmox } = await evacuating([{}]);
  const unanswered = { method: 'GET', path: MIGRATE.path, status: 596, times: 1000 };
  proxmox.faults.push(unanswered);
  await api.execute(plan.id);
  await eventually(() => unanswered.times).toBeLessThan(1000);
  expect(statusesOf(await api.cancel(plan.id))).toEqual(['RUNNING']);
  unanswered.times = 0;
  await eventually(statuses).toEqual(['CANCELLED']);
  expect(requestsToMove(proxmox)).toEqual([]);
});

test('calls that only add detail need not be there', async () => {
  const { api, plan, statuses, proxmox } = await evacuating([
    { ha: true },
    { migrationFault: 'abort' },
  ]);
  proxmox.faults.push({ path: /(ha\/status\/current|\/tasks)$/, status: 501 });
  await api.execute(plan.id);
  await eventually(statuses).toEqual(['SUCCEEDED', 'FAILED']);
  expect(requestsToMove(proxmox)).toHaveLength(2);
});
