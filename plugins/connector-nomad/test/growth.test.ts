import { mismatch } from '@berth/sdk';
import { describe, expect, test } from 'vitest';
import { nodes, parseOptions, setUp, setUpRemoval, takePaths } from './support.js';

/** No node of the test server has this much. */
const BIG = { memoryMiB: 9000, on: [] };
const namesIn = ({ pending }) => pending.map(({ name }) => name);
const needs = (LTarget, RTarget, Operand = '=') => ({
  Constraints: [{ LTarget, Operand, RTarget }],
});

const small = { id: 'small', cpuMhz: 4000, memoryMiB: 8192, price: 0.1 };
const large = { id: 'large', cpuMhz: 8000, memoryMiB: 16_384, price: 0.2 };
const web = (more = {}) => ({
  id: 'web',
  node_pool: 'default',
  datacenter: 'dc1',
  maxNodes: 9,
  drivers: ['docker'],
  flavors: [small, large],
  ...more,
});

describe('pending work', () => {
  test('has a workload for each missing allocation, whose name lasts while others are placed', async () => {
    const hooks = [
      { hook: 'prestart', cpuMhz: 3000, memoryMiB: 100 },
      { hook: 'prestart', sidecar: true, cpuMhz: 100, memoryMiB: 200 },
    ];
    const api = { id: 'api', ...BIG, waiting: 2, hooks, diskMiB: 700, staticPorts: [80] };
    const batch = { id: 'api', namespace: 'ops', type: 'batch', ...BIG, waiting: 3 };
    const { cluster, read } = await setUp({ nodes: nodes('a'), jobs: [batch, api] });
    const { pending } = await read();
    expect(pending).toHaveLength(5);
    expect(pending[0]).toMatchObject({
      name: 'default/api.main[0]',
      cpuCores: 3.1,
      memoryMiB: 9200,
      extra: { disk_mib: 700 },
      hostPorts: ['tcp/80'],
      nodeSelector: { node_pool: 'default' },
      labels: { namespace: 'default', job: 'api', job_type: 'service' },
    });

    cluster.join({ name: 'b', memoryMiB: 10_000 });
    const rest = ['default/api.main[0]', 'default/api.main[1]', 'ops/api.main[2]'];
    expect(namesIn(await read())).toEqual(rest.toSpliced(2, 0, 'ops/api.main[1]'));
    cluster.finish('api');
    expect(namesIn(await read())).toEqual(rest);
  });

  test('leaves out system, stopped and quota-blocked jobs', async () => {
    const jobs = [
      { id: 'logs', type: 'system' },
      { id: 'patch', type: 'sysbatch' },
      { id: 'old', spec: { Stop: true } },
      { id: 'greedy', evaluation: { QuotaLimitReached: 'team' } },
      { id: 'raced', evaluation: { FailedTGAllocs: null } },
    ].map((job) => ({ ...BIG, waiting: 1, ...job }));
    const { read } = await setUp({ nodes: nodes('a'), jobs });
    expect(await read()).toMatchObject({
      pending: [],
      warnings: [expect.stringMatching(/their quota.*: default\/greedy$/)],
    });
  });

  test('counts an update only for the allocations that are outdated', async () => {
    const api = { id: 'api', ...BIG, on: ['a', 'a', 'a'], count: 3, waiting: 1, version: 1 };
    const { cluster, read } = await setUp({ nodes: nodes('a'), jobs: [api] });
    expect(namesIn(await read())).toEqual([]);
    for (const one of cluster.allocations.slice(1)) one.version = 0;
    expect(namesIn(await read())).toEqual(['default/api.main[1]']);
  });

  test('is bounded, and the most urgent jobs come first', async () => {
    const jobs = ['a', 'b', 'c', 'd', 'e', 'f'].map((id, Priority) => ({
      id,
      ...BIG,
      waiting: 1001,
      evaluation: { Priority },
    }));
    const { read } = await setUp({ nodes: [], jobs });
    const { pending, warnings } = await read();
    expect(pending).toHaveLength(5000);
    expect([...new Set(pending.map(({ labels }) => labels.job))].join('')).toBe('bcdef');
    expect(warnings).toEqual([expect.stringContaining('1006 more allocations wait')]);
  });

  test('reads a job once for each evaluation, and says what it could not read', async () => {
    const jobs = [
      { id: 'api', ...BIG, waiting: 2 },
      { id: 'once', type: 'batch', ...BIG, waiting: 1 },
    ];
    const { server, read } = await setUp({ nodes: nodes('a'), jobs });
    await read();
    takePaths(server);
    server.faults.push({ path: '/job/api/summary', status: 500, times: 1 });
    expect(await read()).toMatchObject({
      pending: [{ name: 'default/once.main[0]' }],
      warnings: [expect.stringMatching(/could not be read .*500.*: default\/api$/)],
    });
    expect(takePaths(server, '/job')).toEqual(['/job/api/summary']);
    server.faults.push({ path: '/evaluations', status: 500, times: 1 });
    expect(await read()).toMatchObject({
      nodes: [{}],
      pending: [],
      warnings: [expect.any(String)],
    });
  });

  test("waits a minute for what Berth's drain has evicted, but not for an operator's", async () => {
    const jobs = ['a', 'b'].map((name) => ({ id: `on-${name}`, memoryMiB: 5000, on: [name] }));
    const { server, cluster, start, read } = await setUpRemoval(jobs);
    await start();
    cluster.drain('b');
    expect(namesIn(await read())).toEqual(['default/on-b.main[0]']);
    server.skip(2);
    await read();
    server.skip(62);
    expect(namesIn(await read())).toEqual(['default/on-a.main[0]', 'default/on-b.main[0]']);
  });
});

describe('flavors', () => {
  test('have the room that is left beside what is reserved and the system jobs that would run', async () => {
    const system = { type: 'system', count: 1, cpuMhz: 200, memoryMiB: 256, on: [] };
    const jobs = [
      { id: 'logs', ...system, on: ['a'], staticPorts: [514] },
      { id: 'ssh', ...BIG, waiting: 1, staticPorts: [22] },
      { id: 'raid', ...system, cpuMhz: 1000, spec: needs('${meta.disk}', 'ssd') },
      { id: 'elsewhere', ...system, nodePool: 'gpu' },
      { id: 'stopped', ...system, spec: { Stop: true } },
    ];
    const tiny = { id: 'tiny', cpuMhz: 700, memoryMiB: 2048 };
    const flavors = [{ ...small, maxAllocs: 5 }, { ...large, meta: { disk: 'ssd' } }, tiny];
    const pools = [web({ reserved: { cpuMhz: 500, memoryMiB: 512, ports: '20-25' }, flavors })];
    const a = { name: 'a', memoryMiB: 7800, reservedMemoryMiB: 512 };
    const { server, read, check } = await setUp({ nodes: [a], jobs }, { pools });
    const offered = async () =>
      Object.fromEntries((await read()).pools[0].flavors.map((one) => [one.id, one]));
    expect(await offered()).toMatchObject({
      // Its node has less memory than the configuration says.
      small: { zone: 'dc1', price: 0.1, cpuCores: 3.3, memoryMiB: 7032, maxWorkloads: 4 },
      large: { cpuCores: 6.3, memoryMiB: 15_360, machine: { cpuCores: 8, memoryMiB: 16_384 } },
      tiny: { unavailable: 'its system jobs would fill it', reservedPorts: ['tcp/22', 'tcp/514'] },
    });

    server.acl.policies.berth.namespaces['*'] = ['read-job'];
    expect(await offered()).toMatchObject({ large: { cpuCores: 7.3 } });
    expect((await check()).slice(2)).toMatchObject([
      { level: 'warning', fix: expect.stringContaining('list-jobs') },
      { level: 'ok', message: expect.stringMatching(/small .* 3300 MHz .* now: 1$/) },
      { level: 'ok', message: expect.stringMatching(/large .* now: 0$/) },
      { level: 'warning', message: expect.stringContaining('tiny in dc1 of pool web cannot be') },
    ]);
  });

  test.each([
    ['nothing', {}, 'large/dc1 large/dc2 small/dc1'],
    ['meta', { spec: needs('${meta.disk}', 'ssd') }, 'large/dc1 large/dc2'],
    ['meta that only a node has', { spec: needs('${meta.rack}', 'r1') }, ''],
    ['an attribute', { spec: needs('${attr.cpu.arch}', 'arm64', '!=') }, 'small/dc1'],
    [
      "the software of the cluster's nodes",
      { spec: needs('${attr.nomad.version}', '>= 1.8', 'semver') },
      'large/dc1 large/dc2 small/dc1',
    ],
    ['a datacenter', { spec: { Datacenters: ['dc2'] } }, 'large/dc2'],
    ['one node', { spec: needs('${node.unique.name}', 'a') }, ''],
    ['another node pool', { nodePool: 'gpu' }, ''],
    [
      'a host volume',
      { groupSpec: { Volumes: { v: { Type: 'host', Source: 'certs', ReadOnly: true } } } },
      'small/dc1',
    ],
    [
      "a volume of the allocation's own",
      { groupSpec: { Volumes: { v: { Type: 'host', Source: 'db', PerAlloc: true } } } },
      'small/dc1',
    ],
    ['a bridge', { groupSpec: { Networks: [{ Mode: 'bridge' }] } }, 'large/dc1 large/dc2'],
  ])('are judged by a job that asks for %s', async (_, job, expected) => {
    const flavors = [
      {
        ...small,
        zone: 'dc1',
        hostVolumes: [{ name: 'certs', readOnly: true }, { name: 'db[0]' }],
      },
      {
        ...large,
        zone: ['dc1', 'dc2'],
        meta: { disk: 'ssd' },
        attributes: { 'cpu.arch': 'arm64' },
        networkModes: ['bridge'],
      },
    ];
    const { read } = await setUp(
      {
        nodes: [{ name: 'a', meta: { rack: 'r1' } }],
        jobs: [{ id: 'api', ...BIG, waiting: 1, ...job }],
      },
      { pools: [web({ datacenter: undefined, flavors })] },
    );
    const { pools, pending } = await read();
    const taking = pools[0].flavors.filter((flavor) => !mismatch(pending[0], flavor));
    expect(taking.map(({ id, zone }) => `${id}/${zone}`).join(' ')).toBe(expected);
  });

  test('are recognised in nodes, and a node that matches none is explained', async () => {
    const spot = { ...small, id: 'spot', meta: { market: 'spot' } };
    const cluster = {
      nodes: [
        { name: 'plain', cpuMhz: 4400, memoryMiB: 7700 },
        { name: 'cheap', meta: { market: 'spot' } },
        { name: 'broken', cpuMhz: 8000, memoryMiB: 16_000, drivers: [] },
        { name: 'odd', memoryMiB: 2048 },
        { name: 'stray', datacenter: 'dc9' },
      ],
    };
    const { server, read } = await setUp(cluster, {
      pools: [web({ flavors: [small, large, spot] })],
    });
    const { node, warnings } = await read();
    expect(cluster.nodes.map(({ name }) => node(name).flavorId)).toEqual([
      'small',
      'spot',
      'large',
      undefined,
      undefined,
    ]);
    expect(cluster.nodes.filter(({ name }) => node(name).matchesNoFlavor)).toMatchObject([
      { name: 'odd' },
    ]);
    expect(warnings).toEqual([
      'the node broken is large in dc1 of pool web, but lacks the driver docker',
      'the node odd matches no flavor; the nearest is small in dc1 of pool web, but its memoryMiB is 2048, not about 8192',
      expect.stringMatching(/^the node stray has just joined, .* datacenter "dc9"/),
    ]);
    server.skip(3700);
    expect((await read()).warnings).toHaveLength(2);
  });

  test('lose a node that is down: at once after a removal, and otherwise after an hour', async () => {
    const { server, cluster, start, after, read } = await setUpRemoval([], { pools: [web()] });
    const poolIds = () => read().then(({ node }) => [node('a').poolId, node('b').poolId]);
    await start();
    await after(1);
    expect(await poolIds()).toEqual(['web', 'web']);
    for (const name of ['a', 'b']) cluster.terminate(name);
    expect(await poolIds()).toEqual([undefined, 'web']);
    server.skip(3700);
    expect(await poolIds()).toEqual([undefined, undefined]);
  });

  test.each([
    [[web({ datacenter: undefined })], 'flavors[0].zone: is missing'],
    [[web({ flavors: [{ ...small, zone: 'dc2' }] })], "zone: must be the pool's datacenter"],
    [[web({ node_class: 'a', flavors: [{ ...small, node_class: 'b' }] })], "must be the pool's, a"],
    [[web({ drivers: undefined })], 'drivers: is missing'],
    [[web({ reserved: { memoryMiB: 8192 } })], 'memoryMiB: must be more than the 8192'],
    [[web({ flavors: [small, { ...large, id: 'small' }] })], 'listed twice for dc1'],
    [[web({ flavors: [small, { ...small, id: 'spot' }] })], 'their nodes look the same'],
    [[{ id: 'all', datacenter: 'dc1' }, web()], 'would join the earlier pool all'],
    [[web({ minNodes: 10 })], 'maxNodes: must not be below minNodes'],
    [[web({ reserved: { ports: '22;80' } })], 'must be ports and ranges'],
  ])('are refused when they cannot work: %#', (pools, problem) => {
    expect(() => parseOptions({ pools })).toThrow(problem);
  });
});
