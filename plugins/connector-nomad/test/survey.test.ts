import { mismatch } from '@berth/sdk';
import { expect, onTestFinished, test, vi } from 'vitest';
import { setUp, takePaths } from './support.js';

const NODES = [
  { name: 'a', nodeClass: 'web', datacenter: 'eu-1' },
  { name: 'b', nodeClass: 'db', datacenter: 'eu-2' },
  { name: 'c', datacenter: 'us.1' },
  { name: 'd', nodeClass: 'web', datacenter: 'eu-1', nodePool: 'gpu' },
];
const ALWAYS = ['ephemeral disk', 'task drivers'];

const constraints = (...all) => ({
  Constraints: all.map(([LTarget, Operand, RTarget = '']) => ({ LTarget, Operand, RTarget })),
});
const withJob = (fields) => setUp({ nodes: NODES, jobs: [{ id: 'api', on: ['a'], ...fields }] });
const homesIn = (snapshot) =>
  ['a', 'b', 'c', 'd']
    .filter((name) => !mismatch(snapshot.workload('api'), snapshot.node(name)))
    .join('');

test.each([
  [{}, 'abc'],
  [{ NodePool: 'all' }, 'abcd'],
  [{ Datacenters: ['eu-*'] }, 'ab'],
  [{ Datacenters: ['*-2', 'us.1'] }, 'bc'],
  [{ Datacenters: ['eu.1'] }, ''],
  [constraints(['${node.class}', '=', 'web']), 'a'],
  [constraints(['${node.class}', '!=', 'web']), 'bc'],
  [constraints(['${node.class}', 'is', '']), 'c'],
  [constraints(['${node.unique.name}', 'set_contains_any', 'a, c']), 'ac'],
  [{ Datacenters: ['eu-*'], ...constraints(['${node.datacenter}', 'not', 'eu-1']) }, 'b'],
  [{ NodePool: 'all', ...constraints(['${node.pool}', '==', 'gpu']) }, 'd'],
])('a job with %j may go to "%s"', async (spec, homes) => {
  const snapshot = await (await withJob({ spec })).surveyed();
  expect(homesIn(snapshot)).toBe(homes);
  expect(snapshot.workload('api').unchecked).toEqual(ALWAYS);
});

test('names what it cannot test, at every level of the job', async () => {
  const task = {
    ...constraints(['${node.class}', 'regexp', '^w'], ['${node.class}', '=', '${meta.role}']),
    Resources: { Cores: 2, Devices: [{ Name: 'gpu' }] },
  };
  const { surveyed } = await withJob({
    spec: constraints(['${attr.kernel.name}', '=', 'linux']),
    groupSpec: {
      ...constraints(['${meta.rack}', 'distinct_property']),
      Networks: [{ ReservedPorts: [{ Value: 80 }] }],
      Volumes: { data: {} },
      Tasks: [task],
    },
  });
  expect((await surveyed()).workload('api').unchecked).toEqual([
    'constraint ${attr.kernel.name} = linux',
    'constraint ${meta.rack} distinct_property',
    'constraint ${node.class} = ${meta.role}',
    'constraint ${node.class} regexp ^w',
    'devices',
    'ephemeral disk',
    'reserved cores',
    'static ports',
    'task drivers',
    'volumes',
  ]);
});

test('more constraints than the model takes do not break the read', async () => {
  const many = Array.from({ length: 200 }, (_, i) => ['${node.class}', '!=', `class-${i}`]);
  const { surveyed } = await withJob({ spec: constraints(...many) });
  expect((await surveyed()).workload('api').unchecked).toContain('further constraints');
});

test.each([
  ['spec', ['', 'distinct_hosts'], [{ group: 'default/api by node', scope: 'node' }]],
  ['groupSpec', ['', 'distinct_hosts', 'true'], [{ group: 'default/api main by node' }]],
  ['spec', ['', 'distinct_hosts', 'false'], []],
  ['spec', ['${node.datacenter}', 'distinct_property'], [{ scope: 'zone' }]],
  ['spec', ['${node.datacenter}', 'distinct_property', '2'], []],
])('in the %s, %j gives the rules %j', async (level, constraint, rules) => {
  const { surveyed } = await withJob({ [level]: constraints(constraint) });
  const strictlyApart = rules.map((rule) => ({ ...rule, mode: 'apart', strict: true }));
  expect((await surveyed()).workload('api').affinity).toMatchObject(strictlyApart);
});

test("a job that was not read stays in its node's node pool, and says so", async () => {
  const { read, surveyed, server } = await withJob({ spec: { NodePool: 'all' } });
  server.faults.push({ path: /^\/job\//, status: 500, times: 1 });
  for (const snapshot of [await read(), await surveyed()]) {
    expect(homesIn(snapshot)).toBe('abc');
    expect(snapshot.workload('api').unchecked).toEqual(['job constraints (not read)']);
  }
  expect(homesIn(await surveyed())).toBe('abcd');
});

test('reads a job again only for a new version, a new life, or after five minutes', async () => {
  const { surveyed, read, server, cluster } = await withJob({});
  cluster.run({ id: 'logs', type: 'system', on: ['a'] });
  cluster.run({ id: 'report/periodic-1', namespace: 'other', type: 'batch', on: ['a'] });
  const jobsRead = () => surveyed().then(() => takePaths(server, '/job/').sort());
  expect(await jobsRead()).toEqual(['/job/api', '/job/report%2Fperiodic-1']);
  expect(await jobsRead()).toEqual([]);

  cluster.allocations[0].job.version = 1;
  expect((await read()).workload('api').unchecked).toEqual(['job constraints (not read)']);
  expect(await jobsRead()).toEqual(['/job/api']);

  cluster.finish('api');
  cluster.run({ id: 'api', version: 1, on: ['d'] });
  expect(homesIn(await surveyed())).toBe('d');

  takePaths(server);
  vi.setSystemTime(Date.now() + 301_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await jobsRead()).toHaveLength(2);
});
