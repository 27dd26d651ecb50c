import { compareIds } from '@berth/sdk';
import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal, reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

async function served(inventory, config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  await api.put('c', inventory);
  return { world, api };
}

const used = (id, cpu, memory) =>
  node(id, {
    cpuCores: 10,
    memoryMiB: 100 * GiB,
    usedCpuCores: cpu / 10,
    usedMemoryMiB: memory * GiB,
  });

test('places on the freest node, holds the room and explains the score', async () => {
  const { api } = await served({
    nodes: [used('a', 60, 50), used('b', 30, 70), used('full', 0, 99)],
    storages: [
      { id: 'local', nodeIds: ['a'], totalGiB: 100, usedGiB: 70 },
      { id: 'local', nodeIds: ['b'], totalGiB: 100, usedGiB: 50 },
    ],
  });
  const request = [vm('web', { disks: [{ sizeGiB: 20 }] })];
  const decision = await api.place('c', request, { tenant: 'acme' });

  expect(decision).toMatchObject({
    kind: 'PLACE',
    outcome: 'DECIDED',
    actor: 'admin',
    tenant: 'acme',
    strategy: 'weighted-score',
    options: { cpuWeight: 0.4, memoryWeight: 0.4, storageWeight: 0.2 },
    request: { clusterId: 'c', workloads: request },
    rejections: [{ code: 'INSUFFICIENT_MEMORY', count: 1, exampleIds: ['full'] }],
  });
  expect(decision.placements).toMatchObject([
    {
      nodeId: 'b',
      disks: [{ sizeGiB: 20, storageId: 'local' }],
      terms: [0.28, 0.12, 0.1].map((points) => ({ points: expect.closeTo(points, 12) })),
      candidates: [
        { nodeId: 'b', score: expect.closeTo(0.5, 12) },
        { nodeId: 'a', score: expect.closeTo(0.42, 12) },
      ],
      reservation: { status: 'HELD' },
    },
  ]);
  expect(Date.parse(reservationOf(decision).expiresAt) - Date.parse(decision.createdAt)).toBe(
    600_000,
  );
  expect(await api.decision(decision.id)).toEqual(decision);

  const { nodes, storages } = await api.cluster('c');
  expect(nodes[1]).toMatchObject({
    usedMemoryMiB: 70 * GiB,
    reservedMemoryMiB: 4 * GiB,
    reservedCpuCores: 2,
  });
  expect(storages.map(({ reservedGiB }) => reservedGiB)).toEqual([0, 20]);
});

test('not fitting is a stored answer that names the nearest miss', async () => {
  const { api } = await served({ nodes: [used('pve1', 0, 95), used('pve3', 0, 86.1)] });
  const decision = await api.place('c', [vm('db', { memoryMiB: 16 * GiB })]);
  expect(decision).toMatchObject({
    outcome: 'NO_FIT',
    placements: [],
    nearestMiss: { nodeId: 'pve3', message: 'pve3 would fit with 2.1 GiB more memory' },
  });
  expect(await api.decision(decision.id)).toEqual(decision);
});

test('a batch that does not fit whole holds nothing', async () => {
  const { api } = await served({ nodes: [node('a', { memoryMiB: 10 * GiB })] });
  expect(await api.place('c', [vm('x'), vm('y'), vm('z')])).toMatchObject({ outcome: 'NO_FIT' });
  expect((await api.cluster('c')).nodes[0].reservedMemoryMiB).toBe(0);
  const { placements } = await api.place('c', [vm('y', { memoryMiB: GiB }), vm('x')]);
  expect(placements.map(({ workload, reservation }) => [workload, reservation.workload])).toEqual([
    ['y', 'y'],
    ['x', 'x'],
  ]);
});

test('preview stores nothing, and reserve: false stores without holding', async () => {
  const { api, world } = await served({ nodes: [node('a')] });
  const preview = await api.preview('c', [vm('x')]);
  expect(preview.placements).toMatchObject([{ nodeId: 'a', reservation: null }]);
  expect(await api.decision(preview.id)).toBeNull();

  const dry = await api.place('c', [vm('x')], { reserve: false });
  expect((await api.decision(dry.id)).placements).toEqual(preview.placements);
  expect(await world.eventTypes()).toEqual(['inventory.pushed', 'decision.made']);
});

test.each(['weighted-score', 'topsis'])(
  '20 VMs at once, while the figures lag, spread as if each earlier one ran (%s)',
  async (name) => {
    const { api } = await served({ nodes: ['a', 'b', 'c', 'd'].map((id) => node(id)) });
    const decisions = await Promise.all(
      Array.from({ length: 20 }, (_, i) => api.place('c', [vm(`vm-${i}`)], { strategy: { name } })),
    );
    expect(decisions.map(nodeOf).sort(compareIds).join('')).toBe('aaaaabbbbbcccccddddd');
  },
);

test("affinity groups hold across requests, and two tenants' groups never meet", async () => {
  const { api } = await served({ nodes: [node('a')] });
  const db = (name, tenant) =>
    api.place('c', [vm(name, { affinity: [{ group: 'db', mode: 'APART' }] })], { tenant });
  expect((await db('1', 'acme')).outcome).toBe('DECIDED');
  expect((await db('2', 'acme')).rejections).toMatchObject([{ code: 'AFFINITY_APART' }]);
  expect((await db('3', 'other')).outcome).toBe('DECIDED');
});

test("a spread group is one tenant's, and a host port is the node's", async () => {
  const { api } = await served({ nodes: [node('a')] });
  const codesFor = async (name, fields, tenant) =>
    (await api.place('c', [vm(name, fields)], { tenant })).rejections.map(({ code }) => code);
  const spread = [{ group: 'web', scope: 'NODE', minDomains: 2 }];
  expect(await codesFor('1', { spread, hostPorts: ['tcp/443'] }, 'acme')).toEqual([]);
  expect(await codesFor('2', { spread }, 'acme')).toEqual(['SPREAD']);
  expect(await codesFor('3', { spread }, 'other')).toEqual([]);
  expect(await codesFor('4', { hostPorts: ['443'] }, 'other')).toEqual(['HOST_PORT']);
});

test("a request takes the cluster's policy for what it leaves out", async () => {
  const policy = {
    place: { strategy: 'topsis', options: { cpuWeight: 3 } },
    overcommit: { memory: 1 },
    reservations: { ttlSeconds: 30 },
  };
  const { api } = await served(
    {
      nodes: [node('a'), node('b')],
      workloads: [workload('1', 'a', { state: 'stopped', memoryMiB: 62 * GiB })],
    },
    { clusters: [{ id: 'c', connector: 'inventory', policy }] },
  );
  const decision = await api.place('c', [vm('x')]);
  expect(decision).toMatchObject({
    strategy: 'topsis',
    options: { cpuWeight: 3, memoryWeight: 5 },
    rejections: [{ code: 'MEMORY_CEILING', exampleIds: ['a'] }],
  });
  expect(Date.parse(reservationOf(decision).expiresAt) - Date.parse(decision.createdAt)).toBe(
    30_000,
  );
});

test('capacity counts what is left after the holds', async () => {
  const { api } = await served({
    nodes: [node('a'), node('b')],
    storages: [{ id: 'ceph', totalGiB: 100 }],
  });
  await api.place('c', [vm('x', { disks: [{ sizeGiB: 30 }] })]);
  expect(await api.capacity('c', vm('y'))).toMatchObject({
    count: 31,
    limitedBy: 'INSUFFICIENT_MEMORY',
  });
  expect(await api.capacity('c', vm('y', { disks: [{ sizeGiB: 30 }] }))).toMatchObject({
    count: 2,
    limitedBy: 'INSUFFICIENT_STORAGE',
  });
});

test('a cordon outlasts new inventories and restarts, until it is lifted', async () => {
  const inventory = { nodes: [node('a'), node('b', { usedCpuCores: 8 })] };
  const { api, world } = await served(inventory);
  await api.cordon('c', 'a', { reason: 'bad fan' });
  await api.put('c', inventory);
  await api.stop();

  const restarted = await world.serve();
  expect((await restarted.cluster('c')).nodes[0]).toMatchObject({
    status: 'CORDONED',
    statusReason: 'bad fan',
  });
  expect(nodeOf(await restarted.preview('c', [vm('x')]))).toBe('b');
  await restarted.uncordon('c', 'a');
  expect(nodeOf(await restarted.preview('c', [vm('x')]))).toBe('a');
  expect(await refusal(restarted.cordon('c', 'nope'))).toMatchObject({
    code: 'NOT_FOUND',
    field: 'nodeId',
  });
});

test("users' text stays text", async () => {
  const name = `x'); DROP TABLE decisions; -- "\\ <b> $1 ? 日本 🚢`;
  const world = await newWorld();
  const api = await world.serve();
  await api.put(name, { nodes: [node(name)] });
  const decision = await api.place(name, [vm(name, { labels: { [name]: name } })], {
    tenant: name,
    idempotencyKey: name,
  });
  const found = await api.decisions({
    clusterId: name,
    workload: name,
    nodeId: name,
    tenant: name,
  });
  expect(found.nodes).toEqual([decision]);
  expect(await api.release(reservationOf(decision).id, { reason: `${name}\n` })).toMatchObject({
    reason: `${name}\n`,
  });
});
