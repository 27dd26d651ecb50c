import { node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { create, forget, tokenFor } from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

async function rowsOf(client, query = {}) {
  const text = await (await client.export({ of: 'placements', ...query })).text();
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
const namesOf = async (...given) => (await rowsOf(...given)).map((row) => row.workload);

test('each workload has a row with its node, its size and what became of it', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const nodes = [node('a')];
  await api.put('c', { nodes });
  const size = { cpuCores: 2, memoryMiB: 2048 };
  const createSettled = async (name, more = {}) => {
    const decision = await create(api, vm(name, { ...size, ...more }), '100', { tenant: 'acme' });
    for (let push = 0; push < 2; push++) {
      world.skip(301);
      await api.put('c', { nodes, workloads: [workload('100', 'a', { name, ...size })] });
    }
    return decision;
  };
  const first = await createSettled('old', { disks: [{ sizeGiB: 10 }, { sizeGiB: 5 }] });
  await forget(api, '100');
  await api.put('c', { nodes });
  await createSettled('heir');
  await api.place('c', [vm('heir', { existingId: '100', cpuCores: 4, memoryMiB: 2048 })], {
    reserve: false,
  });
  const batch = await api.place('c', [vm('=held'), vm('dropped')]);
  await api.release(batch.placements[1].reservation.id, { reason: 'No licence' });
  await api.place('c', [vm('huge', { cpuCores: 999 })]);

  const rows = await rowsOf(api);
  expect(rows).toMatchObject([
    {
      decisionId: first.id,
      clusterId: 'c',
      createdAt: first.createdAt,
      tenant: 'acme',
      purpose: 'CREATE',
      workload: 'old',
      workloadId: '100',
      nodeId: 'a',
      nodeName: 'a',
      ...size,
      diskGiB: 15,
      status: 'SETTLED',
      deletedAt: expect.any(String),
    },
    { workload: 'heir', workloadId: '100', status: 'SETTLED', deletedAt: null },
    { workload: 'heir', workloadId: '100', purpose: 'RESIZE', cpuCores: 4, status: null },
    { workload: '=held', tenant: null, status: 'HELD' },
    { workload: 'dropped', status: 'RELEASED', reason: 'No licence' },
  ]);
  expect(await namesOf(api, { workload: 'dropped' })).toEqual(['dropped']);
  const csv = (await (await api.export({ of: 'placements', format: 'csv' })).text()).split('\r\n');
  expect(csv[0].replaceAll('"', '').split(',')).toEqual(Object.keys(rows[0]));
  expect(csv[4]).toContain(`"'=held"`);
  expect((await api.export({ of: 'placements', kind: 'rebalance' })).status).toBe(400);
});

test("a tenant exports its own, and nobody else's", async () => {
  const api = await (await newWorld()).serve();
  for (const id of ['c', 'd']) await api.put(id, { nodes: [node('a')] });
  const place = (clusterId, name, tenant) =>
    api.place(clusterId, [vm(name)], { tenant, reserve: false });
  await place('c', 'theirs', 'rival');
  await place('c', 'nobodys');
  await place('d', 'unseen', 'acme');
  const own = Array.from({ length: 3 }, (_, at) => `own-${at}`);
  for (const name of own) await place('c', name, 'acme');
  await place('c', 'theirs', 'rival');

  const acme = api.as(await tokenFor(api, { tenant: 'acme', role: 'AUDITOR', clusterIds: ['c'] }));
  expect(await namesOf(acme)).toEqual(own);
  expect(await namesOf(acme, { workload: 'theirs' })).toEqual([]);
  for (const query of [
    { of: 'placements', tenant: 'rival' },
    { of: 'decisions' },
    { of: 'events' },
  ])
    expect((await acme.export(query)).status).toBe(403);
  expect(await namesOf(api, { tenant: 'rival' })).toEqual(['theirs', 'theirs']);
});
