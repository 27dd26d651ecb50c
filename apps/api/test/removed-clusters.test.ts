import { node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, reservationOf } from './support/client.js';
import { scrapeText } from './support/monitoring.js';
import { startReceiver } from './support/receiver.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const inventory = {
  nodes: [node('a'), node('b'), node('down', { status: 'offline' })],
  workloads: [workload('1', 'a')],
};
const remove = (api, id, cancelWork = false) =>
  api.send(
    'mutation ($id: ID!, $cancelWork: Boolean) { deleteCluster(clusterId: $id, cancelWork: $cancelWork) { id deletedAt } }',
    { id, cancelWork },
  );
const removed = (api) => api.send('{ removedClusters { id deletedAt } }');

async function withReceiver() {
  const receiver = await startReceiver();
  const events = ['finding.opened', 'finding.closed'];
  const told = () =>
    receiver.taken().flatMap(({ type, data }) => (data.code === 'NODE_OFFLINE' ? type : []));
  return { events, told, webhooks: [{ name: 'ops', ...receiver.config, events }] };
}

test('a deleted cluster stops on every replica, keeps its history, and comes back empty', async () => {
  const world = await newWorld();
  const { events, told, webhooks } = await withReceiver();
  const [api, other] = [await world.serve({ webhooks }), await world.serve({ webhooks })];
  await api.put('c', inventory);
  const placed = await other.place('c', [vm('held')], { tenant: 'acme' });
  const use = () => other.send('{ tenants(tenant: "acme") { nodes { total { used } } } }');
  expect((await use()).nodes[0].total).not.toEqual([]);
  await api.execute((await api.evacuate('c', ['a'])).id);
  await api.send('mutation { configureNode(clusterId: "c", nodeId: "b", zone: "z") { id } }');
  await api.pause();
  await api.send('{ findings { code } }');
  expect(await scrapeText(other)).toContain('cluster="c"');

  const { secret } = await api.createToken({ name: 'op', role: 'OPERATOR', clusterIds: ['d'] });
  expect(await refusal(remove(api.as(secret), 'd'))).toMatchObject({ code: 'FORBIDDEN' });
  expect(await refusal(remove(api, 'd'))).toMatchObject({ code: 'NOT_FOUND' });
  expect(await refusal(remove(api, 'c'))).toMatchObject({
    code: 'CONFLICT',
    message: expect.stringContaining('1 active reservation and 1 unfinished action'),
  });
  const deleted = await remove(api, 'c', true);

  expect(await refusal(other.place('c', [vm('x')]))).toMatchObject({
    code: 'NOT_FOUND',
    message: expect.stringContaining('has been deleted'),
  });
  expect(await remove(other, 'c')).toEqual(deleted);
  expect(await other.cluster('c')).toBeNull();
  expect(await other.send('{ clusters { id } }')).toEqual([]);
  expect(await removed(other)).toEqual([deleted]);
  expect((await use()).nodes[0].total.filter(({ used }) => used > 0)).toEqual([]);
  expect(await removed(other.as(secret))).toEqual([]);
  expect(await scrapeText(other)).not.toContain('cluster="c"');
  await eventually(told).toEqual(events);

  expect(await other.reservation(reservationOf(placed).id)).toMatchObject({ status: 'RELEASED' });
  expect(await other.actions('c')).toMatchObject([{ status: 'CANCELLED' }]);
  expect((await other.decisions({ clusterId: 'c' })).nodes).toHaveLength(2);
  expect(await other.replay(placed.id)).toMatchObject({ identical: true });
  expect(await other.verify({ clusterId: 'c' })).toMatchObject({ intact: true });

  await other.put('c', inventory);
  const view = '{ paused nodes { status zone reservedMemoryMiB } }';
  await api.put('fresh', inventory);
  expect(await api.send(`{ cluster(id: "c") ${view} }`)).toEqual(
    await api.send(`{ cluster(id: "fresh") ${view} }`),
  );
  expect(await api.place('c', [vm('held')])).toMatchObject({ outcome: 'DECIDED' });
  expect(await removed(api)).toEqual([]);
  expect(await api.verify()).toMatchObject({ intact: true });
});

test('a cluster in a maintenance can be deleted, with nothing left unfinished', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', { ...inventory, nodes: [node('a'), node('b')] });
  const { id } = await api.send(
    'mutation { maintain(input: { clusterId: "c", nodeIds: ["a"] }) { id } }',
  );
  await api.execute(id);
  await eventually(() => api.actions('c', { status: 'AWAITING_CLIENT' })).not.toEqual([]);
  await remove(api, 'c', true);
  expect(new Set((await api.actions('c')).map(({ status }) => status))).toEqual(
    new Set(['CANCELLED']),
  );
  await api.put('c', inventory);
  await remove(api, 'c');
  expect(await api.verify()).toMatchObject({ intact: true });
});

test('a configured cluster is not deleted, and its findings close when it leaves the configuration', async () => {
  const world = await newWorld();
  const { events, told, webhooks } = await withReceiver();
  const options = { file: await world.write('lab.json', JSON.stringify(inventory)) };
  const api = await world.serve({
    webhooks,
    defaultPolicy: { spareNodes: 1 },
    clusters: [{ id: 'lab', connector: 'inventory', options, policy: { nodeCooldownSeconds: 7 } }],
  });
  expect((await api.send('{ cluster(id: "lab") { policy } }')).policy).toMatchObject({
    spareNodes: 1,
    nodeCooldownSeconds: 7,
    reservations: { ttlSeconds: 600 },
  });
  expect((await refusal(remove(api, 'lab'))).message).toContain('is in the configuration');
  const findings = () => api.send('{ findings(clusterId: "lab") { code } }');
  expect(await findings()).toContainEqual({ code: 'NODE_OFFLINE' });

  await api.reload({ webhooks });
  expect(await removed(api)).toEqual([{ id: 'lab', deletedAt: null }]);
  await eventually(findings).toEqual([]);
  await eventually(told).toEqual(events);
});

test("every replica shows how each one's last reload went, and one that stops is not listed", async () => {
  const world = await newWorld();
  const [api, other] = [await world.serve(), await world.serve()];
  const replicas = (client) =>
    client.send('{ replicas { clusterIds lastReload { succeeded error } } }');

  await api.reload({ clusters: [{ id: 'c', connector: 'inventory' }] });
  await expect(api.reload({ cluster: [] })).rejects.toThrow('not a known key');
  const untouched = { clusterIds: [], lastReload: null };
  expect(await replicas(other)).toEqual([
    {
      clusterIds: ['c'],
      lastReload: {
        succeeded: false,
        error: expect.stringContaining('cluster: is not a known key'),
      },
    },
    untouched,
  ]);
  const { secret } = await api.createToken({ name: 'op', role: 'OPERATOR', clusterIds: ['c'] });
  expect(await refusal(replicas(api.as(secret)))).toMatchObject({ code: 'FORBIDDEN' });
  await api.stop();
  expect(await replicas(other)).toEqual([untouched]);
});
