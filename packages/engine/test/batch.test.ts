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
  vms,
} from './support/builders.js';
import { cluster, nodesOf } from './support/cluster.js';

const withFree = (free, more = {}) =>
  cluster({ nodes: Object.entries(free).map(([id, GiBs]) => nodeWithFree(id, GiBs)), ...more });
const sized = (...sizes) => sizes.map((size, position) => vmOf(`w${position}`, size));

describe('a batch', () => {
  it('is spread as if each earlier workload ran, and answered in the request’s order', async () => {
    const { placements, summary } = await withFree({ a: 20, b: 19 }).place(sized(2, 8, 4));
    expect(placements).toMatchObject([
      { workload: 'w0', nodeId: 'b' },
      { workload: 'w1', nodeId: 'a' },
      { workload: 'w2', nodeId: 'b' },
    ]);
    expect(summary).toBe('Placed 3 workloads on 2 nodes by emptiest.');
  });

  it('is placed whole or not at all', async () => {
    const c = withFree({ a: 8, b: 7 });
    expect((await c.place(vms(3))).outcome).toBe('DECIDED');
    expect(await c.place(vms(4))).toMatchObject({
      outcome: 'NO_FIT',
      placements: [],
      summary:
        'No node fits "vm3" once 3 of the 4 workloads have a node, so none was placed: b would fit with 1 GiB more memory.',
    });
  });

  it('blames the workload that fits nowhere even alone', async () => {
    const answer = await withFree({ a: 8 }).place([
      ...sized(6, 6),
      vmOf('wide', 1, { cpuCores: 17 }),
    ]);
    expect(answer.summary).toBe(
      'No node fits "wide", so none was placed: a would fit with 1 more core.',
    );
  });

  it('keeps its own members apart', async () => {
    const c = withFree({ a: 60, b: 8 });
    expect(nodesOf(await c.place(vms(2, rules(apart('g')))))).toEqual({ vm0: 'a', vm1: 'b' });
    expect(await c.verdict(vms(3, rules(apart('g'))))).toBe('AFFINITY_APART');
  });

  it('is kept whole by the strict rule of the member that is placed last', async () => {
    const nodes = [node('a', { zone: 'z' }), node('b', { zone: 'z' })];
    const batch = [...vms(2, rules(together('g', BY_ZONE))), vmOf('last', 1, rules(together('g')))];
    expect(nodesOf(await cluster({ nodes }).place(batch))).toEqual({
      vm0: 'a',
      vm1: 'a',
      last: 'a',
    });
  });
});

describe('a batch that greedy placing would miss', () => {
  it('is packed, and says which node was passed up', async () => {
    const answer = await withFree({ a: 10, b: 6 }).place(sized(6, 5, 5));
    expect(nodesOf(answer)).toEqual({ w0: 'b', w1: 'a', w2: 'a' });
    expect(answer.placements[0].compromises).toEqual([
      'b would have 100% of its memory in use, and loadLimit is 90%.',
      'a ranked first, and was left so that the batch fits.',
    ]);
  });

  it('leaves the only node with a label to the workload that needs it', async () => {
    const nodes = [nodeWithFree('a', 9, { labels: { ssd: 'yes' } }), nodeWithFree('b', 8)];
    const batch = [vmOf('big', 8), vm('picky', { nodeSelector: { ssd: 'yes' } })];
    expect(nodesOf(await cluster({ nodes }).place(batch))).toEqual({ big: 'b', picky: 'a' });
  });

  it('does so too when a filter tells the workloads apart by name alone', async () => {
    const filter = {
      name: 'licence',
      filter: (_, { name }) => ({ allowed: [true, name === 'vm0'], reason: 'no licence' }),
    };
    const answer = await withFree({ a: 5, b: 4 }).place(vms(2), { filters: [filter] });
    expect(nodesOf(answer)).toEqual({ vm0: 'b', vm1: 'a' });
  });

  it('takes partners to a node that holds them all', async () => {
    const nodes = [node('small', { memoryMiB: 8 * GiB }), nodeWithFree('large', 12)];
    const answer = await cluster({ nodes }).place(vms(3, rules(together('g'))));
    expect(nodesOf(answer)).toEqual({ vm0: 'large', vm1: 'large', vm2: 'large' });
  });

  it('packs the storages of one node', async () => {
    const c = withFree({ a: 64 }, { storages: [local('x', 'a', 100), local('y', 'a', 60)] });
    const { placements } = await c.place([60, 50, 50].map((size, i) => vm(`w${i}`, disks(size))));
    expect(placements.map((placement) => placement.disks[0].storageId)).toEqual(['y', 'x', 'x']);
  });

  it('leaves shared storage to the node that has no other', async () => {
    const storages = [local('lvm', 'a', 1000, { usedGiB: 840 }), shared('ceph', 160)];
    const c = withFree({ a: 64, b: 64 }, { storages });
    expect((await c.capacity(vm('one', disks(10)))).count).toBe(32);
    expect((await c.place(vms(32, disks(10)))).outcome).toBe('DECIDED');
  });
});

describe('a soft rule', () => {
  it('lets a single node take all that fits', async () => {
    const { placements } = await withFree({ a: 20 }).place(vms(3, rules(apart('g', SOFT))));
    expect(placements.map(({ compromises }) => compromises.length)).toEqual([0, 1, 1]);
  });

  it('gives way when keeping it would leave another workload out', async () => {
    const near = rules(together('g', SOFT));
    const c = withFree({ a: 10, b: 6 }, { workloads: [guest('1', 'a', near)] });
    const answer = await c.place([vmOf('fond', 6, near), ...sized(5, 5)]);
    expect(nodesOf(answer)).toEqual({ fond: 'b', w0: 'a', w1: 'a' });
  });

  it('gives way when keeping it would use up the search', async () => {
    const near = rules(together('g', SOFT));
    const ids = Array.from({ length: 9 }, (_, position) => `n${position}`);
    const nodes = [
      ...ids.map((id) => nodeWithFree(id, 4)),
      nodeWithFree('roomy', 5, { cpuCores: 4 }),
    ];
    const c = cluster({ nodes, workloads: [guest('1', 'n0', near)] });
    // Nine wide workloads need the nine nodes, one of which the fond one would take first.
    const wide = ids.map((id, position) => vmOf(`wide-${id}`, 3 + position / 100, { cpuCores: 8 }));
    const fond = vm('fond', rules(...near.affinity, together('goes-first')));
    expect(nodesOf(await c.place([fond, ...wide])).fond).toBe('roomy');
  });
});

describe('the search', () => {
  it('says when it stopped at its limit', async () => {
    const nodes = Array.from({ length: 9 }, (_, position) => nodeWithFree(`n${position}`, 7));
    const batch = Array.from({ length: 10 }, (_, i) => vmOf(`w${i}`, 4 + i / 100));
    expect((await cluster({ nodes }).place(batch)).summary).toMatch(
      /^No node fits .* The search for another arrangement stopped at its limit\.$/,
    );
  });

  it('places a batch of the largest size', async () => {
    const answer = await withFree({ a: 64, b: 64 }).place(vms(500, { memoryMiB: 256 }));
    expect(answer.placements).toHaveLength(500);
  });
});
