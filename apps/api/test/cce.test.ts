import { kubePod, startTestServer } from '@berth/connector-cce/test-server';
import { expect, onTestFinished, test } from 'vitest';
import { statusesOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

/** Flavor `best` is preferred to `next`. Each of the three pods needs a node of its own. */
const clusterWith = (best = {}) => ({
  region: 'r1',
  flavors: ['best', 'next'].map((id) => ({ id, cpuCores: 4, memoryGiB: 16 })),
  pools: [
    {
      name: 'web',
      groups: [
        { flavor: 'next', zone: 'a' },
        { flavor: 'best', zone: 'a', name: 'best', priority: 5, ...best },
      ],
    },
  ],
  pods: ['p1', 'p2', 'p3'].map((name) => kubePod(name, { cpu: '3', memory: '1Gi' })),
});

async function connected(settings) {
  const world = await newWorld();
  const cce = await startTestServer({ stepMs: 50, ...settings });
  onTestFinished(() => cce.close());
  const cluster = { id: 'c', connector: 'cce', options: cce.options, pollSeconds: 0.6 };
  const api = await world.serve({ clusters: [cluster] });
  const ordersOf = async ({ id }) => (await api.decision(id)).orders;
  const childrenOf = async ({ id }) => (await api.decisions({ parentId: id })).nodes;
  return {
    world,
    cce,
    api,
    serveAnother: () => world.serve({ clusters: [cluster] }),
    ordersOf,
    childrenOf,
    order: async (more = {}) => api.execute((await api.scaleOut('c', more)).id),
    cooldowns: async () => (await api.cluster('c')).cooldowns,
    added: () => cce.scaleCalls.map(({ group, added }) => [group, added]),
    allBound: () => eventually(async () => (await api.cluster('c')).pending).toEqual([]),
    succeeded: (decision) =>
      eventually(async () => statusesOf(await api.decision(decision.id))).toEqual(['SUCCEEDED']),
    fallbackOf: async (decision) => {
      await eventually(() => childrenOf(decision)).toHaveLength(1);
      return (await childrenOf(decision))[0];
    },
  };
}

test('in the demo the preferred flavor sells out after the 202, and another houses the pods', async () => {
  const { cce, api, ordersOf, fallbackOf, cooldowns, allBound } = await connected({});
  const plan = await api.scaleOut('c');
  expect(plan.orders).toMatchObject([{ flavorId: 'c7.2xlarge.2', count: 2, status: 'PLANNED' }]);
  expect(cce.scaleCalls).toEqual([]);

  await api.execute(plan.id);
  const child = await fallbackOf(plan);
  expect(await ordersOf(plan)).toMatchObject([
    { status: 'FAILED', failure: expect.stringContaining('sold out'), fallbackId: child.id },
  ]);
  expect(await cooldowns()).toMatchObject([
    { poolId: 'general', flavorId: 'c7.2xlarge.2', zone: 'ap-southeast-3a' },
  ]);
  await eventually(() => ordersOf(child)).toMatchObject([
    { flavorId: 's7.2xlarge.2', zone: 'ap-southeast-3a', count: 1, status: 'SUCCEEDED' },
    { flavorId: 's7.2xlarge.2', zone: 'ap-southeast-3b', count: 1, status: 'SUCCEEDED' },
  ]);
  await allBound();
  expect(cce.scaleCalls.map(({ added }) => added)).toEqual([2, 1, 1]);
  expect(await api.replay(child.id)).toMatchObject({ identical: true });
});

test('an order is delivered and its pods bind, and nothing more is bought meanwhile', async () => {
  const { cce, api, order, ordersOf, succeeded, allBound, added } = await connected({
    cluster: clusterWith(),
    stepMs: 0,
  });
  const plan = await order();
  await eventually(added).toEqual([['best', 3]]);
  expect((await api.scaleOut('c')).outcome).toBe('NOTHING_TO_DO');

  cce.step(2);
  await eventually(async () => (await api.cluster('c')).nodes).toHaveLength(3);
  expect((await api.scaleOut('c')).outcome).toBe('NOTHING_TO_DO');
  expect(await ordersOf(plan)).toMatchObject([{ status: 'RUNNING', nodeIds: [] }]);

  cce.step();
  await succeeded(plan);
  await allBound();
  const hosts = cce.kubernetes.pods.map(({ spec }) => spec.nodeName);
  expect((await ordersOf(plan))[0].nodeIds).toEqual(hosts);
  expect((await api.scaleOut('c')).outcome).toBe('NOTHING_TO_DO');
});

test('a flavor that is sold out during the call cools down, and the next one is bought', async () => {
  const cluster = clusterWith({ stock: 0, refusesInCall: true });
  const { order, fallbackOf, succeeded, cooldowns, added } = await connected({ cluster });
  await succeeded(await fallbackOf(await order()));
  expect(added()).toEqual([['default', 3]]);
  expect(await cooldowns()).toMatchObject([
    { flavorId: 'best', reason: expect.stringMatching(/CCE\.01400021.*\(request \w+\)/) },
  ]);
});

test('a partial delivery falls back for the shortfall alone, and the leftover is reported', async () => {
  const { cce, api, order, fallbackOf, succeeded, allBound, added } = await connected({
    cluster: clusterWith({ stock: 2 }),
    keepsTarget: true,
  });
  await succeeded(await fallbackOf(await order()));
  await allBound();
  expect(added()).toEqual([
    ['best', 3],
    ['default', 1],
  ]);
  expect(cce.kubernetes.nodes).toHaveLength(3);
  expect((await api.cluster('c')).warnings).toEqual([
    expect.stringContaining('has 2 of the 3 nodes ordered'),
  ]);
});

test('nodes that never arrive are given up on at the timeout', async () => {
  const { world, api, order, ordersOf, fallbackOf, succeeded, cooldowns, added } = await connected({
    cluster: clusterWith({ stalls: true }),
  });
  const plan = await order();
  await eventually(world.eventTypes).toContain('order.accepted');
  world.skip(840);
  const { observedAt } = await api.cluster('c');
  await eventually(async () => Date.parse((await api.cluster('c')).observedAt)).toBeGreaterThan(
    Math.max(Date.parse(observedAt), Date.now() + 800_000),
  );
  expect(await ordersOf(plan)).toMatchObject([{ status: 'RUNNING' }]);

  world.skip(61);
  await succeeded(await fallbackOf(plan));
  expect(await ordersOf(plan)).toMatchObject([{ status: 'FAILED', leftover: 3 }]);
  expect(await cooldowns()).toMatchObject([{ flavorId: 'best' }]);
  expect(added()).toEqual([
    ['best', 3],
    ['default', 3],
  ]);
});

test('an order whose reply is lost is applied once', async () => {
  const { world, cce, order, succeeded, added } = await connected({
    cluster: clusterWith(),
    stepMs: 0,
  });
  cce.fail({ call: 'scale', outcome: 'lost-reply' });
  const plan = await order();
  await eventually(added).toHaveLength(1);
  // Past the time at which Berth would send it again.
  world.skip(10);
  await eventually(world.eventTypes).toContain('order.accepted');
  cce.step(3);
  await succeeded(plan);
  expect(cce.calls.filter((call) => call === 'scale')).toHaveLength(1);
  expect(cce.kubernetes.nodes).toHaveLength(3);
});

const byHand = (flavorId, count) => ({ manual: { poolId: 'web', flavorId, count } });

test("a request that is held up has expired before the pool's next order is sent", async () => {
  const { world, cce, order, ordersOf, added } = await connected({
    cluster: clusterWith(),
    stepMs: 0,
  });
  cce.fail({ call: 'scale', outcome: 'late-request' });
  const first = await order(byHand('best', 1));
  await eventually(() => cce.calls).toContain('scale');
  // Someone adds the same node by hand, so the pool shows an order whose request is still out.
  cce.resize('web', 'best', 1);
  const second = await order(byHand('best', 3));
  const waitOf = (plan) => eventually(async () => (await ordersOf(plan))[0].waitingFor);
  await waitOf(first).toBe('1 node to become usable');
  await waitOf(second).toBe('an earlier order in its pool');

  cce.behaviour.clockSkewSeconds = 40;
  world.skip(40);
  await eventually(() => added().at(-1)).toEqual(['best', 3]);
  cce.step(3);
  expect(cce.deliverLate()).toEqual([401]);
  expect(cce.kubernetes.nodes).toHaveLength(4);
});

test('the halt after an overshoot binds a server that starts later, until it is cleared', async () => {
  const cluster = clusterWith();
  Object.assign(cluster.pools[0].groups[0], { nodes: 1 });
  const { cce, api, serveAnother, order, ordersOf, added } = await connected({
    cluster,
    countsPerGroup: true,
  });
  const plan = await order(byHand('best', 1));
  await eventually(() => ordersOf(plan)).toMatchObject([
    { status: 'FAILED', failure: expect.stringContaining('rose by 2 nodes where 1') },
  ]);
  await api.stop();

  const later = await serveAnother();
  const orderNext = async () => later.execute((await later.scaleOut('c', byHand('next', 1))).id);
  const halted = expect.stringContaining('Pool web is halted');
  expect((await later.cluster('c')).cooldowns).toMatchObject([
    { reason: halted },
    { reason: halted },
  ]);
  expect((await orderNext()).orders).toMatchObject([{ status: 'CANCELLED', failure: halted }]);

  cce.behaviour.countsPerGroup = false;
  await later.clearCooldowns('c', { poolId: 'web' });
  await orderNext();
  await eventually(added).toEqual([
    ['best', 2],
    ['default', 1],
  ]);
});

test('throttling delays an order, with no cooldown and no fallback', async () => {
  const { world, cce, order, ordersOf, childrenOf, succeeded, cooldowns, added } = await connected({
    cluster: clusterWith(),
  });
  cce.fail({ call: 'scale', outcome: 'throttled', times: Infinity });
  const plan = await order();
  await eventually(async () => (await ordersOf(plan))[0].waitingFor ?? '').toContain('429');
  cce.clearFaults();
  world.skip(10);
  await succeeded(plan);
  expect(added()).toEqual([['best', 3]]);
  expect(await cooldowns()).toEqual([]);
  expect(await childrenOf(plan)).toEqual([]);
});

test('a manual order that sells out fails without fallback', async () => {
  const { order, ordersOf, childrenOf, added } = await connected({
    cluster: clusterWith({ stock: 0 }),
  });
  const plan = await order({ manual: { poolId: 'web', flavorId: 'best', count: 2 } });
  await eventually(() => ordersOf(plan)).toMatchObject([
    { status: 'FAILED', failure: expect.stringContaining('sold out'), followingUp: false },
  ]);
  expect(await childrenOf(plan)).toEqual([]);
  expect(added()).toEqual([['best', 2]]);
});

test('no credential reaches a log, a reply or a table, even when the backends echo them', async () => {
  const { world, cce, api, order, ordersOf } = await connected({
    cluster: clusterWith(),
    login: 'temporary-key',
  });
  const { accessKey, secretKey, securityToken, kubernetes } = cce.options;
  const secrets = [accessKey, secretKey, securityToken, kubernetes.token];
  const errorMessage = `rejected ${accessKey} ${secretKey} ${securityToken}`;
  cce.fail({ call: 'scale', outcome: { status: 400, body: { errorMessage } } });
  const plan = await order();
  await eventually(async () => (await ordersOf(plan))[0].failure ?? '').toContain('rejected');
  const body = { kind: 'Status', message: `rejected ${kubernetes.token}` };
  cce.kubernetes.intercept = () => ({ status: 400, body });
  await eventually(async () => (await api.cluster('c')).error ?? '').toContain('rejected');

  const tables = await world.sql(
    "SELECT format('TABLE %I.%I', schemaname, relname) AS query FROM pg_stat_user_tables",
  );
  const rows = [];
  for (const { query } of tables) rows.push(await world.sql(query));
  const places = [rows, world.logLines, await api.decision(plan.id), await api.cluster('c')];
  for (const text of places.map((place) => JSON.stringify(place))) {
    expect(text).toContain('rejected [redacted]');
    for (const secret of secrets) expect(text).not.toContain(secret);
  }
});
