import { GiB, node, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { sha256 } from '../src/platform/hash.js';
import { refusal } from './support/client.js';
import { expectIntactHistory, placeAnywhere, putLabelled, tokenFor } from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const EU = { region: 'eu' };
const withFree = (gib, more = {}) => ({
  nodes: [node('a', { usedMemoryMiB: (64 - gib) * GiB })],
  ...more,
});
const verdictsOf = ({ otherClusters }) =>
  Object.fromEntries(otherClusters.map(({ clusterId, code }) => [clusterId, code]));
const times = (count, call) => Promise.all(Array.from({ length: count }, (_, at) => call(at)));

async function putAll(api, freeGiBById) {
  for (const [id, gib] of Object.entries(freeGiBById))
    await putLabelled(api, id, EU, withFree(gib));
}

test('the best matching cluster wins, and each other is told why it lost', async () => {
  const world = await newWorld();
  const configured = (id) => ({
    id,
    connector: 'inventory',
    labels: EU,
    maxSnapshotAgeSeconds: 60,
  });
  const api = await world.serve({ clusters: [configured('stale'), configured('silent')] });
  await api.put('stale', withFree(64));
  world.skip(61);
  await putAll(api, { full: 2, good: 40, twin: 40, worse: 20 });
  await putLabelled(api, 'away', { region: 'us' }, withFree(64));

  const decision = await placeAnywhere(api, EU, [vm('x')]);
  expect(decision.clusterId).toBe('good');
  expect(verdictsOf(decision)).toEqual({
    full: 'NO_FIT',
    silent: 'STALE_SNAPSHOT',
    stale: 'STALE_SNAPSHOT',
    twin: 'TIE',
    worse: 'LOWER_SCORE',
  });
  expect((await api.replay(decision.id)).identical).toBe(true);
  expect((await api.decisions()).nodes).toHaveLength(1);

  const relative = await placeAnywhere(api, EU, [vm('y')], { strategy: { name: 'topsis' } });
  expect([relative.clusterId, verdictsOf(relative).good]).toEqual(['twin', 'LESS_ROOM']);
  expect((await placeAnywhere(api, {}, [vm('z')])).clusterId).toBe('away');
  expect((await placeAnywhere(api, EU, [vm('big', { memoryMiB: 50 * GiB })])).outcome).toBe(
    'NO_FIT',
  );
  await expectIntactHistory(api);
});

test('with only stale clusters it is worth retrying, and a retry of a booking is answered', async () => {
  const world = await newWorld();
  const api = await world.serve({
    clusters: [{ id: 'c', connector: 'inventory', labels: EU, maxSnapshotAgeSeconds: 60 }],
  });
  await api.put('c', withFree(64));
  const ask = (idempotencyKey) => placeAnywhere(api, EU, [vm('x')], { idempotencyKey });
  const { id } = await ask('first');
  world.skip(61);
  expect(await refusal(ask('second'))).toMatchObject({ code: 'STALE_SNAPSHOT', retryable: true });
  expect((await ask('first')).id).toBe(id);

  for (const [selector, fields, more, code] of [
    [{ region: 'moon' }, {}, {}, 'NOT_FOUND'],
    [EU, {}, { clusterId: 'c' }, 'BAD_USER_INPUT'],
    [EU, { existingId: '1' }, {}, 'BAD_USER_INPUT'],
  ]) {
    const error = await refusal(placeAnywhere(api, selector, [vm('x', fields)], more));
    expect(error).toMatchObject({ code, field: 'clusterSelector' });
  }
});

test('templates match by name, and pushed labels stay until others are pushed', async () => {
  const api = await (await newWorld()).serve();
  await putLabelled(api, 'one', EU, withFree(60, { templates: [{ id: '900', name: 'alpine' }] }));
  const two = withFree(20, { templates: [{ id: '901', name: 'debian' }] });
  await putLabelled(api, 'two', EU, two);
  await putLabelled(api, 'two', EU, two);
  expect((await api.put('two', two)).labels).toEqual(EU);

  const place = (template) => placeAnywhere(api, EU, [vm('x', { template })]);
  expect(await place('debian')).toMatchObject({
    clusterId: 'two',
    placements: [{ templateId: '901' }],
  });
  const byId = await place('900');
  expect([byId.outcome, (await api.replay(byId.id)).identical]).toEqual(['NO_FIT', true]);

  expect((await putLabelled(api, 'two', {}, two)).labels).toEqual({});
  expect((await place('debian')).outcome).toBe('NO_FIT');
  const { nodes } = await api.events({ clusterId: 'two' });
  expect(
    nodes.filter(({ type }) => type === 'cluster.labelled').map(({ data }) => data.labels),
  ).toEqual([EU, {}]);
});

test('on two replicas, retries of a key book one cluster, and rivals share the last room', async () => {
  const world = await newWorld();
  const replicas = [await world.serve(), await world.serve()];
  const [api] = replicas;
  await putAll(api, { one: 16, two: 16, three: 16 });
  const ask = (at, name, more = {}) => placeAnywhere(replicas[at % 2], EU, [vm(name)], more);

  for (const key of ['k1', 'k2', 'k3']) {
    const retries = await times(8, (at) => ask(at, key, { idempotencyKey: key }));
    expect(new Set(retries.map(({ id }) => id)).size).toBe(1);
  }
  expect((await refusal(ask(0, 'other', { idempotencyKey: 'k1' }))).code).toBe(
    'IDEMPOTENCY_CONFLICT',
  );

  const rivals = await times(16, (at) => ask(at, `rival-${at}`));
  expect(rivals.filter(({ outcome }) => outcome === 'DECIDED')).toHaveLength(9);
  for (const id of ['one', 'two', 'three'])
    expect((await api.cluster(id)).nodes[0].reservedMemoryMiB).toBe(16 * GiB);
  await expectIntactHistory(api);
});

test('a token for some clusters neither uses nor hears of the others', async () => {
  const api = await (await newWorld()).serve();
  await putAll(api, { hidden: 40, own: 20 });
  const limited = api.as(await tokenFor(api, { clusterIds: ['own'] }));
  expect(await placeAnywhere(limited, EU, [vm('x')])).toMatchObject({
    clusterId: 'own',
    otherClusters: [],
  });

  const more = { idempotencyKey: 'k' };
  expect((await placeAnywhere(api, EU, [vm('y')], more)).clusterId).toBe('hidden');
  expect((await placeAnywhere(limited, EU, [vm('y')], more)).clusterId).toBe('own');

  await putAll(api, { hidden: 1 });
  const { id } = await placeAnywhere(api, EU, [vm('z')]);
  const others = '{ ... on PlaceDecision { otherClusters { clusterId } } }';
  const readAll = async (client) =>
    [
      await client.send(`{ decision(id: "${id}") ${others} }`),
      await client.send(`{ replay(decisionId: "${id}") { decision ${others} } }`),
      await client.events({ clusterId: 'own' }),
      await (await client.export({ clusterId: 'own' })).text(),
    ].map((read) => JSON.stringify(read).includes('hidden'));
  expect(await readAll(api)).toEqual([true, true, true, true]);
  expect(await readAll(limited)).toEqual([false, false, false, false]);
});

test("a limited token's export verifies, and the verdicts beside it are checked too", async () => {
  const world = await newWorld();
  const api = await world.serve();
  await putAll(api, { hidden: 8, near: 8, own: 20 });
  const limited = api.as(await tokenFor(api, { clusterIds: ['near', 'own'] }));
  await placeAnywhere(api, EU, [vm('x')]);
  const exportOf = async (client) =>
    (await (await client.export({ clusterId: 'own' })).text())
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));

  const lines = await exportOf(limited);
  let head = '';
  for (const { clusterId, sequence, at, type, actor, data } of lines)
    head = sha256([head, clusterId, sequence, at, type, actor, JSON.stringify(data)].join('\n'));
  expect(head).toBe((await limited.heads()).at(-1).hash);
  expect(lines.at(-1).otherClusters).toEqual({
    verdicts: [expect.objectContaining({ clusterId: 'near' })],
  });
  const { data, otherClusters } = (await exportOf(api)).at(-1);
  expect(sha256(JSON.stringify(otherClusters))).toBe(data.otherClustersHash);

  await expectIntactHistory(api);
  await world.sql(
    "UPDATE decisions SET other_clusters = replace(other_clusters, 'hidden', 'other')",
  );
  expect((await api.verify({ clusterId: 'own' })).logs[0].problems).toMatchObject([
    { code: 'ROW_ALTERED' },
  ]);

  // An entry as 0.1.0 wrote it, with the verdicts inside.
  await world.sql(`SET session_replication_role = replica;
    UPDATE log_entries e SET payload = (payload::jsonb || jsonb_build_object('otherClusters', other_clusters::jsonb -> 'verdicts'))::json
    FROM decisions d WHERE d.id = e.id;
    UPDATE decisions SET other_clusters = NULL`);
  expect((await exportOf(limited)).at(-1)).toMatchObject({
    redacted: true,
    data: { otherClusters: [{ clusterId: 'near' }] },
  });
});

const member = (name, gib = 4) =>
  vm(name, { memoryMiB: gib * GiB, affinity: [{ group: 'app', mode: 'TOGETHER' }] });

test("a TOGETHER group keeps its tenant's workloads in its cluster", async () => {
  const api = await (await newWorld()).serve();
  await putAll(api, { large: 64, small: 8 });
  await api.place('small', [member('db')], { tenant: 't' });
  const joined = await placeAnywhere(api, EU, [member('web')], { tenant: 't' });
  expect([joined.clusterId, verdictsOf(joined)]).toEqual(['small', { large: 'GROUP_ELSEWHERE' }]);
  expect((await placeAnywhere(api, EU, [member('more')], { tenant: 't' })).outcome).toBe('NO_FIT');
  expect((await placeAnywhere(api, EU, [member('web')], { tenant: 'other' })).clusterId).toBe(
    'large',
  );
});

test('the first members of a group, placed at once, are not spread over clusters', async () => {
  const api = await (await newWorld()).serve();
  await putAll(api, { one: 8, two: 8 });
  const decisions = await times(6, (at) => placeAnywhere(api, EU, [member(`m${at}`)]));
  const booked = decisions.filter(({ outcome }) => outcome === 'DECIDED');
  expect(booked.map(({ clusterId }) => clusterId)).toEqual(['one', 'one']);
});

test('nor are they when each would prefer another cluster, on another replica', async () => {
  const world = await newWorld();
  const replicas = [await world.serve(), await world.serve()];
  const [api] = replicas;
  // The emptiest by share has no room for a large member.
  await putLabelled(api, 'small', EU, { nodes: [node('a', { memoryMiB: 8 * GiB })] });
  await putLabelled(api, 'large', EU, withFree(60));
  for (const tenant of ['t1', 't2', 't3', 't4']) {
    const pair = await times(2, (at) =>
      placeAnywhere(replicas[at], EU, [member(`m${at}`, at === 0 ? 0.01 : 9)], { tenant }),
    );
    const booked = pair.filter(({ outcome }) => outcome === 'DECIDED');
    expect(new Set(booked.map(({ clusterId }) => clusterId)).size).toBe(1);
  }
});
