import { expect, test } from 'vitest';
import { GiB, guest, node } from '../../../packages/engine/test/support/builders.js';
import { refusal } from './support/client.js';
import { tokenFor } from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const search = (client, text, first?) =>
  client.send(
    `query ($text: String!, $first: Int) { search(text: $text, first: $first) {
      clusterIds nodeCount nodes { clusterId name } workloadCount workloads { clusterId name nodeName }
    } }`,
    { text, first },
  );

test('a search finds by part of a name or an id, and keeps to the token', async () => {
  const api = await (await newWorld()).serve();
  const nodes = [node('n1', { name: 'Web-Host' })];
  await api.put('east', { nodes, workloads: [guest('1', 'n1', { name: 'web-10', tenant: 't' })] });
  await api.put('web', { nodes: [node('b')], workloads: [guest('2', 'b', { name: 'WEB-1' })] });

  expect(await search(api, ' wEb ')).toMatchObject({
    clusterIds: ['web'],
    nodes: [{ clusterId: 'east', name: 'Web-Host' }],
    workloads: [{ name: 'web-10', nodeName: 'Web-Host' }, { name: 'WEB-1' }],
  });
  expect(await search(api, 'web-1', 1)).toMatchObject({
    workloadCount: 2,
    workloads: [{ name: 'WEB-1' }],
  });
  expect(await refusal(search(api, ' '))).toMatchObject({ code: 'BAD_USER_INPUT' });

  const ours = { clusterIds: [], workloadCount: 1, workloads: [{ name: 'web-10' }] };
  const limited = api.as(await tokenFor(api, { clusterIds: ['east'] }));
  const tenant = api.as(await tokenFor(api, { tenant: 't' }));
  expect(await search(limited, 'web')).toMatchObject({ ...ours, nodeCount: 1 });
  expect(await search(tenant, 'web')).toMatchObject({ ...ours, nodeCount: 0, nodes: [] });
});

test('each span of the load history keeps the peaks of its steps, until they leave it', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const history = (span) =>
    api.send(`{ loadHistory(clusterId: "c", span: ${span}) { memory nodeMemory } }`);
  const measure = async (usedGiB) => {
    const nodes = [usedGiB, 0].map((used, at) =>
      node(`n${at}`, { memoryMiB: 64 * GiB, usedMemoryMiB: used * GiB }),
    );
    await api.put('c', { nodes: [...nodes, node('down', { status: 'offline' })] });
    return history('DAY');
  };
  const [half, quarter] = [0.5, 0.25].map((share) => ({ memory: share / 2, nodeMemory: share }));

  // The next steps all fall well within one step of each span.
  world.skip(86_400 - ((Date.now() / 1000) % 86_400) + 1);
  await measure(32);
  expect(await measure(16)).toEqual([half]);
  world.skip(600);
  expect(await history('DAY')).toEqual([half]);
  expect(await measure(16)).toEqual([half, quarter]);
  expect(await history('WEEK')).toEqual([half]);
  world.skip(2 * 86_400);
  expect(await measure(16)).toEqual([quarter]);
  expect(await history('QUARTER')).toEqual([half, quarter]);

  await api.send('mutation { deleteCluster(clusterId: "c") { id } }');
  await measure(16);
  expect(await history('QUARTER')).toEqual([quarter]);
});
