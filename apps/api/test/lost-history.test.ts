import { dirname, join } from 'node:path';
import { node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, statusesOf } from './support/client.js';
import { metricsOf } from './support/monitoring.js';
import { startReceiver } from './support/receiver.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const inventory = {
  nodes: [node('a'), node('b')],
  workloads: [workload('1', 'a'), workload('2', 'a')],
};
const headOf = async (api, id) => (await api.heads()).find(({ clusterId }) => clusterId === id);
const lossesOf = async (api, clusterId) =>
  (await api.events({ clusterId, types: ['history.lost'] })).nodes;
const findingsOf = (api, id) =>
  api.send('query ($id: ID) { findings(clusterId: $id) { code severity message } }', { id });

/** Copies the database under the running servers. The function that it returns puts the copy in its place. */
async function backUp({ name, admin, endSessions }) {
  await admin(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await endSessions();
  await admin(`CREATE DATABASE ${name}_backup TEMPLATE ${name}`);
  await admin(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  return async () => {
    await admin(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await admin(`DROP DATABASE ${name} WITH (FORCE)`);
    await admin(`ALTER DATABASE ${name}_backup RENAME TO ${name}`);
  };
}

test('a restore under running replicas is told once, pauses, and repeats no action', async () => {
  const world = await newWorld();
  const receiver = await startReceiver();
  const config = {
    defaultPolicy: { migration: { maxParallel: 1 } },
    webhooks: [{ name: 'ops', ...receiver.config, events: ['finding.opened', 'finding.closed'] }],
  };
  const [api, other] = [await world.serve(config), await world.serve(config)];
  await api.put('c', inventory);
  await api.put('untouched', inventory);
  const plan = await api.execute((await api.evacuate('c', ['a'])).id);
  expect(statusesOf(plan)).toEqual(['AWAITING_CLIENT', 'QUEUED']);
  const kept = await headOf(api, 'c');
  const restore = await backUp(world);

  await api.report(plan.migrations[0].id, 'SUCCEEDED');
  await api.put('new', inventory);
  await api.place('c', [vm('lost')]);
  await other.cluster('c');
  const { sequence, hash } = await headOf(api, 'c');
  await restore();

  // The replica notices under the cluster's lock, before it does anything else.
  expect(await api.cluster('c')).toMatchObject({ paused: true });
  expect(statusesOf(await other.decision(plan.id))).toEqual(['CANCELLED', 'CANCELLED']);
  expect(await refusal(api.place('new', [vm('x')]))).toMatchObject({
    code: 'STALE_SNAPSHOT',
    message: expect.stringMatching(/restore or a failover.*putInventory/),
  });
  await eventually(() => lossesOf(api, 'new')).toMatchObject([{ data: { keptThrough: 0 } }]);
  expect((await refusal(other.place('new', [vm('x')]))).message).toContain('has lost the cluster');
  expect(await api.cluster('untouched')).toMatchObject({ paused: false });

  const summary = expect.stringContaining(`entries ${kept.sequence + 1} to ${sequence}`);
  expect((await findingsOf(other, 'c'))[0]).toEqual({
    code: 'HISTORY_LOST',
    severity: 'CRITICAL',
    message: summary,
  });
  expect(await metricsOf(other)).toMatchObject({
    'berth_history_lost{cluster="c"}': 1,
    'berth_history_lost{cluster="untouched"}': 0,
  });
  expect(world.logLines.join('')).toMatch(/"level":50.*"clusterId":"c".*went back in time/);

  await api.resume();
  expect(await other.cluster('c')).toMatchObject({ paused: false });
  await findingsOf(api, 'c');
  const told = () =>
    receiver.taken().filter(({ data }) => data.code === 'HISTORY_LOST' && data.clusterId === 'c');
  await eventually(told).toMatchObject([{ type: 'finding.opened' }, { type: 'finding.closed' }]);
  expect(await lossesOf(api, 'c')).toMatchObject([
    { summary, data: { seen: { sequence, hash }, keptThrough: kept.sequence } },
  ]);
  await api.put('new', inventory);
  expect(await api.place('new', [vm('x')])).toMatchObject({ outcome: 'DECIDED' });
  expect(await api.verify()).toMatchObject({ intact: true });
});

test('a replica that was stopped notices by its data folder, also once the log has grown past its head', async () => {
  const world = await newWorld();
  const dataDir = join(dirname(await world.write('any', '')), world.name);
  const first = await world.serve({}, { dataDir });
  await first.put('c', inventory);
  const { token } = await first.createToken({ name: 'cmp', role: 'PLACER' });
  const kept = await headOf(first, 'c');
  await first.stop();
  const restore = await backUp(world);

  const second = await world.serve({}, { dataDir });
  await second.place('c', [vm('lost')]);
  await second.revokeToken(token.id);
  const seen = await headOf(second, 'c');
  await second.stop();
  await restore();

  const unaware = await world.serve();
  for (const name of ['x', 'y', 'z']) await unaware.place('c', [vm(name)]);
  expect(await unaware.cluster('c')).toMatchObject({ paused: false });

  const aware = await world.serve({}, { dataDir });
  expect(await lossesOf(aware, 'c')).toMatchObject([
    { data: { seen: { hash: seen.hash }, keptThrough: kept.sequence } },
  ]);
  expect((await lossesOf(aware, 'c'))[0].data.found.sequence).toBeGreaterThan(seen.sequence);
  expect((await lossesOf(aware)).map(({ clusterId }) => clusterId)).toContain(null);
  expect((await findingsOf(unaware, 'c'))[0].message).toContain('revoked in that time works again');

  await aware.resume();
  await aware.stop();
  const later = await world.serve({}, { dataDir });
  expect(await later.cluster('c')).toMatchObject({ paused: false });
  expect(await later.verify()).toMatchObject({ intact: true });
});

test('a maintenance is cancelled, and the node in hand stays cordoned', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', inventory);
  const { id } = await api.send(
    'mutation { maintain(input: { clusterId: "c", nodeIds: ["a"] }) { id } }',
  );
  await api.execute(id);
  await eventually(() => api.actions('c', { status: 'AWAITING_CLIENT' })).not.toEqual([]);
  const restore = await backUp(world);
  await eventually(() => api.cordon('c', 'b').catch(() => null)).not.toBeNull();
  await restore();

  const read = () =>
    api.send('{ cluster(id: "c") { maintenance { status reason } nodes { status } } }');
  await eventually(() => read().catch(() => null)).toEqual({
    maintenance: {
      status: 'CANCELLED',
      reason: expect.stringContaining('a may have been handed over'),
    },
    nodes: [{ status: 'CORDONED' }, { status: 'READY' }],
  });
});
