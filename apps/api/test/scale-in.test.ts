import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, statusesOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const poolOf = (count, minNodes = 0) => ({
  pools: [{ id: 'p', minNodes }],
  nodes: Array.from({ length: count }, (_, at) =>
    node(`n${at + 1}`, { poolId: 'p', createIndex: at + 1 }),
  ),
});
const by = (name) => ({ strategy: { name } });
const nodesOf = (decision) => decision.removals.map(({ nodeId }) => nodeId);
const withPolicy = (scaleIn) => ({ defaultPolicy: { scaleIn } });

async function serve(inventory, config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  await api.put('c', inventory);
  return { world, api };
}

test('a removal is planned, handed to the client, reported, and never planned again', async () => {
  const inventory = {
    ...poolOf(3),
    workloads: [
      workload('w', 'n1'),
      workload('x', 'n2', { cpuCores: 8 }),
      workload('y', 'n3', { cpuCores: 4 }),
    ],
  };
  const { api, world } = await serve(inventory);
  const plan = await api.scaleIn('c');
  expect(plan).toMatchObject({ kind: 'SCALE_IN', outcome: 'DECIDED', strategy: 'least_busy' });
  expect(plan.removals).toMatchObject([
    { nodeId: 'n1', status: 'PLANNED', homes: [{ workloadId: 'w', nodeId: 'n2' }] },
  ]);
  expect((await api.cluster('c')).cooldowns).toEqual([]);

  expect(statusesOf(await api.execute(plan.id))).toEqual(['AWAITING_CLIENT']);
  expect((await api.cluster('c')).nodes).toMatchObject([
    { status: 'DRAINING' },
    { reservedMemoryMiB: 4 * GiB },
    {},
  ]);
  expect((await api.place('c', [vm('new')], { reserve: false })).placements[0].nodeId).toBe('n3');

  await api.report(plan.removals[0].id, 'SUCCEEDED');
  world.skip(301);
  await api.put('c', inventory);
  expect(nodesOf(await api.scaleIn('c'))).toEqual(['n3']);
  expect(await api.replay(plan.id)).toMatchObject({ status: 'REPLAYED', identical: true });
  expect((await api.replay(plan.id, by('newest_create_index'))).decision.removals).toMatchObject([
    { nodeId: 'n3' },
  ]);
  expect((await api.decisions({ nodeId: 'n1', poolId: 'p' })).nodes).toMatchObject([
    { id: plan.id },
  ]);
});

test("a pool's cooldown answers COOLING_DOWN, survives a restart, and ends on time", async () => {
  const { api, world } = await serve(poolOf(4));
  await api.execute((await api.scaleIn('c')).id);
  await api.stop();
  const restarted = await world.serve();
  world.skip(280);
  expect(await restarted.scaleIn('c')).toMatchObject({ outcome: 'COOLING_DOWN', removals: [] });
  world.skip(21);
  expect(nodesOf(await restarted.scaleIn('c'))).toEqual(['n2']);
});

test.for([
  [0, 3],
  [300, 2],
])(
  'two overlapping scale-ins of 2 on a pool of 5 with a minimum of 2: with a cooldown of %i s, %i go',
  async ([cooldownSeconds, gone]) => {
    const { api } = await serve(poolOf(5, 2), withPolicy({ cooldownSeconds }));
    const plans = await Promise.all(
      ['newest_create_index', 'oldest_create_index'].map((name) =>
        api.scaleIn('c', { count: 2, ...by(name) }),
      ),
    );
    const statuses = (await Promise.all(plans.map(({ id }) => api.execute(id)))).flatMap(
      statusesOf,
    );
    expect(statuses.filter((status) => status === 'AWAITING_CLIENT')).toHaveLength(gone);
    expect(statuses.filter((status) => status === 'CANCELLED')).toHaveLength(4 - gone);
  },
);

test('two scale-ins cannot both count on the same room', async () => {
  const big = (id, nodeId) => workload(id, nodeId, { cpuCores: 7 });
  const inventory = { ...poolOf(3), workloads: [big('a', 'n1'), big('b', 'n2'), big('c', 'n3')] };
  const { api } = await serve(inventory, withPolicy({ cooldownSeconds: 0 }));
  const [first, second] = [
    await api.scaleIn('c', by('oldest_create_index')),
    await api.scaleIn('c', by('newest_create_index')),
  ];
  await api.execute(first.id);
  expect(statusesOf(await api.execute(second.id))).toEqual(['CANCELLED']);
  expect((await api.scaleIn('c')).outcome).toBe('NO_FIT');
});

test('under empty, a node that has got work since the plan stays', async () => {
  const { api } = await serve(poolOf(2));
  const plan = await api.scaleIn('c', { count: 2, ...by('empty') });
  await api.put('c', { ...poolOf(2), workloads: [workload('batch', 'n2', { state: 'pending' })] });
  expect((await api.execute(plan.id)).removals).toMatchObject([
    {
      nodeId: 'n2',
      status: 'CANCELLED',
      failure: 'The plan is stale: n2 is not empty: it has batch.',
    },
    { nodeId: 'n1', status: 'AWAITING_CLIENT' },
  ]);
});

test('a cancel gives the node back and lifts the cooldown; a failure keeps the cooldown', async () => {
  const { api } = await serve(poolOf(2));
  const plan = await api.execute((await api.scaleIn('c')).id);
  expect(statusesOf(await api.cancel(plan.id))).toEqual(['CANCELLED']);
  expect(await api.cluster('c')).toMatchObject({ nodes: [{ status: 'READY' }, {}], cooldowns: [] });

  const again = await api.execute((await api.scaleIn('c')).id);
  await api.report(again.removals[0].id, 'FAILED');
  expect(await api.cluster('c')).toMatchObject({
    nodes: [{ status: 'READY' }, {}],
    cooldowns: [{ poolId: 'p', reason: 'n1 could not be removed.' }],
  });
  expect((await api.clearCooldowns('c', { poolId: 'other' })).cooldowns).toHaveLength(1);
  expect((await api.clearCooldowns('c', { poolId: 'p' })).cooldowns).toEqual([]);
});

test('a removal that nobody reports ends when its node leaves, or fails at the timeout', async () => {
  const { api, world } = await serve(poolOf(3));
  const plan = await api.execute((await api.scaleIn('c', { count: 2 })).id);
  await api.put('c', { ...poolOf(3), nodes: poolOf(3).nodes.slice(1) });
  expect(statusesOf(await api.decision(plan.id))).toEqual(['SUCCEEDED', 'AWAITING_CLIENT']);
  world.skip(4 * 3600);
  expect((await api.cluster('c')).nodes[0].status).toBe('READY');
  expect(statusesOf(await api.decision(plan.id))).toEqual(['SUCCEEDED', 'FAILED']);
});

test.for([
  [{ count: 0 }, 'BAD_USER_INPUT', 'count'],
  [{ poolId: 'nope' }, 'NOT_FOUND', 'poolId'],
  [by('topsis'), 'BAD_USER_INPUT', 'strategy.name'],
])('%j is refused, and nothing is stored', async ([input, code, field]) => {
  const { api } = await serve(poolOf(2));
  expect(await refusal(api.scaleIn('c', input))).toMatchObject({ code, field });
  expect((await api.decisions()).nodes).toEqual([]);
});

/** Runs the next round, and gives what it found. */
async function round({ api, world }, inventory) {
  const { lastRoundAt } = (await api.cluster('c')).scaleInSchedule;
  await api.put('c', inventory);
  world.skip(60);
  await api.put('c', inventory);
  await eventually(async () => (await api.cluster('c')).scaleInSchedule.lastRoundAt).not.toBe(
    lastRoundAt,
  );
  return (await api.cluster('c')).scaleInSchedule;
}

async function scheduled(inventory, schedule) {
  const served = await serve(inventory, withPolicy({ cooldownSeconds: 0, schedule }));
  await eventually(
    async () => (await served.api.cluster('c')).scaleInSchedule.lastRound,
  ).not.toBeNull();
  return served;
}

test('under auto, a pool that stays below the level shrinks to its minimum', async () => {
  const idle = poolOf(3, 2);
  const busy = {
    ...idle,
    workloads: idle.nodes.map(({ id }) => workload(`w-${id}`, id, { memoryMiB: 40 * GiB })),
  };
  const served = await scheduled(busy, { mode: 'auto', holdRounds: 2, maxNodes: 5 });
  expect((await round(served, idle)).lastRound).toContain('only for 1 of 2 rounds');
  expect((await round(served, busy)).lastRound).toBe('No pool is less than 50% allocated.');
  await round(served, idle);
  expect((await served.api.decisions()).nodes).toEqual([]);

  await round(served, idle);
  expect((await served.api.decisions()).nodes).toMatchObject([
    { actor: 'schedule', removals: [{ status: 'AWAITING_CLIENT' }] },
  ]);
  expect((await round(served, idle)).lastRound).toContain('at its minimum');
  await served.api.pause();
  expect(await served.api.actions('c')).toMatchObject([{ status: 'CANCELLED' }]);
});

test('under recommend, one plan stands and nothing is executed', async () => {
  const served = await scheduled(poolOf(3), { mode: 'recommend', holdRounds: 1 });
  const { recommendationId } = await round(served, poolOf(3));
  expect((await served.api.decisions()).nodes).toMatchObject([
    { id: recommendationId, removals: [{ status: 'PLANNED' }] },
  ]);
});
