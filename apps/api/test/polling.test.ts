import { node, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

async function polledFile() {
  const world = await newWorld();
  const save = (inventory) => world.write('inventory.json', JSON.stringify(inventory));
  const file = await save({ nodes: [node('a')] });
  const api = await world.serve({
    clusters: [{ id: 'c', connector: 'inventory', options: { file }, pollSeconds: 0.1 }],
  });
  return { world, api, save };
}

test('a polled cluster follows its backend, and cannot be pushed', async () => {
  const { api, save } = await polledFile();
  expect(nodeOf(await api.place('c', [vm('x')]))).toBe('a');
  await save({ nodes: [node('b')] });
  await eventually(async () => nodeOf(await api.preview('c', [vm('x')]))).toBe('b');
  expect(await refusal(api.put('c', {}))).toMatchObject({ code: 'CONFLICT', field: 'clusterId' });
});

test('failing reads keep the last snapshot until it is stale, which is logged and retryable', async () => {
  const { world, api, save } = await polledFile();
  await api.cluster('c');
  await save({ nodes: [node('a', { memoryMiB: -1 })] });
  await eventually(async () => (await api.cluster('c')).error).toContain('nodes[0].memoryMiB');
  expect((await api.place('c', [vm('x')])).outcome).toBe('DECIDED');

  expect(await api.send('{ clusters { stale } }')).toEqual([{ stale: false }]);
  world.skip(61);
  expect(await api.send('{ clusters { stale } }')).toEqual([{ stale: true }]);
  for (const call of [
    api.preview('c', [vm('y')]),
    api.capacity('c', vm('y')),
    api.place('c', [vm('y')]),
  ].map(refusal)) {
    expect(await call).toMatchObject({
      code: 'STALE_SNAPSHOT',
      retryable: true,
      message: expect.stringMatching(/the limit is 60 s.*nodes\[0\]\.memoryMiB/),
    });
  }
  expect(await world.eventTypes()).toEqual(['decision.made', 'snapshot.stale']);

  await save({ nodes: [node('a')] });
  await eventually(async () => (await api.cluster('c')).error).toBeNull();
  expect((await api.place('c', [vm('y')])).outcome).toBe('DECIDED');
});

test('a pushed cluster has no age limit', async () => {
  const world = await newWorld();
  const api = await world.serve({ clusters: [{ id: 'c', connector: 'inventory' }] });
  expect(await api.cluster('c')).toMatchObject({ observedAt: null, nodes: [], imbalance: null });
  expect((await refusal(api.place('c', [vm('x')]))).message).toContain('putInventory');
  await api.put('c', { nodes: [node('a')] });
  world.skip(365 * 86_400);
  expect((await api.place('c', [vm('x')])).outcome).toBe('DECIDED');
});

test('a cluster that has left the configuration keeps its history and takes nothing new', async () => {
  const { world, api } = await polledFile();
  const { id } = await api.place('c', [vm('x')]);
  await api.stop();
  const restarted = await world.serve();
  expect(await restarted.send('{ clusters { id } }')).toEqual([]);
  expect(await restarted.replay(id)).toMatchObject({ identical: true });
  expect((await refusal(restarted.place('c', [vm('y')]))).message).toContain(
    'no longer in the configuration',
  );
});

test('a request waits for the first poll of its own cluster, and of no other', async () => {
  const world = await newWorld();
  const plugin = await world.write(
    'gated.mjs',
    `export default { name: 'gated', version: '1', sdk: '*', connectors: [{ name: 'gated', connect: () => ({
      read: () => new Promise((resolve) => { globalThis.finishRead = resolve; }) }) }] };`,
  );
  const api = await world.serve({
    plugins: [plugin],
    clusters: [{ id: 'slow', connector: 'gated' }],
  });
  const waiting = api.place('slow', [vm('x')]);
  await api.put('c', { nodes: [node('a')] });
  expect((await api.place('c', [vm('x')])).outcome).toBe('DECIDED');

  Reflect.get(globalThis, 'finishRead')({ inventory: { nodes: [node('late')] } });
  expect(nodeOf(await waiting)).toBe('late');
});
