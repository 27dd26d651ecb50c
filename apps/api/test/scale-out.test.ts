import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, statusesOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const flavor = (id, priority, more = {}) => ({
  id,
  priority,
  cpuCores: 4,
  memoryMiB: 16 * GiB,
  ...more,
});
const POOLS = [
  { id: 'p', priority: 1, flavors: [flavor('A', 3), flavor('B', 2), flavor('C', 1)] },
  { id: 'q', flavors: [flavor('D', 9)] },
];
/** Each needs a node of its own. */
const pods = (count, prefix = 'pod') =>
  Array.from({ length: count }, (_, at) => vm(`${prefix}${at + 1}`, { cpuCores: 3 }));
const bought = (id, flavorId, more = {}) =>
  node(id, { poolId: 'p', flavorId, cpuCores: 4, memoryMiB: 16 * GiB, ...more });
const ordersOf = (decision) => decision.orders.map(({ flavorId, count }) => [flavorId, count]);

async function serve(inventory, config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  const push = (changes = {}) => api.put('c', { pools: POOLS, ...inventory, ...changes });
  await push();
  const order = async (more = {}) => api.execute((await api.scaleOut('c', more)).id);
  const childOf = async ({ id }) => (await api.decisions({ parentId: id })).nodes[0];
  return { world, api, push, order, childOf };
}

test('an order counts as capacity until its nodes are usable, and then succeeds', async () => {
  const { api, push, order } = await serve({ pending: pods(2) });
  const plan = await order();
  expect(plan.orders).toMatchObject([
    { flavorId: 'A', count: 2, status: 'AWAITING_CLIENT', packing: [['pod1'], ['pod2']] },
  ]);
  expect(await api.scaleOut('c')).toMatchObject({
    outcome: 'NOTHING_TO_DO',
    setAside: [{ orderId: plan.orders[0].id }, {}],
  });

  const tainted = bought('n2', 'A', {
    taints: [{ key: 'node.cloudprovider.kubernetes.io/uninitialized' }],
  });
  expect((await push({ nodes: [bought('n1', 'A'), tainted] })).pools[0]).toMatchObject({ size: 2 });
  expect((await api.scaleOut('c')).outcome).toBe('NOTHING_TO_DO');
  expect((await api.decision(plan.id)).orders).toMatchObject([
    { status: 'AWAITING_CLIENT', nodeIds: ['n1'] },
  ]);

  await push({ nodes: [bought('n1', 'A'), bought('n2', 'A')] });
  expect((await api.decision(plan.id)).orders).toMatchObject([
    { status: 'SUCCEEDED', nodeIds: ['n1', 'n2'] },
  ]);
  expect(await api.replay(plan.id)).toMatchObject({ status: 'REPLAYED', identical: true });
});

test('the same plan made twice buys once, and other workloads do not take its room', async () => {
  const { api } = await serve({});
  const plans = [
    await api.scaleOut('c', { workloads: pods(1) }),
    await api.scaleOut('c', { workloads: pods(1) }),
  ];
  const executed = await Promise.all(plans.map(({ id }) => api.execute(id)));
  expect(executed.flatMap(statusesOf).sort((a, b) => a.localeCompare(b))).toEqual([
    'AWAITING_CLIENT',
    'CANCELLED',
  ]);
  expect(ordersOf(await api.scaleOut('c', { workloads: pods(1, 'other') }))).toEqual([['A', 1]]);
  expect((await api.scaleOut('c', { workloads: [vm('small', { cpuCores: 1 })] })).outcome).toBe(
    'NOTHING_TO_DO',
  );
});

test('a shortfall goes to the next flavor, then to the next pool, in linked decisions that replay', async () => {
  const { api, order, childOf } = await serve({ pending: pods(3) });
  let decision = await order();
  const reported = await api.report(decision.orders[0].id, 'OUT_OF_CAPACITY', {
    delivered: 1,
    reason: 'Sold out.',
  });
  expect(reported).toMatchObject({
    status: 'FAILED',
    failure: 'Sold out. 1 of 3 nodes was delivered.',
    fallbackId: (await childOf(decision)).id,
  });

  for (const flavorId of ['B', 'C', 'D']) {
    decision = await childOf(decision);
    expect(decision.orders).toMatchObject([{ flavorId, count: 2, status: 'AWAITING_CLIENT' }]);
    expect(await api.replay(decision.id)).toMatchObject({ identical: true });
    await api.report(decision.orders[0].id, 'OUT_OF_CAPACITY');
  }
  expect(await childOf(decision)).toMatchObject({
    outcome: 'COOLING_DOWN',
    unhoused: [{ workload: 'pod2' }, { workload: 'pod3' }],
  });
  expect((await api.cluster('c')).cooldowns.map(({ flavorId }) => flavorId)).toEqual([
    'A',
    'B',
    'C',
    'D',
  ]);
});

test('when A and B each time out after 15 minutes and the cooldown is 5, C is next', async () => {
  const { api, world, order, childOf } = await serve({ pending: pods(1) });
  let decision = await order();
  for (const flavorId of ['B', 'C']) {
    world.skip(901);
    await api.cluster('c');
    await eventually(() => childOf(decision)).toBeDefined();
    expect((await api.decision(decision.id)).orders).toMatchObject([
      { status: 'FAILED', leftover: 1 },
    ]);
    decision = await childOf(decision);
    expect(ordersOf(decision)).toEqual([[flavorId, 1]]);
  }
  expect(decision.flavors.map(({ code }) => code).slice(0, 3)).toEqual([
    'ALREADY_FAILED',
    'FLAVOR_COOLDOWN',
    'ORDERED',
  ]);
});

test('a cooldown survives a restart, ends on time, and can be cleared', async () => {
  const { api, world, order } = await serve({ pending: pods(1) });
  const manual = { poolId: 'p', flavorId: 'A', count: 1 };
  await api.report((await order({ manual })).orders[0].id, 'OUT_OF_CAPACITY', { reason: 'Quota.' });
  await api.stop();
  const restarted = await world.serve();
  expect((await restarted.cluster('c')).cooldowns).toMatchObject([
    { poolId: 'p', flavorId: 'A', reason: 'Quota.' },
  ]);
  world.skip(280);
  expect(ordersOf(await restarted.scaleOut('c'))).toEqual([['B', 1]]);
  world.skip(21);
  expect(ordersOf(await restarted.scaleOut('c'))).toEqual([['A', 1]]);

  const again = await restarted.execute((await restarted.scaleOut('c', { manual })).id);
  await restarted.report(again.orders[0].id, 'OUT_OF_CAPACITY');
  await restarted.clearCooldowns('c', { poolId: 'p', flavorId: 'A' });
  expect(ordersOf(await restarted.scaleOut('c'))).toEqual([['A', 1]]);
});

test('a manual order ignores a cooldown and has no fallback; a plain failure has neither', async () => {
  const { api, order, childOf } = await serve({ pending: pods(1) });
  const failed = await order();
  await api.report(failed.orders[0].id, 'FAILED');
  expect([await childOf(failed), (await api.cluster('c')).cooldowns]).toEqual([undefined, []]);

  for (let attempt = 0; attempt < 2; attempt++) {
    const manual = await order({ manual: { poolId: 'p', flavorId: 'A', count: 2 } });
    expect(statusesOf(manual)).toEqual(['AWAITING_CLIENT']);
    await api.report(manual.orders[0].id, 'OUT_OF_CAPACITY');
    expect(await childOf(manual)).toBeUndefined();
  }
});

test('cancelling a plan cancels its fallback', async () => {
  const { api, order, childOf } = await serve({ pending: pods(1) });
  const plan = await order();
  await api.report(plan.orders[0].id, 'OUT_OF_CAPACITY');
  await api.cancel(plan.id);
  expect(statusesOf(await childOf(plan))).toEqual(['CANCELLED']);
});

test('overlapping orders keep to a limit', async () => {
  const { api } = await serve({ pools: [{ id: 'p', maxNodes: 3, flavors: [flavor('A', 0)] }] });
  const plans = await Promise.all(
    ['x', 'y'].map((prefix) => api.scaleOut('c', { workloads: pods(2, prefix) })),
  );
  await Promise.all(plans.map(({ id }) => api.execute(id)));
  expect((await api.cluster('c')).pools[0].size).toBe(2);
});

test('a pod that is still pending after its node arrived stops the buying, until it is cleared', async () => {
  const { api, world, push, order } = await serve({ pending: pods(1) });
  await order();
  const arrived = {
    nodes: [bought('n1', 'A')],
    workloads: [workload('agent', 'n1', { system: true })],
  };
  await push(arrived);
  world.skip(7200);
  await push(arrived);
  const stopped = await api.scaleOut('c');
  expect(stopped).toMatchObject({
    outcome: 'NO_FIT',
    unhoused: [{ workload: 'pod1', code: 'STILL_PENDING' }],
  });
  expect(stopped.summary).toContain(
    'n1 was bought for it and could not take it even when empty: it has 2 cores free',
  );
  await api.clearCooldowns('c', { workloadId: 'pod1' });
  expect((await api.scaleOut('c')).outcome).toBe('DECIDED');
});

test('bad input is refused, and changes nothing', async () => {
  const { api, order } = await serve({ pending: pods(1) });
  const manual = { poolId: 'p', flavorId: 'A', count: 1 };
  expect(await refusal(api.scaleOut('c', { manual, workloads: [] }))).toMatchObject({
    code: 'BAD_USER_INPUT',
    field: 'manual',
  });
  expect(await refusal(api.scaleOut('c', { manual: { ...manual, flavorId: 'D' } }))).toMatchObject({
    code: 'NOT_FOUND',
    message: 'manual.flavorId: the pool has no flavor "D"; use one of A, B, C',
  });
  const [{ id }] = (await order()).orders;
  expect(await refusal(api.report(id, 'SUCCEEDED', { delivered: 2 }))).toMatchObject({
    field: 'delivered',
  });
  expect(await api.actions('c')).toMatchObject([{ status: 'AWAITING_CLIENT' }]);
});

test('under auto, pending pods are bought for once, within the budget, and a pause withdraws the order', async () => {
  const schedule = { mode: 'auto', maxNodesPerHour: 2 };
  const { api, world, push } = await serve(
    { pending: pods(3) },
    { defaultPolicy: { scaleOut: { schedule } } },
  );
  await eventually(() => api.actions('c')).toMatchObject([{ count: 2, status: 'AWAITING_CLIENT' }]);
  world.skip(10);
  await push();
  await eventually(async () => (await api.cluster('c')).scaleOutSchedule.lastRound).toMatch(
    /^pod3 has to wait.*room for 2 workloads/,
  );
  expect((await api.decisions()).nodes).toMatchObject([{ actor: 'schedule', outcome: 'PARTIAL' }]);
  await api.pause();
  expect(await api.actions('c')).toMatchObject([{ status: 'CANCELLED' }]);
});

test("the policy's prices choose the flavor, and a decision keeps those that it was made at", async () => {
  const priced = (...flavors) => ({ defaultPolicy: { flavors } });
  const pools = [{ id: 'p', flavors: [flavor('A', 0, { price: 0.2 }), flavor('B', 0)] }];
  const { api, world } = await serve({ pools, pending: pods(3) }, priced({ id: 'B', price: 0.1 }));
  const plan = await api.scaleOut('c');
  expect(plan).toMatchObject({ cost: 0.3, orders: [{ flavorId: 'B', cost: 0.3 }] });
  await api.stop();

  const restarted = await world.serve(priced());
  expect(await restarted.scaleOut('c')).toMatchObject({ cost: 0.6, orders: [{ flavorId: 'A' }] });
  expect((await restarted.cluster('c')).warnings).toEqual([expect.stringContaining('but not B')]);
  expect(await restarted.decision(plan.id)).toMatchObject({ cost: 0.3, orders: [{ cost: 0.3 }] });
  expect(await restarted.replay(plan.id)).toMatchObject({ status: 'REPLAYED', identical: true });
});
