import { GiB, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { statusesOf } from './support/client.js';
import { placeAnywhere } from './support/platform.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

/** Its calls wait for longer than a test lasts. */
async function backendWith(guestCount, policy = {}) {
  const guests = Array.from({ length: guestCount }, (_, i) => ({
    vmid: 100 + i,
    name: `vm-${i}`,
    node: 'a',
    cpuCores: 1,
    memoryMiB: GiB,
  }));
  const backend = { ...clusterOf([host('a'), host('b')], guests), migrationMs: 50 };
  const { proxmox, config } = await proxmoxBackend(backend, policy);
  const [cluster] = config.clusters;
  const options = { ...cluster.options, timeoutSeconds: 120 };
  return { proxmox, as: (id) => ({ ...cluster, id, options, labels: { region: 'eu' } }) };
}

test('more backends hang from the start than there are connections, and another cluster works', async () => {
  const [world, dead, sound] = [await newWorld(), await backendWith(1), await backendWith(1)];
  dead.proxmox.faults.push({ connection: 'hang' });
  const deadIds = Array.from({ length: 20 }, (_, i) => `dead-${i}`);
  const api = await world.serve({ clusters: [...deadIds.map(dead.as), sound.as('sound')] });
  const waiting = Promise.allSettled(deadIds.map((id) => api.rebalance(id)));

  const plan = await api.execute((await api.evacuate('sound', ['a'])).id);
  await eventually(async () => statusesOf(await api.decision(plan.id))).toEqual(['SUCCEEDED']);
  const placed = await placeAnywhere(api, { region: 'eu' }, [vm('x')]);
  expect(placed.clusterId).toBe('sound');
  expect(placed.otherClusters.map(({ code }) => code)).toEqual(Array(20).fill('BUSY'));
  // No error: not one of their first reads has ended yet.
  expect(await api.send('{ clusters { stale error } }')).toEqual([
    ...deadIds.map(() => ({ stale: true, error: null })),
    { stale: false, error: null },
  ]);

  await dead.proxmox.close();
  await waiting;
});

test("many actions wait for a backend that hangs, and another cluster's go ahead", async () => {
  const migration = { maxParallel: 16, maxParallelPerNode: 16 };
  const world = await newWorld();
  const [stuck, sound] = [await backendWith(16, { migration }), await backendWith(1)];
  const api = await world.serve({ clusters: [stuck.as('stuck'), sound.as('sound')] });
  const hang = { method: 'GET', path: /\/migrate$/, connection: 'hang', times: 100 };
  stuck.proxmox.faults.push(hang);
  const held = await api.execute((await api.evacuate('stuck', ['a'])).id);
  await eventually(() => 100 - hang.times).toBe(12);

  const plan = await api.execute((await api.evacuate('sound', ['a'])).id);
  await eventually(async () => statusesOf(await api.decision(plan.id))).toEqual(['SUCCEEDED']);
  expect(statusesOf(await api.decision(held.id))).toEqual(Array(16).fill('RUNNING'));
  expect(100 - hang.times).toBe(12);
  await stuck.proxmox.close();
});
