import { expect, test, vi } from 'vitest';
import { demoCluster } from '../src/test-server/index.js';
import { nodes, setUp, takePaths } from './support.js';

test('sizes are less what is reserved, at one rate, and use is the reservation', async () => {
  const a = { name: 'a', cpuMhz: 9000, reservedCpuMhz: 1000, reservedMemoryMiB: 192 };
  const jobs = [{ id: 'api', cpuMhz: 1000, memoryMiB: 300, on: ['a', 'a'] }];
  const { read, cluster } = await setUp({ nodes: [a], jobs }, { mhzPerCore: 2000 });
  expect((await read()).node('a')).toMatchObject({
    id: cluster.node('a').id,
    cpuCores: 4,
    memoryMiB: 8000,
    usedCpuCores: 1,
    usedMemoryMiB: 600,
    zone: 'dc1',
    createIndex: 1,
    labels: { node_class: 'autoscaler-default-pool', datacenter: 'dc1', node_pool: 'default' },
  });
});

test.each([
  [[['prestart', 3000]], 3000],
  [
    [
      ['prestart', 100],
      ['poststop', 100],
    ],
    2000,
  ],
  [
    [
      ['prestart', 1500],
      ['prestart', 1500],
      ['prestart', 200, true],
    ],
    3200,
  ],
  [
    [
      ['prestart', 200, true],
      ['poststart', 50],
    ],
    2250,
  ],
  [
    [
      ['prestart', 200, true],
      ['poststop', 2500],
    ],
    2500,
  ],
])('a task of 2000 MiB with the hooks %j takes %i MiB', async (given, memoryMiB) => {
  const hooks = given.map(([hook, size, sidecar]) => ({
    hook,
    sidecar,
    cpuMhz: 0,
    memoryMiB: size,
  }));
  const jobs = [{ id: 'api', memoryMiB: 2000, hooks, on: ['a'] }];
  const { read } = await setUp({ nodes: nodes('a'), jobs });
  expect((await read()).workload('api')).toMatchObject({ cpuCores: 0.5, memoryMiB });
});

test('disk is a resource, and static ports are host ports', async () => {
  const { read } = await setUp({
    nodes: [
      { name: 'a', diskMiB: 900 },
      { name: 'b', reservedPorts: '22, 79-81' },
    ],
    jobs: [
      { id: 'web', staticPorts: [80, 443], diskMiB: 500, on: ['a'] },
      { id: 'proxy', type: 'system', staticPorts: [443, 9100], on: ['b'] },
    ],
  });
  const snapshot = await read();
  expect(snapshot.node('a').extra).toEqual({ disk_mib: 900 });
  expect(snapshot.node('b').reservedPorts).toEqual(['tcp/80']);
  expect(snapshot.workload('web')).toMatchObject({
    extra: { disk_mib: 500 },
    hostPorts: ['tcp/443', 'tcp/80'],
  });
  expect(snapshot.workload('proxy').hostPorts).toEqual(['tcp/443', 'tcp/9100']);
});

test('a node with nothing to give has an unknown size', async () => {
  const { read } = await setUp({ nodes: [{ name: 'a', cpuMhz: 0 }] });
  expect((await read()).node('a').cpuCores).toBeNull();
});

test.each([
  [{}, false, 'ready'],
  [{ status: 'initializing' }, false, 'joining'],
  [{ status: 'down' }, false, 'offline'],
  [{ status: 'disconnected' }, true, 'offline'],
  [{ eligible: false }, false, 'cordoned'],
  [{}, true, 'draining'],
])('the node %j, draining: %s, is %s', async (fields, draining, status) => {
  const jobs = [{ id: 'report', type: 'batch', on: ['a'] }];
  const { read, cluster } = await setUp({ nodes: [{ name: 'a', ...fields }], jobs });
  if (draining) cluster.drain('a');
  expect((await read()).node('a')).toMatchObject({ status, protected: false });
});

test('a drained node is protected until it has been back at work', async () => {
  const { read, cluster, server } = await setUp({ nodes: nodes('a') });
  cluster.drain('a');
  const drained = { status: 'cordoned', protected: true, statusReason: 'already drained' };
  expect((await read()).node('a')).toMatchObject(drained);
  expect((await read()).node('a')).toMatchObject(drained);
  expect(takePaths(server, '/node/')).toHaveLength(1);

  cluster.setEligible('a', true);
  cluster.setEligible('a', false);
  server.faults.push({ path: /^\/node\//, status: 500, times: 1 });
  expect((await read()).node('a')).toMatchObject(drained);
  expect((await read()).node('a')).toMatchObject({ status: 'cordoned', protected: false });
});

test.each([
  ['run', 'running', { state: 'running', stopping: false }],
  ['run', 'pending', { state: 'pending' }],
  ['run', 'unknown', { state: 'pending' }],
  ['stop', 'running', { state: 'running', stopping: true }],
  ['evict', 'running', { state: 'running', stopping: true }],
  ['stop', 'pending', undefined],
  ['run', 'complete', undefined],
  ['run', 'failed', undefined],
  ['stop', 'lost', undefined],
])('an allocation that should %s and is %s gives %j', async (desired, status, expected) => {
  const { read, cluster } = await setUp({ nodes: nodes('a'), jobs: [{ id: 'api', on: ['a'] }] });
  Object.assign(cluster.allocations[0], { desired, status });
  expect((await read()).workloads).toMatchObject(expected ? [expected] : []);
});

test('sysbatch is not system', async () => {
  const jobs = ['service', 'batch', 'system', 'sysbatch'].map((id) => ({
    id,
    type: id,
    on: ['a'],
  }));
  const { workloads } = await (await setUp({ nodes: nodes('a'), jobs })).read();
  expect(workloads.filter((one) => one.system).map((one) => one.labels.job)).toEqual(['system']);
  expect(workloads).toHaveLength(4);
});

test('takes three list calls, and reads the same in pages', async () => {
  const demo = demoCluster();
  const cluster = { ...demo, jobs: demo.jobs.filter(({ waiting }) => !waiting) };
  const whole = await setUp(cluster);
  const paged = await setUp(cluster, { pageSize: 3 });
  const [expected, actual] = [await whole.read(), await paged.read()];
  expect(takePaths(whole.server).filter((path) => !path.startsWith('/acl'))).toEqual([
    '/nodes',
    '/allocations',
    '/evaluations',
  ]);
  expect(takePaths(paged.server, '/allocations')).toHaveLength(5);
  expect([actual.nodes.length, actual.workloads.length]).toEqual([7, 15]);
  expect([actual.nodes, actual.workloads]).toEqual([expected.nodes, expected.workloads]);
});

test('a page that fails fails the read', async () => {
  const { read, server } = await setUp(undefined, { pageSize: 10 });
  server.faults.push({ path: '/allocations', times: 1 }, { path: '/allocations', status: 500 });
  await expect(read()).rejects.toThrow('GET /v1/allocations answered 500');
});

test.each(['/nodes', '/allocations'])(
  'a busy node that joins just before %s is read never looks empty',
  async (path) => {
    const { read, server, cluster } = await setUp({ nodes: nodes('a') });
    const before = () => {
      cluster.join({ name: 'new' });
      cluster.run({ id: 'api', on: ['new'] });
    };
    server.faults.push({ path, times: 1, before });
    const snapshot = await read();
    expect(snapshot.workloads).toHaveLength(snapshot.node('new') ? 1 : 0);
  },
);

test('names that the model would refuse do not break the read', async () => {
  const jobs = ['1', '2'].map((end) => ({ id: `${'x'.repeat(300)}\n${end}`, on: ['a\tb'] }));
  const { workloads } = await (await setUp({ nodes: nodes('a\tb'), jobs })).surveyed();
  expect(new Set(workloads.map((one) => one.labels.job)).size).toBe(2);
});

test("protects every node of Berth's job, and those listed", async () => {
  const { read, cluster } = await setUp(
    {
      nodes: nodes('a', 'b', 'c', 'listed'),
      jobs: [
        { id: 'berth', on: ['a', 'b'] },
        { id: 'berth', namespace: 'other', on: ['c'] },
      ],
    },
    { protectedNodes: ['listed', 'lsited'] },
  );
  vi.stubEnv('NOMAD_ALLOC_ID', cluster.allocations[0].id);
  const snapshot = await read();
  expect(snapshot.nodes.filter((node) => !node.protected)).toEqual([snapshot.node('c')]);
  expect(snapshot.node('b').statusReason).toBe('runs Berth');
  expect(snapshot.warnings).toEqual([expect.stringContaining('"lsited"')]);
});

test('a node is in the first pool that matches, or else in its node pool', async () => {
  const pools = [
    { id: 'web-dc2', node_class: 'web', datacenter: 'dc2', minNodes: 0 },
    { id: 'web', node_class: 'web', minNodes: 2 },
    { id: 'gpu', node_class: 'gpu', minNodes: 1 },
    { id: 'spare', node_class: 'spare' },
  ];
  const snapshot = await (await setUp(undefined, { pools })).read();
  const poolIds = ['web-1', 'web-2', 'worker-1'].map((name) => snapshot.node(name).poolId);
  expect(poolIds).toEqual(['web', 'web-dc2', 'workers']);
  const minimums = Object.fromEntries(
    snapshot.inventory.pools.map((pool) => [pool.id, pool.minNodes]),
  );
  expect(minimums).toStrictEqual({
    'web-dc2': 0,
    web: 2,
    gpu: 1,
    spare: undefined,
    workers: undefined,
  });
  expect(snapshot.warnings).toEqual([expect.stringContaining('"gpu"')]);
});
