import { node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal } from './support/client.js';
import { expectIntactHistory, forget, tokenFor } from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const nodes = [node('a', { name: 'alpha' }), node('b')];

const list = (client, variables = {}) =>
  client.send(
    `query ($filter: WorkloadFilter, $first: Int, $after: String) {
      workloads(clusterId: "c", filter: $filter, first: $first, after: $after) {
        nodes { id nodeName rules { source description } keptBy { code message } }
        pageInfo { hasNextPage endCursor } totalCount } }`,
    variables,
  );
const idsOf = (items) => items.map(({ id }) => id);

const setRules = (client, workloadIds, rules) =>
  client.send(
    `mutation ($workloadIds: [ID!]!, $pinned: Boolean, $affinity: [AffinityInput!], $allowedNodeIds: [ID!]) {
      setWorkloadRules(clusterId: "c", workloadIds: $workloadIds, pinned: $pinned, affinity: $affinity, allowedNodeIds: $allowedNodeIds) {
        warnings cancelledActionIds } }`,
    { workloadIds, ...rules },
  );

test('workloads are filtered, and every list is paged', async () => {
  const api = await (await newWorld()).serve();
  const all = [1, 2, 3, 4, 5].map((at) =>
    workload(`10${at}`, at < 5 ? 'a' : 'b', { name: `Web-${at}`, tenant: at % 2 ? 't' : 'u' }),
  );
  await api.put('c', { nodes, workloads: [...all, workload('0', 'a', { state: 'finished' })] });
  const found = async (filter) => idsOf((await list(api, { filter })).nodes);
  expect(await found({ nodeId: 'alpha', tenant: 't' })).toEqual(['101', '103']);
  expect([await found({ search: 'wEB-2' }), await found({ search: '05' })]).toEqual([
    ['102'],
    ['105'],
  ]);

  const first = await list(api, { first: 2 });
  expect(first).toMatchObject({ totalCount: 5, pageInfo: { hasNextPage: true } });
  await api.put('c', { nodes, workloads: all.slice(2) });
  const second = await list(api, { first: 3, after: first.pageInfo.endCursor });
  expect([idsOf(second.nodes), second.pageInfo.hasNextPage]).toEqual([
    ['103', '104', '105'],
    false,
  ]);
  for (const bad of [{ after: '102' }, { first: 1001 }, { first: -1 }])
    expect(await refusal(list(api, bad))).toMatchObject({ field: Object.keys(bad)[0] });

  expect(await api.send('{ cluster(id: "c") { nodes(first: 5, after: "a") { id } } }')).toEqual({
    nodes: [{ id: 'b' }],
  });

  /** Reads one item at a time, to the end. */
  async function oneByOne(field, type, cursor) {
    const query = `query ($after: ${type}) { ${field}(clusterId: "c", first: 1, after: $after) { id: ${cursor} } }`;
    const ids = [];
    for (let page; (page = await api.send(query, { after: ids.at(-1) })).length > 0;)
      ids.push(...idsOf(page));
    return ids;
  }
  for (const name of ['x', 'x', 'w']) await api.place('c', [vm(name)]);
  const ledger = idsOf(await api.send('{ ledger(clusterId: "c") { id: cursor } }'));
  expect([ledger.length, await oneByOne('ledger', 'String', 'cursor')]).toEqual([3, ledger]);
  for (const _ of [1, 2]) await api.evacuate('c', ['a']);
  const actions = idsOf(await api.actions('c'));
  expect([actions.length, await oneByOne('actions', 'ID', 'id')]).toEqual([4, actions]);
});

test('rules outlive a restart, replay as they were, and are in the story of their workload', async () => {
  const world = await newWorld();
  const first = await world.serve();
  const workloads = ['1', '2'].map((at) => workload(`10${at}`, 'a', { name: `db-${at}` }));
  await first.put('c', { nodes, workloads });
  const affinity = [{ group: 'db', mode: 'APART' }];
  const before = await first.rebalance('c', { threshold: 1 });
  const { warnings } = await setRules(first, ['db-1', '102'], { affinity });
  expect(warnings).toEqual([
    expect.stringMatching(/of db-1, db-2 is broken now: .* a member of "db"/),
  ]);
  await setRules(first, ['db-1', '102'], { affinity });
  await first.stop();

  const api = await world.serve();
  const placed = await api.place('c', [vm('db-3', { affinity })], { reserve: false });
  const plan = await api.rebalance('c', { threshold: 1 });
  expect([nodeOf(placed), plan.migrations]).toMatchObject(['b', [{ workloadId: '101' }]]);
  await api.execute(plan.id);
  expect(await setRules(api, ['db-1'], { allowedNodeIds: ['alpha'] })).toMatchObject({
    cancelledActionIds: idsOf(plan.migrations),
  });
  const next = await api.evacuate('c', ['a']);
  expect((await api.whyNot(next.id, 'b', { workload: '101' })).verdicts[0].rules).toContainEqual({
    code: 'NODE_NOT_ALLOWED',
    message: 'b is not among the nodes that db-1 may be on (alpha).',
  });

  await api.put('c', { nodes, workloads: workloads.slice(1) });
  await api.put('c', { nodes, workloads });
  await forget(api, '101');
  const story = await api.events({ workload: 'db-1', types: ['rules'] });
  expect(story.nodes.map(({ summary }) => summary)).toEqual([
    'The rules of db-1 (101), db-2 (102) were set to: apart in "db".',
    'The rules of db-1 (101) were set to: only on alpha; apart in "db".',
    'The rules of db-1 (101) are kept for a day, although no snapshot shows the workload.',
    'The rules of db-1 (101) still apply, after an absence or a rename.',
    'The rules of db-1 (101) were dropped: Its workload was deleted.',
  ]);
  for (const { id } of [before, placed, plan, next])
    expect((await api.replay(id)).identical).toBe(true);
  await expectIntactHistory(api);
});

test("a tenant lists its own, is told of no partner, and cannot lift an operator's rule", async () => {
  const api = await (await newWorld()).serve();
  const affinity = [{ group: 'with-rival', mode: 'together', tenant: null }];
  const workloads = [
    workload('1', 'a', { tenant: 'own', affinity }),
    workload('2', 'a', { name: 'rival-db', tenant: 'rival', pinned: true, affinity }),
  ];
  await api.put('c', { nodes, workloads });
  await setRules(api, ['1'], { allowedNodeIds: ['a', 'b'] });
  const own = api.as(await tokenFor(api, { tenant: 'own' }));
  await forget(own, '1');
  const page = await list(own);
  expect(page).toMatchObject({
    totalCount: 1,
    nodes: [{ id: '1', rules: [{ source: 'OPERATOR' }], keptBy: { code: 'PARTNER_STAYS' } }],
  });
  expect(JSON.stringify(page)).not.toMatch(/rival|pinned/);
  expect((await list(api)).nodes[0].keptBy.message).toMatch(/must stay with .*, which is pinned/);
  expect((await list(own, { filter: { search: 'rival' } })).totalCount).toBe(0);
});
