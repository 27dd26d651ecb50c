import { mismatch } from '@berth/sdk';
import { expect, onTestFinished, test, vi } from 'vitest';
import { setUp, takePaths } from './support.js';

const NODES = [
  {
    name: 'a',
    nodeClass: 'web',
    datacenter: 'eu-1',
    attributes: { version: '1.9.7', cores: '8', signals: 'SIGHUP, SIGTERM' },
    meta: { rack: 'r1', role: 'web', password: 'hunter2' },
    drivers: ['docker', 'java'],
    hostVolumes: { certs: { ReadOnly: true }, 'certs[0]': { ReadOnly: true } },
  },
  {
    name: 'b',
    nodeClass: 'db,gpu',
    datacenter: 'eu-2',
    attributes: { version: '1.10.0-rc.1', cores: '16', 'plugins.secrets.aws.version': '1' },
    meta: { rack: 'r2', role: 'web' },
    hostVolumes: { certs: { ReadOnly: false } },
  },
  {
    name: 'c',
    datacenter: 'us.1',
    attributes: { version: '2.0.1+ent', signals: 'SIGTERM' },
    hostVolumes: { certs: { ReadOnly: false, ID: 'dynamic' } },
  },
  { name: 'd', nodeClass: 'web', datacenter: 'eu-1', nodePool: 'gpu', attributes: {} },
];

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
  [constraints(['${node.class}', 'set_contains_any', 'gpu,cache']), 'b'],
  [constraints(['${node.class}', 'regexp', '(?i)^W']), 'a'],
  [constraints(['${attr.signals}', 'set_contains', 'SIGTERM,SIGHUP']), 'a'],
  [constraints(['${meta.rack}', '=', 'r2']), 'b'],
  [constraints(['${meta.rack}', '=', 'r3']), ''],
  [constraints(['${meta.rack}', '!=', 'r2']), 'ac'],
  [constraints(['${meta.rack}', '!=', '']), 'ab'],
  [constraints(['${meta.rack}', 'is_set']), 'ab'],
  [constraints(['${meta.rack}', 'is_not_set']), 'c'],
  [constraints(['${meta.constructor}', 'is_set']), ''],
  [constraints(['${meta.rack}', '<', 'r2']), 'a'],
  [constraints(['${attr.cores}', '>', '9']), 'b'],
  [constraints(['${attr.cores}', '<=', '8.5']), 'a'],
  [constraints(['${attr.version}', 'semver', '>= 1.9.8']), 'bc'],
  [constraints(['${attr.version}', 'version', '>= 1.9.8']), 'c'],
  [constraints(['${attr.version}', 'version', '>= 1.10.0-beta, < 1.10.0-rc.2']), 'b'],
  [constraints(['${attr.version}', 'version', '~> 1.8']), 'a'],
  [constraints(['${attr.version}', 'version', '~> 1.8.0']), ''],
  [constraints(['${attr.version}', 'version', '!= 2.0.1']), 'ab'],
  [constraints(['${node.class}', '=', '${meta.role}']), 'a'],
  [constraints(['r1,r2', 'set_contains', '${meta.rack}']), 'ab'],
])('a job with %j may go to "%s"', async (spec, homes) => {
  const snapshot = await (await withJob({ spec })).surveyed();
  expect(homesIn(snapshot)).toBe(homes);
  expect(snapshot.workload('api').unchecked).toEqual([]);
});

const volume = (more) => ({ Volumes: { v: { Type: 'host', Source: 'certs', ...more } } });

test.each([
  [{ Tasks: [{ Driver: 'docker' }, { Driver: 'java' }] }, 'a'],
  [{ Tasks: [{ Driver: 'docker', Secrets: [{ Provider: 'aws' }] }] }, 'b'],
  [{ Networks: [{ Mode: 'none' }] }, 'abc'],
  [{ Networks: [{ Mode: 'cni/mesh' }] }, ''],
  [{ Networks: [{ DynamicPorts: [{ HostNetwork: 'default' }] }] }, 'abc'],
  [{ Networks: [{ DynamicPorts: [{ HostNetwork: 'public' }] }] }, ''],
  [volume({ ReadOnly: true }), 'ab'],
  [volume({ ReadOnly: false }), 'b'],
  [volume({ ReadOnly: true, PerAlloc: true }), 'a'],
])('a group with %j may go to "%s"', async (groupSpec, homes) => {
  const snapshot = await (await withJob({ groupSpec })).surveyed();
  expect([homesIn(snapshot), snapshot.workload('api').unchecked]).toEqual([homes, []]);
});

test("a node's labels show only the values that set nodes apart for some job", async () => {
  const spec = constraints(['${meta.rack}', '=', 'r1'], ['${meta.password}', '!=', 'other']);
  const { labels } = (await (await withJob({ spec })).surveyed()).node('a');
  expect(Object.keys(labels).filter((key) => key.includes('.'))).toEqual(['meta.rack']);
});

test("a job's pattern cannot make a read backtrack without end", async () => {
  const nodes = [{ name: 'a', meta: { long: `${'x'.repeat(200)}!` } }];
  const spec = constraints(['${meta.long}', 'regexp', '^(x+)+$']);
  const snapshot = await (
    await setUp({ nodes, jobs: [{ id: 'api', on: ['a'], spec }] })
  ).surveyed();
  expect(mismatch(snapshot.workload('api'), snapshot.node('a'))).toBeDefined();
});

test('names what it cannot test, at every level of the job', async () => {
  const task = {
    Driver: 'docker',
    ...constraints(['${node.class}', 'regexp', '('], ['${node.colour}', '=', 'red']),
    Resources: { Cores: 2, Devices: [{ Name: 'gpu' }] },
  };
  const { surveyed } = await withJob({
    spec: constraints(['${attr.version}', 'version', '> 1.2.3.4']),
    groupSpec: {
      ...constraints(['${meta.rack}', 'distinct_property', 'few']),
      Networks: [{ ReservedPorts: [{ Value: 80, HostNetwork: '${meta.net}' }] }],
      Volumes: { data: { Type: 'csi', Source: 'ebs' } },
      Tasks: [task],
    },
  });
  expect((await surveyed()).workload('api').unchecked).toEqual([
    'CSI volume ebs',
    'constraint ${attr.version} version > 1.2.3.4',
    'constraint ${meta.rack} distinct_property few',
    'constraint ${node.class} regexp (',
    'constraint ${node.colour} = red',
    'devices',
    'host network ${meta.net}',
    'reserved cores',
  ]);
});

test("a node's record is read once for each change, and without it the node is no room", async () => {
  const nodes = [{ name: 'a', maxAllocs: 5 }, { name: 'b' }];
  const { surveyed, server, cluster } = await setUp({ nodes, jobs: [{ id: 'api', on: ['a'] }] });
  async function limits() {
    const snapshot = await surveyed();
    const read = takePaths(server, '/node/').length;
    return [read, snapshot.node('a').maxWorkloads, snapshot.node('b').maxWorkloads];
  }
  expect(await limits()).toEqual([2, 5, undefined]);
  expect(await limits()).toEqual([0, 5, undefined]);
  cluster.record(cluster.node('b'), 'Node re-registered');
  server.faults.push({ path: /^\/node\//, status: 500, times: 1 });
  expect(await limits()).toEqual([1, 5, 0]);
  expect(await limits()).toEqual([1, 5, undefined]);
});

test('more constraints than the model takes do not break the read', async () => {
  const many = Array.from({ length: 200 }, (_, i) => ['${node.class}', 'regexp', `web|${i}`]);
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

test.each([
  ['spec', ['${meta.rack}'], { group: 'default/api', topologyKey: 'meta.rack', maxPerDomain: 1 }],
  ['groupSpec', ['${node.datacenter}', '2'], { group: 'default/api main', maxPerDomain: 2 }],
  ['spec', ['${node.unique.name}', '3'], { scope: 'node', maxPerDomain: 3 }],
])('in the %s, distinct_property on %j is the spread rule %j', async (level, [on, most], rule) => {
  const { surveyed } = await withJob({ [level]: constraints([on, 'distinct_property', most]) });
  const snapshot = await surveyed();
  const { spread, unchecked } = snapshot.workload('api');
  expect([spread, unchecked]).toMatchObject([[rule], []]);
  expect(Object.keys(snapshot.node('b').labels)).toContain(spread[0].topologyKey ?? 'node_name');
});

test('a job that was not read is locked, and says so', async () => {
  const { read, surveyed, server } = await withJob({ spec: { NodePool: 'all' } });
  server.faults.push({ path: /^\/job\//, status: 500, times: 1 });
  for (const snapshot of [await read(), await surveyed()]) {
    expect(homesIn(snapshot)).toBe('abc');
    expect(snapshot.workload('api').lock).toBe('its job has not been read');
  }
  expect(homesIn(await surveyed())).toBe('abcd');
});

test('reads a job again only for a new version, a new life, or after five minutes', async () => {
  const { surveyed, read, server, cluster } = await withJob({});
  cluster.run({ id: 'logs', type: 'system', on: ['a'] });
  cluster.run({ id: 'report/periodic-1', namespace: 'other', type: 'batch', on: ['a'] });
  const jobsRead = () => surveyed().then(() => takePaths(server, '/job/').sort());
  expect(await jobsRead()).toEqual(['/job/api', '/job/logs', '/job/report%2Fperiodic-1']);
  expect(await jobsRead()).toEqual([]);

  cluster.allocations[0].job.version = 1;
  expect((await read()).workload('api').lock).toBe('its job has not been read');
  expect(await jobsRead()).toEqual(['/job/api']);

  cluster.finish('api');
  cluster.run({ id: 'api', version: 1, on: ['d'] });
  expect(homesIn(await surveyed())).toBe('d');

  takePaths(server);
  vi.setSystemTime(Date.now() + 301_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await jobsRead()).toHaveLength(3);
});

test.each([[[]], [[{ path: '/evaluations', status: 500 }]]])(
  'a new version that has no allocation yet locks the job at the next survey, with the faults %j',
  async (faults) => {
    const { surveyed, server, cluster } = await setUp({
      nodes: [{ name: 'a' }, { name: 'b' }],
      jobs: [{ id: 'api', on: ['a', 'b'] }],
    });
    expect((await surveyed()).workload('api').lock).toBeUndefined();
    server.faults.push(...faults);
    cluster.allocations[0].job.spec = { Version: 1 };
    expect((await surveyed()).workload('api').lock).toContain('the latest is 1');
  },
);
