import { flavor, node, pool, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, reservationOf } from './support/client.js';
import { metricsOf, warningsOf } from './support/monitoring.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const ID = 'a "b"';
const CLUSTER = 'cluster="a \\"b\\""';

const scrape = (api, secret) =>
  fetch(`${api.url}/metrics`, { headers: secret ? { authorization: `Bearer ${secret}` } : {} });

test('the metrics count what was stored, and show each cluster as it is', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const nodes = [node('a', { usedCpuCores: 2 }), node('b', { usedCpuCores: 0 })];
  await api.put(ID, { nodes, workloads: [workload('1', 'a')] });
  for (let retry = 0; retry < 2; retry++) await api.place(ID, [vm('x')], { idempotencyKey: 'k' });
  await api.execute((await api.evacuate(ID, ['a'])).id);
  await api.release(reservationOf(await api.place(ID, [vm('y')])).id, { nodeFault: true });
  await api.place(ID, [vm('huge', { cpuCores: 999 })]);
  await api.preview(ID, [vm('z')]);
  await refusal(api.place('none', [vm('z')]));
  world.skip(100);

  const { secret } = await api.createToken({ name: 'prometheus', role: 'AUDITOR' });
  const response = await scrape(api, secret);
  expect(response.headers.get('content-type')).toContain('version=0.0.4');
  const values = await metricsOf(api);
  expect(values).toMatchObject({
    [`berth_decisions_total{${CLUSTER},kind="PLACE",outcome="DECIDED"}`]: 2,
    [`berth_decisions_total{${CLUSTER},kind="PLACE",outcome="NO_FIT"}`]: 1,
    [`berth_cluster_up{${CLUSTER}}`]: 1,
    [`berth_reservations{${CLUSTER}}`]: 1,
    [`berth_cooldowns{${CLUSTER}}`]: 1,
    [`berth_actions{${CLUSTER},kind="MIGRATION",status="AWAITING_CLIENT"}`]: 1,
    [`berth_actions{${CLUSTER},kind="NODE_ORDER",status="RUNNING"}`]: 0,
    'berth_operation_duration_seconds_count{operation="place",code="OK"}': 4,
    'berth_operation_duration_seconds_count{operation="place",code="NOT_FOUND"}': 1,
  });
  expect(values[`berth_snapshot_age_seconds{${CLUSTER}}`]).toBeGreaterThanOrEqual(100);
  const { imbalance } = await api.send(
    'query ($id: ID!) { cluster(id: $id) { imbalance { cpu } } }',
    { id: ID },
  );
  expect(values[`berth_imbalance{${CLUSTER},resource="cpu"}`]).toBe(imbalance.cpu);
});

test('failed reads and rounds are counted from 0, and a lasting fault of a backend is logged once', async () => {
  const world = await newWorld();
  const save = (inventory) => world.write('inventory.json', JSON.stringify(inventory));
  const file = await save({ nodes: [node('a')] });
  const policy = { rebalance: { schedule: { mode: 'recommend', intervalSeconds: 600 } } };
  const api = await world.serve({
    clusters: [{ id: 'c', connector: 'inventory', options: { file }, pollSeconds: 0.1, policy }],
  });
  const reads = 'berth_backend_read_failures_total{cluster="c"}';
  const rounds = 'berth_round_failures_total{cluster="c",schedule="rebalance"}';
  await eventually(async () => (await api.cluster('c')).rebalanceSchedule.lastRound).toBeTruthy();
  expect(await metricsOf(api)).toMatchObject({ [reads]: 0, [rounds]: 0 });

  await save({ nodes: [node('a', { memoryMiB: -1 })] });
  await eventually(async () => (await metricsOf(api))[reads]).toBeGreaterThan(1);
  world.skip(601);
  await eventually(async () => (await metricsOf(api))[rounds]).toBe(1);
  expect(warningsOf(world, 'A poll failed')).toHaveLength(1);
  expect(warningsOf(world, 'A scheduled round failed')).toMatchObject([
    { clusterId: 'c', section: 'rebalance', problem: expect.stringContaining('the limit is 60 s') },
  ]);
});

test('a round whose strategy fails is a failed round', async () => {
  const world = await newWorld();
  const plugin = `export default { name: 'broken', version: '1.0.0', sdk: '*',
    strategies: [{ name: 'broken', scaleOut() { throw new Error('boom'); } }] };`;
  const api = await world.serve({
    plugins: [await world.write('broken.mjs', plugin)],
    defaultPolicy: { scaleOut: { strategy: 'broken', schedule: { mode: 'recommend' } } },
  });
  await api.put('c', { pools: [pool('p', { flavors: [flavor('f')] })], pending: [vm('x')] });
  await eventually(() => warningsOf(world, 'A scheduled round failed')).toMatchObject([
    { section: 'scaleOut', problem: expect.stringContaining('boom') },
  ]);
});

test('the metrics need a token that sees everything', async () => {
  const api = await (await newWorld()).serve();
  expect((await scrape(api)).status).toBe(401);
  for (const [name, limit] of Object.entries({
    clusters: { clusterIds: ['c'] },
    tenant: { tenant: 'acme' },
  })) {
    const { secret } = await api.createToken({ name, role: 'AUDITOR', ...limit });
    expect((await scrape(api, secret)).status).toBe(403);
  }
});

test('a log line ties a request to its decision', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  const { secret } = await api.createToken({ name: 'cmp', role: 'PLACER' });
  const query =
    'mutation { place(input: { clusterId: "c", workloads: { name: "x", cpuCores: 1, memoryMiB: 1 } }) { id } }';
  for (const [given, used] of [
    ['order-7', /^order-7$/],
    ['a <b>', /^[\da-f-]{36}$/],
  ]) {
    const response = await fetch(`${api.url}/graphql`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${secret}`,
        'content-type': 'application/json',
        'x-request-id': given,
      },
      body: JSON.stringify({ query }),
    });
    const [requestId, { data }] = [response.headers.get('x-request-id'), await response.json()];
    expect(requestId).toMatch(used);
    expect(
      world.logLines.map((line) => JSON.parse(line)).filter((line) => line.requestId === requestId),
    ).toMatchObject([{ actor: 'cmp', operation: 'place', code: 'OK', decisionId: data.place.id }]);
  }
});
