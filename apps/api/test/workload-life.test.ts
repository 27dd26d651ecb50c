import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal, reservationOf, statusesOf } from './support/client.js';
import {
  configureNode,
  create,
  expectIntactHistory,
  forget,
  ledgerOf,
} from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const nodes = [node('a', { memoryMiB: 16 * GiB }), node('b')];
const showing = (...workloads) => ({ nodes, workloads });
const resized = (gib, fields = {}) =>
  vm('web', { existingId: '100', memoryMiB: gib * GiB, ...fields });
const heldGiB = async (api) =>
  (await api.cluster('c')).nodes.map((one) => one.reservedMemoryMiB / GiB);

test('a resize outlives a restart, settles on its size, and replays as it was', async () => {
  const world = await newWorld();
  const first = await world.serve();
  await first.put('c', showing(workload('100', 'a')));
  const refused = await first.place('c', [resized(17)]);
  const grown = await first.place('c', [resized(12)], { idempotencyKey: 'grow' });
  expect([refused.outcome, nodeOf(grown)]).toEqual(['NO_FIT', 'a']);
  await first.stop();

  const api = await world.serve();
  expect((await api.place('c', [resized(12)], { idempotencyKey: 'grow' })).id).toBe(grown.id);
  expect(await heldGiB(api)).toEqual([8, 0]);
  const { id } = reservationOf(grown);
  world.skip(601);
  expect(await heldGiB(api)).toEqual([0, 0]);
  expect(await api.confirm(id, '100')).toMatchObject({ status: 'CONFIRMED', overbooked: false });
  for (const [gib, status] of [
    [4, 'CONFIRMED'],
    [4, 'CONFIRMED'],
    [12, 'CONFIRMED'],
    [12, 'SETTLED'],
  ]) {
    await api.put('c', showing(workload('100', 'a', { memoryMiB: gib * GiB })));
    expect((await api.reservation(id)).status).toBe(status);
    world.skip(300);
  }

  const moved = await api.place('c', [resized(20, { allowMove: true })]);
  expect(await heldGiB(api)).toEqual([0, 20]);
  const stored = `{ decision(id: "${moved.id}") { ... on PlaceDecision { placements { nodeId fromNodeId } } } }`;
  expect((await api.send(stored)).placements).toEqual([{ nodeId: 'b', fromNodeId: 'a' }]);

  const verdicts = [];
  for (const decision of [refused, grown, moved]) {
    expect(await api.replay(decision.id)).toMatchObject({
      identical: true,
      decision: { summary: decision.summary },
    });
    for (const nodeId of ['a', 'b'])
      verdicts.push((await api.whyNot(decision.id, nodeId)).verdicts[0].code);
  }
  expect(verdicts).toEqual([
    'INSUFFICIENT_MEMORY',
    'NOT_ITS_NODE',
    'CHOSEN',
    'NOT_ITS_NODE',
    'INSUFFICIENT_MEMORY',
    'CHOSEN',
  ]);
  await expectIntactHistory(api);
});

test('every strategy lets a workload shrink on a node that is overfull and cordoned', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', {
    nodes: [node('a', { memoryMiB: 16 * GiB })],
    workloads: [workload('100', 'a', { cpuCores: 20, memoryMiB: 20 * GiB })],
  });
  await api.cordon('c', 'a');
  for (const name of ['weighted-score', 'topsis', 'bruteforce']) {
    const { summary } = await api.preview('c', [resized(8)], { strategy: { name } });
    expect(summary).toBe('"web" fits on a, where it is.');
  }
});

test.each([
  ['is forgotten', (api) => forget(api, '100')],
  ['leaves the snapshots', (api) => api.put('c', showing())],
  ['is replaced unseen', () => {}],
])('when a workload %s, the next with its id has a story of its own', async (_, end) => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', showing());
  await create(api, vm('old'), '100', { tenant: 'first' });
  for (const seconds of [300, 0]) {
    await api.put('c', showing(workload('100', 'a', { name: 'old' })));
    world.skip(seconds);
  }
  const next = await api.place('c', [vm('new')], { tenant: 'second' });
  await api.place('c', [resized(8, { name: 'old' })]);
  await end(api);
  await api.confirm(reservationOf(next).id, '100');

  expect(await ledgerOf(api)).toMatchObject([
    { workload: 'new', workloadId: '100', tenant: 'second' },
  ]);
  const storyOf = async (name) =>
    (await api.events({ workload: name })).nodes.map(({ type }) => type);
  expect(await storyOf('100')).toEqual(['decision.made', 'reservation.confirmed']);
  expect((await api.decisions({ workload: '100' })).nodes.map(({ id }) => id)).toEqual([next.id]);
  expect((await storyOf('old')).at(-1)).toBe('workload.forgotten');

  // A late retry of the deletion names the old workload.
  expect(await forget(api, '100', { name: 'old' })).toBe(false);
  expect([await forget(api, '100', { name: 'new' }), await forget(api, '100')]).toEqual([
    true,
    false,
  ]);
  expect(await heldGiB(api)).toEqual([0, 0]);
  await expectIntactHistory(api);
});

test('settings on nodes are audited, outlive pushes and restarts, and bind plans', async () => {
  const world = await newWorld();
  const config = (labels) => ({
    clusters: [{ id: 'c', connector: 'inventory', policy: { nodes: [{ id: 'a', labels }] } }],
  });
  const tolerations = [{ key: 'dedicated', value: 'acme' }];
  const inventory = showing(workload('1', 'a'), workload('2', 'a', { tolerations }));
  const first = await world.serve(config({ rack: '1' }));
  await first.put('c', inventory);
  const earlier = await first.evacuate('c', ['a']);
  expect(earlier.migrations).toHaveLength(2);
  const settings = { labels: { owner: 'acme' }, taints: tolerations, zone: 'z2' };
  await configureNode(first, 'b', settings);
  await configureNode(first, 'b', settings);
  expect(await refusal(configureNode(first, 'x', settings))).toMatchObject({ code: 'NOT_FOUND' });
  const badEffect = { taints: [{ key: 'k', effect: 'Never' }] };
  expect(await refusal(configureNode(first, 'b', badEffect))).toMatchObject({
    field: 'taints[0].effect',
  });
  await first.stop();

  const api = await world.serve(config({ rack: '2' }));
  await api.put('c', inventory);
  expect(
    (await api.send('{ cluster(id: "c") { nodes { labels zone taints { key value effect } } } }'))
      .nodes,
  ).toEqual([
    { labels: { rack: '2' }, zone: null, taints: [] },
    {
      labels: { owner: 'acme' },
      zone: 'z2',
      taints: [{ ...tolerations[0], effect: 'NoSchedule' }],
    },
  ]);
  expect((await api.replay(earlier.id)).identical).toBe(true);
  for (const plan of [await api.rebalance('c'), await api.evacuate('c', ['a'])])
    expect(plan.migrations.map(({ workloadId }) => workloadId)).toEqual(['2']);
  const stale = await api.execute(earlier.id);
  expect(statusesOf(stale)).toEqual(['CANCELLED', expect.stringMatching(/QUEUED|AWAITING_CLIENT/)]);
  expect(stale.migrations[0].history.at(-1).reason).toMatch('untolerated taint');

  const { nodes: events } = await api.events({ clusterId: 'c' });
  expect(events.filter(({ type }) => type === 'settings.declared')).toHaveLength(2);
  expect(events.filter(({ type }) => type === 'node.configured')).toMatchObject([
    { actor: 'admin', summary: expect.stringMatching(/owner=acme.*dedicated=acme:NoSchedule.*z2/) },
  ]);
  await expectIntactHistory(api);
});

test('a ceiling that cannot be applied to a thin storage gives a warning', async () => {
  const api = await (await newWorld()).serve({ defaultPolicy: { overcommit: { storage: 2 } } });
  const storages = [
    { id: 'known', totalGiB: 100, thin: true, allocatedGiB: 10 },
    { id: 'thick', totalGiB: 100 },
    { id: 'unknown', totalGiB: 100, thin: true, allocatedGiB: null },
  ];
  await api.put('c', { nodes, storages });
  expect(await api.send('{ clusters { warnings } }')).toEqual([
    { warnings: [expect.stringContaining('does not apply to unknown,')] },
  ]);
});
