import { parseInventory } from '@berth/sdk';
import { expect, test } from 'vitest';
import { importDocument } from '../src/import/document.js';

const node = (ID, NodeClass, type, life = 'on-demand') => ({
  ID,
  Name: ID,
  NodeClass,
  NodePool: 'default',
  Datacenter: 'dc1',
  Status: 'ready',
  Drain: false,
  SchedulingEligibility: 'eligible',
  CreateIndex: 1,
  ModifyIndex: 1,
  HostVolumes: null,
  Drivers: { docker: { Detected: true, Healthy: true } },
  NodeResources: {
    Cpu: { CpuShares: 10_000 },
    Memory: { MemoryMB: 16_000 },
    Disk: { DiskMB: 9000 },
  },
  ReservedResources: { Cpu: { CpuShares: 500 }, Memory: { MemoryMB: 1000 } },
  Meta: { token: 'hunter2' },
  Attributes: {
    'cpu.numcores': '4',
    'platform.aws.instance-type': type,
    'platform.aws.instance-life-cycle': life,
  },
});
const job = (ID, Type, Namespace) => ({
  ID,
  Type,
  Namespace,
  Version: 0,
  Datacenters: ['*'],
  TaskGroups: [
    {
      Name: 'main',
      Count: 2,
      Tasks: [
        {
          Name: 'main',
          Driver: 'docker',
          Env: { KEY: 'hunter2' },
          Resources: { CPU: 100, MemoryMB: 200 },
        },
      ],
    },
  ],
});
const allocation = ({ ID: JobID, Type: JobType, Namespace }, NodeID) => ({
  ID: `${JobID}-${NodeID}`,
  Name: `${JobID}.main`,
  Namespace,
  JobID,
  JobType,
  JobVersion: 0,
  TaskGroup: 'main',
  NodeID,
  DesiredStatus: 'run',
  ClientStatus: 'running',
  CreateIndex: 1,
  AllocatedResources: { Tasks: { main: { Cpu: { CpuShares: 100 }, Memory: { MemoryMB: 200 } } } },
});

const nodes = [node('a', 'web', 'big'), node('b', 'web', 'big', 'spot'), node('c', '', '')];
const [api, logs] = [job('api', 'service', 'shop'), job('logs', 'system', 'default')];
const allocations = [allocation(api, 'a'), allocation(api, 'b'), allocation(logs, 'a')];
const whole = [allocations, api, logs, ...nodes];

function read(document, listed = []) {
  const { inventory, warnings } = importDocument(document, listed);
  const snapshot = parseInventory(inventory);
  return { ...snapshot, warnings, locked: snapshot.workloads.filter(({ lock }) => lock).length };
}

test('classes are pools, and a listed type is offered less the reserve and the system jobs', () => {
  const cluster = read(whole, [{ id: 'small', poolId: 'web', cpuCores: 2, memoryMiB: 8000 }]);
  expect(cluster.nodes.map(({ poolId, flavorId }) => `${poolId} ${flavorId}`)).toEqual([
    'web big',
    'web big/spot',
    'default 4cpu-16gb',
  ]);
  expect(cluster.pools[1].flavors[2]).toMatchObject({
    id: 'small',
    cpuCores: 4.4,
    memoryMiB: 8000 - 600 - 1000 - 200,
  });
  expect(cluster).toMatchObject({ warnings: [], locked: 0 });
  expect(JSON.stringify(cluster)).not.toContain('hunter2');
  expect(read({ nodes, allocations, jobs: [{ Job: api }, logs] })).toEqual(read(whole));
});

test.each([
  [allocations, "has none of Nomad's nodes"],
  [nodes, 'has no allocations'],
  [[allocations, { ...nodes[0], NodeResources: null }], 'nodes without their resources'],
  [[nodes, { ...allocations[0], AllocatedResources: null }], 'allocations without their resources'],
  [[allocations, { ...nodes[0], Drain: 3 }], '[1].Drain: must be true or false'],
])('a partial file is refused: %#', (document, problem) => {
  expect(() => importDocument(document)).toThrow(problem);
});

test.each([
  [[allocations, logs, nodes], 'lacks the jobs shop/api', 2],
  [[allocations, api, logs, nodes[0]], 'Allocations of shop/api run on nodes', 1],
  [[allocations.slice(0, 2), api, nodes], 'only the namespace shop', 0],
])('a gap is named, and what it may concern stays: %#', (document, warning, locked) => {
  expect(read(document)).toMatchObject({ warnings: [expect.stringContaining(warning)], locked });
});
