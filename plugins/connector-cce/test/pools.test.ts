import { describe, expect, test } from 'vitest';
import { setUp, skipSeconds, webPool } from './support.js';

/** A pool with no node yet, so that the estimate is all there is. */
async function readEmpty(flavor, pool = {}, zone = 'a') {
  const groups = [{ flavor: 'f', zone }];
  const flavors = [{ id: 'f', cpuCores: 2, memoryGiB: 4, ...flavor }];
  const { read } = await setUp([{ name: 'p', groups, ...pool }], { flavors });
  return (await read()).flavor('f');
}

test('a pool, its groups and its nodes', async () => {
  const taints = [{ key: 'team', value: 'shop', effect: 'NoSchedule' }];
  const pool = { priority: 7, minNodes: 1, maxNodes: 9, labels: { tier: 'web' }, taints };
  const { read } = await setUp([webPool(pool, { priority: 3, maxNodes: 4 })]);
  const { pools, nodes, flavor, warnings } = await read();
  const labels = { tier: 'web', 'cce.cloud.com/cce-nodepool': 'web' };
  expect(pools).toMatchObject([{ id: 'web', ...pool, labels }]);
  expect(flavor('small')).toMatchObject({ zone: 'a', priority: 0, targetNodes: 2 });
  expect(flavor('large')).toMatchObject({ zone: 'b', priority: 3, targetNodes: 1, maxNodes: 4 });
  expect(nodes.map(({ poolId, flavorId, zone }) => `${poolId} ${flavorId} ${zone}`)).toEqual([
    'web small a',
    'web small a',
    'web large b',
  ]);
  expect(flavor('large').cpuCores).toBe(nodes[2].cpuCores);
  expect(warnings).toEqual([]);
});

test("a group with no zone of its own has the template's", async () => {
  const { read } = await setUp([webPool({}, { zone: 'a' })]);
  expect((await read()).flavor('large').zone).toBe('a');
});

test.each([
  // 4096 × 0.918 − (400 + 25 × 4) − (500 + 5 × 20) − 100
  [{}, {}, { cpuCores: 1.93, memoryMiB: 2560, maxWorkloads: 20 }],
  [{}, { runtime: 'docker' }, { memoryMiB: 2260 }],
  [{ cpuCores: 4, memoryGiB: 8 }, {}, { cpuCores: 3.92, memoryMiB: 6120, maxWorkloads: 40 }],
  [{ cpuCores: 16, memoryGiB: 64 }, {}, { cpuCores: 15.89, memoryMiB: 57012, maxWorkloads: 110 }],
  [
    {},
    { extendParam: { maxPods: 64, kubeReservedMem: 1000 } },
    { cpuCores: 1.93, memoryMiB: 2160, maxWorkloads: 64 },
  ],
  [
    {},
    {
      extendParam: { maxPods: 64, kubeReservedMem: 1000 },
      kubelet: {
        'max-pods': 32,
        'kube-reserved-mem': '800',
        'system-reserved-mem': 600,
        'cpu-manager-policy': 'none',
      },
    },
    { memoryMiB: 2260, maxWorkloads: 32 },
  ],
  [{ memoryGiB: 1 }, {}, { unavailable: 'what CCE reserves leaves f no room for pods' }],
])('estimates a new node of %j in a pool with %j', async (flavor, pool, expected) => {
  expect(await readEmpty(flavor, pool)).toMatchObject(expected);
});

test('GPUs and architecture', async () => {
  const specs = { 'pci_passthrough:alias': 'nvidia-t4:2', 'ecs:instance_architecture': 'arm64' };
  expect(await readEmpty({ specs })).toMatchObject({
    extra: { 'nvidia.com/gpu': 2 },
    labels: {
      accelerator: 'nvidia-t4',
      'kubernetes.io/arch': 'arm64',
      'node.kubernetes.io/instance-type': 'f',
      'topology.kubernetes.io/zone': 'a',
      'topology.kubernetes.io/region': 'r1',
    },
  });
  const other = await readEmpty({ specs: { 'pci_passthrough:alias': 'ascend-310:1' } });
  expect(other.extra['nvidia.com/gpu']).toBeUndefined();
});

test.each([
  ['normal', 'a(sellout), b(normal)', 'a', 'ECS lists f as sold out in a'],
  ['normal', 'a(sellout), b(normal)', 'c', undefined],
  ['abandon', 'a(promotion)', 'a', undefined],
  ['abandon', 'a(obt)', 'b', 'ECS lists f as withdrawn in b'],
  ['sellout', 'a(obt_sellout),b(normal)', 'random', undefined],
  ['sellout', '', 'random', 'ECS lists f as sold out in the region'],
])('region %s and zones "%s", seen from %s', async (region, zones, zone, unavailable) => {
  const specs = { 'cond:operation:status': region, 'cond:operation:az': zones };
  expect((await readEmpty({ specs }, {}, zone)).unavailable).toBe(unavailable);
});

test('a random zone is no zone, whichever its nodes are in', async () => {
  const groups = [{ flavor: 'small', zone: 'random', nodes: 1 }];
  const { server, read, order } = await setUp([{ name: 'web', groups }]);
  const { flavor, nodes } = await read();
  expect(flavor('small').zone).toBeUndefined();
  expect(flavor('small').labels['topology.kubernetes.io/zone']).toBeUndefined();
  expect(nodes).toMatchObject([{ flavorId: 'small', zone: 'r1a' }]);
  await (await order({ flavorId: 'small', zone: undefined })).send();
  expect(server.group('web').target).toBe(3);
});

test('two groups of one flavor and zone are one flavor, and take orders by priority', async () => {
  const pool = webPool({}, { priority: 1, maxNodes: 5 });
  pool.groups.push({ flavor: 'large', zone: 'b', name: 'reserved', priority: 2, maxNodes: 2 });
  const { server, read, order } = await setUp([pool]);
  const { pools, flavor } = await read();
  expect(pools[0].flavors).toHaveLength(2);
  expect(flavor('large')).toMatchObject({ priority: 2, targetNodes: 1, maxNodes: 5 });
  await (await order()).send();
  await (await order()).send();
  expect(server.scaleCalls.map((call) => call.group)).toEqual(['reserved', 'big']);
});

test.each([
  [{}, undefined],
  [{ maxNodes: 5 }, 5],
  [{ autoscaling: true }, 0],
])('the limit of a pool with %j is %s', async (pool, maxNodes) => {
  const { pools, flavor } = await (await setUp([webPool(pool)])).read();
  expect([pools[0].maxNodes, flavor('large').maxNodes]).toEqual([maxNodes, maxNodes]);
});

const AUTOSCALED = { autoscaling: true, maxNodes: 9 };

test.each([
  [{}, {}, {}, undefined],
  [{ minNodes: 2 }, {}, {}, 2],
  [AUTOSCALED, {}, {}, 0],
  [{ ...AUTOSCALED, minNodes: 1 }, { minNodes: 2 }, {}, 2],
  [{}, {}, { web: 0 }, 0],
  [{ minNodes: 2 }, {}, { web: 0 }, 2],
  [{ maxNodes: 5 }, {}, { web: 7 }, 5],
])(
  'a pool with %j, a group with %j and the option %j has the minimum %s',
  async (pool, group, minNodes, expected) => {
    const { inventory } = await setUp([webPool(pool, group)], { options: { minNodes } });
    expect((await inventory()).pools[0].minNodes).toBe(expected);
  },
);

test('an option that names no pool gets a warning', async () => {
  const options = { minNodes: { wbe: 3 }, subscriptionPools: ['web', 'db'] };
  expect((await (await setUp(undefined, { options })).read()).warnings).toEqual([
    'the option minNodes names the pool wbe, which the cluster does not have',
    'the option subscriptionPools names the pool db, which the cluster does not have',
  ]);
});

test.each([
  [{ phase: 'Deleting' }, {}, 'pool web is being deleted'],
  [{ phase: 'Error' }, {}, 'CCE reports pool web as in error'],
  [{ autoscaling: true, maxNodes: 9 }, { autoscaling: false }, 'but off for its group big'],
])('a pool with %j and a group with %j cannot be ordered', async (pool, group, reason) => {
  const { read, prepare } = await setUp([webPool(pool, group)]);
  expect((await read()).flavor('large').unavailable).toContain(reason);
  expect(await prepare()).toEqual({
    refused: expect.stringContaining(reason),
    outOfCapacity: false,
  });
});

test('a pool of unknown size cannot be ordered', async () => {
  const { read } = await setUp(undefined, { omit: ['initialNodeCount', 'desiredNodeCount'] });
  const { flavor } = await read();
  expect(flavor('large').unavailable).toContain('does not state the size');
  expect(flavor('large').targetNodes).toBeUndefined();
});

test('a flavor that ECS does not list is unavailable, and the others are not', async () => {
  const { read } = await setUp([webPool({}, { flavor: 'rare', nodes: 0 })]);
  const { flavor, warnings } = await read();
  expect(flavor('rare').unavailable).toBe('ECS does not list the flavor rare');
  expect(flavor('small').unavailable).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('flavor rare of pool web')]);
});

test('bare pools are read, and DefaultPool is left out', async () => {
  const { server, read } = await setUp();
  const items = [
    {},
    { metadata: { uid: 'u0', name: 'DefaultPool' } },
    { metadata: { uid: 'u1', name: 'bare' }, spec: null, status: { conditions: null } },
  ];
  server.fail({ call: 'pools', outcome: { status: 200, body: { items } } });
  const { pools, warnings } = await read();
  expect(pools).toMatchObject([{ id: 'bare', flavors: [] }]);
  expect(warnings).toContain('group default of pool bare names no flavor');
});

describe('a target that is not reached', () => {
  test('is reported at once when the group is sold out, until CCE fills it', async () => {
    const { server, read, order } = await setUp([webPool({}, { stock: 1 })], { keepsTarget: true });
    await (await order()).send();
    server.step();
    const { flavor, warnings } = await read();
    expect(flavor('large').targetNodes).toBe(3);
    expect(flavor('large').unavailable).toContain('group big of pool web as sold out');
    expect(flavor('small').unavailable).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining('has 2 of the 3 nodes ordered')]);
    server.restock('web', 'big');
    server.step();
    expect((await read()).warnings).toEqual([]);
  });

  test('is reported after 15 minutes when CCE says nothing', async () => {
    const { read, order } = await setUp([webPool({}, { stalls: true })]);
    await (await order()).send();
    await read();
    skipSeconds(14 * 60);
    expect((await read()).warnings).toEqual([]);
    skipSeconds(60);
    expect((await read()).warnings).toEqual([expect.stringContaining('has 1 of the 3 nodes')]);
  });
});
