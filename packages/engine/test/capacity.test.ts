import { describe, expect, it } from 'vitest';
import {
  apart,
  BY_ZONE,
  disks,
  GiB,
  guest,
  local,
  node,
  nodeWithFree,
  rules,
  shared,
  SOFT,
  together,
  vm,
  vmOf,
} from './support/builders.js';
import { cluster } from './support/cluster.js';

/** Memory alone would allow 2, 5 and 6. */
const nodes = [
  nodeWithFree('a', 11, { zone: 'x', extra: { gpu: 1 } }),
  nodeWithFree('b', 20, { zone: 'x', extra: { gpu: 2 } }),
  nodeWithFree('c', 24, { zone: 'y' }),
];

describe('capacity', () => {
  it('counts per node, less what is reserved', async () => {
    const c = cluster({ nodes: [...nodes, { id: 'd', status: 'offline' }] });
    await c.reserve(vm('held'));
    expect(await c.capacity(vm('one'))).toEqual({
      count: 12,
      limitedBy: 'INSUFFICIENT_MEMORY',
      summary: '12 more fit; memory runs out first.',
      nodes: [
        { nodeId: 'a', count: 2, limitedBy: 'INSUFFICIENT_MEMORY' },
        { nodeId: 'b', count: 5, limitedBy: 'INSUFFICIENT_MEMORY' },
        { nodeId: 'c', count: 5, limitedBy: 'INSUFFICIENT_MEMORY' },
        { nodeId: 'd', count: 0, limitedBy: 'NODE_OFFLINE' },
      ],
    });
  });

  it.each([
    ['extra', { extra: { gpu: 1 } }, {}, 3, 'INSUFFICIENT_EXTRA'],
    ['a CPU ceiling', { cpuCores: 16 }, { overcommit: { cpu: 1 } }, 3, 'CPU_CEILING'],
    ['a memory ceiling', {}, { overcommit: { memory: 0.1 } }, 3, 'MEMORY_CEILING'],
    ['apart by node', rules(apart('g')), {}, 3, 'AFFINITY_APART'],
    ['apart by zone', rules(apart('g', BY_ZONE)), {}, 2, 'AFFINITY_APART'],
    ['the best node to be together on', rules(together('g')), {}, 6, 'INSUFFICIENT_MEMORY'],
    [
      'the best zone to be together in',
      rules(together('g', BY_ZONE)),
      {},
      7,
      'INSUFFICIENT_MEMORY',
    ],
    ['no soft rule', rules(apart('g', SOFT)), {}, 13, 'INSUFFICIENT_MEMORY'],
  ])('is limited by %s', async (_, fields, policy, count, limitedBy) => {
    const answer = await cluster({ nodes }, policy).capacity(vm('one', fields));
    expect(answer).toMatchObject({ count, limitedBy });
    expect(answer.summary).not.toContain('undefined');
  });

  it('keeps a new group on one node although an outsider of it is there', async () => {
    const shy = guest('shy', 'a', { ...rules(apart('g', { outsider: true })), usedMemoryMiB: 0 });
    const answer = await cluster({ nodes, workloads: [shy] }).capacity(
      vm('one', rules(together('g'))),
    );
    expect(answer.count).toBe(6);
  });

  it('counts a shared storage once, after the local ones', async () => {
    const c = cluster({ nodes, storages: [shared('ceph', 35), local('lvm', 'a', 25)] });
    expect(await c.capacity(vm('one', disks(10)))).toMatchObject({
      count: 5,
      summary: '5 more fit; storage runs out first.',
    });
  });

  it('leaves the spare room out', async () => {
    const c = cluster({ nodes: [node('a'), node('b'), node('c')] }, { spareNodes: 1 });
    expect(await c.capacity(vm('one'))).toMatchObject({ count: 32, limitedBy: 'SPARE_NODES' });
  });

  it('is never 0 while one can be placed', async () => {
    const c = cluster(
      {
        nodes: [node('a', { memoryMiB: 128 * GiB }), nodeWithFree('b', 10), nodeWithFree('c', 6)],
        workloads: [guest('1', 'a', { memoryMiB: 6 * GiB })],
      },
      { spareNodes: 1 },
    );
    expect(await c.verdict(vmOf('one', 10))).toBe('DECIDED');
    expect((await c.capacity(vmOf('one', 10))).count).toBe(1);
  });

  it('names the nearest miss when none fits', async () => {
    expect(await cluster({ nodes }).capacity(vmOf('one', 26))).toMatchObject({
      count: 0,
      limitedBy: 'INSUFFICIENT_MEMORY',
      summary: 'No more fit: c would fit with 2 GiB more memory.',
    });
  });

  it('has no limit to name on a cluster with no nodes', async () => {
    expect(await cluster({}).capacity(vm('one'))).toMatchObject({ count: 0, limitedBy: null });
  });

  it('stops at the largest 32-bit integer', async () => {
    expect(await cluster({ nodes }).capacity(vm('one', { memoryMiB: 5e-324 }))).toMatchObject({
      count: 2 ** 31 - 1,
      limitedBy: 'INSUFFICIENT_MEMORY',
    });
  });

  it('refuses a workload without memory', async () => {
    await expect(cluster({ nodes }).capacity(vmOf('one', 0))).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      field: 'workload.memoryMiB',
    });
  });
});
