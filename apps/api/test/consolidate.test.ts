import { GiB, node, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { ACTION } from './support/client.js';
import { startReceiver } from './support/receiver.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const PLAN = `... on ConsolidationDecision { id kind actor saving costBefore costAfter unit disturbed
  unpriced { nodeId } steps { after ${ACTION} } }`;
const SIZES = {
  small: { cpuCores: 4, memoryMiB: 16 * GiB },
  large: { cpuCores: 16, memoryMiB: 64 * GiB },
};
const nodeOf = (id, flavorId) => node(id, { poolId: 'p', flavorId, ...SIZES[flavorId] });
const before = {
  pools: [{ id: 'p', flavors: Object.entries(SIZES).map(([id, size]) => ({ id, ...size })) }],
  nodes: [nodeOf('old', 'large')],
  workloads: [workload('w', 'old')],
};
const grown = { ...before, nodes: [...before.nodes, nodeOf('new', 'small')] };

async function serve(consolidate = {}) {
  const world = await newWorld();
  const flavors = [
    { id: 'small', price: 0.1 },
    { id: 'large', price: 0.4 },
  ];
  const receiver = await startReceiver();
  const events = ['decision.made', 'action.awaiting_client'];
  const api = await world.serve({
    defaultPolicy: { flavors, consolidate },
    clusters: [{ id: 'c', connector: 'inventory', webhook: { ...receiver.config, events } }],
  });
  await api.put('c', before);
  const plans = async () =>
    (await api.send(`{ decisions(filter: { kind: CONSOLIDATE }) { nodes { ${PLAN} } } }`)).nodes;
  const statuses = async () => (await plans())[0]?.steps.map(({ status }) => status);
  return { world, api, receiver, plans, statuses };
}

test('a node is replaced once the cheaper one has come, and the plan is announced, audited and replays', async () => {
  const { world, api, receiver, statuses } = await serve();
  const plan = await api.send(`mutation { consolidate(input: { clusterId: "c" }) { ${PLAN} } }`);
  expect(plan).toMatchObject({
    saving: 0.3,
    costBefore: 0.4,
    costAfter: 0.1,
    unit: 'PRICE',
    disturbed: 1,
  });
  const [order, removal] = plan.steps;
  expect([order.packing, removal.after]).toEqual([[['w']], [order.id]]);

  await api.execute(plan.id);
  const offered = () => receiver.taken('action.awaiting_client').map(({ data }) => data);
  await eventually(offered).toMatchObject([{ id: order.id, flavorId: 'small', count: 1 }]);
  await api.report(order.id, 'SUCCEEDED');
  expect(await statuses()).toEqual(['SUCCEEDED', 'QUEUED']);
  await api.put('c', grown);
  await eventually(statuses).toEqual(['SUCCEEDED', 'AWAITING_CLIENT']);
  await eventually(offered).toMatchObject([{ id: order.id }, { id: removal.id, nodeId: 'old' }]);
  await api.report(removal.id, 'SUCCEEDED');

  await eventually(() => receiver.taken('decision.made')).toMatchObject([
    { data: { kind: 'CONSOLIDATE', outcome: 'DECIDED' } },
  ]);
  expect(await world.sql('SELECT kind, outcome, strategy, executed FROM audit.decisions')).toEqual([
    { kind: 'CONSOLIDATE', outcome: 'DECIDED', strategy: 'cheapest-fleet', executed: true },
  ]);
  expect(
    await world.sql('SELECT kind, status, node_id, flavor_id FROM audit.actions ORDER BY kind'),
  ).toEqual([
    { kind: 'NODE_ORDER', status: 'SUCCEEDED', node_id: null, flavor_id: 'small' },
    { kind: 'NODE_REMOVAL', status: 'SUCCEEDED', node_id: 'old', flavor_id: null },
  ]);

  expect(await api.replay(plan.id)).toMatchObject({ status: 'REPLAYED', identical: true });
  expect((await api.whyNot(plan.id, 'old')).summary).toContain('It waits for 1 × small.');
  expect((await api.verify()).intact).toBe(true);
});

test('the schedule waits until a node has stayed unneeded, and a sold-out flavor costs nothing', async () => {
  const { world, api, plans, statuses } = await serve({
    disruptionHours: 0,
    schedule: { mode: 'auto' },
  });
  const lastRound = async () =>
    (await api.send('{ cluster(id: "c") { consolidateSchedule { lastRound } } }'))
      .consolidateSchedule.lastRound;
  await eventually(lastRound).toBe(
    'Berth could do without old, but it waits 600 s more to be sure of old.',
  );
  expect(await plans()).toEqual([]);

  world.skip(600);
  await api.put('c', before);
  await eventually(statuses).toEqual(['AWAITING_CLIENT', 'QUEUED']);
  const [{ actor, steps }] = await plans();
  expect(actor).toBe('schedule');
  await api.report(steps[0].id, 'OUT_OF_CAPACITY');
  expect(await statuses()).toEqual(['FAILED', 'CANCELLED']);
  expect((await api.decisions()).nodes).toHaveLength(1);
  expect((await api.cluster('c')).cooldowns).toMatchObject([{ flavorId: 'small' }]);
});
