import { hostname } from 'node:os';
import { node, workload } from '@berth/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { spawnServer } from './support/process.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const INVENTORY = {
  nodes: [
    node('own', { labels: { node_name: `${hostname().toUpperCase()}.internal` } }),
    node('by-name', { labels: { node_name: 'far' } }),
    node('by-address', { labels: { node_name: 'client-7', address: '192.0.2.7' } }),
    node('by-workload'),
    node('other', { labels: { node_name: 'farther', address: '127.0.0.1' } }),
  ],
  workloads: [workload('allocation', 'by-workload')],
};

test('the node of every replica is protected, whichever replica polls', async () => {
  const world = await newWorld();
  const file = await world.write('hosts.json', JSON.stringify(INVENTORY));
  const cluster = { id: 'c', connector: 'inventory', options: { file }, pollSeconds: 0.3 };
  const poller = await world.serve({ clusters: [cluster] });
  async function protectedIds() {
    const { rejections } = await poller.scaleIn('c', { count: 5, requireFit: false });
    return rejections.find(({ code }) => code === 'PROTECTED').exampleIds.toSorted();
  }
  expect(await protectedIds()).toEqual(['own']);

  vi.stubEnv('NOMAD_ALLOC_ID', 'allocation');
  onTestFinished(() => void vi.unstubAllEnvs());
  const second = await spawnServer(world, { clusters: [cluster] });
  vi.unstubAllEnvs();
  await second.kill();
  await eventually(protectedIds).toEqual(['by-workload', 'own']);

  // These tests have one machine, so the row of a replica on another is written for it.
  await world.sql("UPDATE replica_hosts SET seen_at = now() - interval '11 minutes'");
  await world.sql('INSERT INTO replica_hosts VALUES (gen_random_uuid(), $1, now())', [
    JSON.stringify({ name: 'far.example.com', addresses: ['192.0.2.7'] }),
  ]);
  await eventually(protectedIds).toEqual(['by-address', 'by-name', 'own']);
});
