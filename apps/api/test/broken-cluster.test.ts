import { parseInventory } from '@berth/sdk';
import { node } from '@berth/testkit';
import { expect, test } from 'vitest';
import { encodeSnapshot } from '../src/store/snapshot-codec.js';
import { saveSnapshot } from '../src/store/repositories/snapshots.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const CLUSTERS = `{ clusters {
  id error stale paused nodes { id } rebalanceSchedule { mode }
  imbalance { blended cpu memory perResource }
  pools { minNodes maxNodes size flavors { maxWorkloads maxNodes size } }
} }`;
const lopsided = { nodes: [node('a', { usedCpuCores: 1, usedMemoryMiB: 1024 }), node('b')] };
const HEALTHY = { id: 'good', error: null, imbalance: { blended: 1 } };

async function twoClusters() {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('bad', lopsided);
  await api.put('good', lopsided);
  return { world, api };
}

test('a node of an absurd size is refused, and one that is already stored breaks no query', async () => {
  const { world, api } = await twoClusters();
  const tiny = { cpuCores: 5e-324, memoryMiB: 5e-324 };
  await expect(api.put('bad', { nodes: [node('a', tiny)] })).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    field: 'inventory.nodes[0].cpuCores',
  });

  const snapshot = parseInventory(lopsided);
  Object.assign(snapshot.nodes[0], tiny);
  const stored = await encodeSnapshot(snapshot);
  await saveSnapshot(world.sql, 'bad', stored);
  await world.sql("UPDATE clusters SET snapshot_hash = $1 WHERE id = 'bad'", [stored.hash]);

  const allOnOneNode = { blended: 1, cpu: 1, memory: 1, perResource: 1 };
  expect(await api.send(CLUSTERS)).toMatchObject([{ id: 'bad', imbalance: allOnOneNode }, HEALTHY]);
});

test("counts beyond GraphQL's Int are shown as the largest one", async () => {
  const { api } = await twoClusters();
  const [huge, most] = [9_999_999_999, 2 ** 31 - 1];
  const counts = { maxWorkloads: huge, maxNodes: huge, targetNodes: huge };
  const flavors = [{ id: 'f', cpuCores: 1, memoryMiB: 1, ...counts }];
  await api.put('bad', { pools: [{ id: 'p', minNodes: huge, maxNodes: huge, flavors }] });

  const limits = { maxNodes: most, size: most };
  expect(await api.send(CLUSTERS)).toMatchObject([
    { pools: [{ minNodes: most, ...limits, flavors: [{ maxWorkloads: most, ...limits }] }] },
    HEALTHY,
  ]);
});

test('a cluster whose state cannot be loaded is listed with an error, beside the others', async () => {
  const { world, api } = await twoClusters();
  await api.stop();
  await world.sql("UPDATE clusters SET snapshot_hash = 'lost' WHERE id = 'bad'");

  const error = expect.stringContaining('Its state could not be loaded');
  expect(await (await world.serve()).send(CLUSTERS)).toMatchObject([
    { id: 'bad', stale: true, error, nodes: [], imbalance: null },
    HEALTHY,
  ]);
  expect(world.logLines.join('')).toMatch(/"clusterId":"bad".*missing from the database/);
});
