import { describe, expect, it } from 'vitest';
import { imbalance } from '../src/index.js';
import { node, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';

const atPercent = (id, usedCpuCores, usedMemoryMiB, fields = {}) =>
  node(id, { cpuCores: 100, memoryMiB: 100, usedCpuCores, usedMemoryMiB, ...fields });
const of = (nodes, weights?) => imbalance(cluster({ nodes }).state, weights);
const near = (value) => expect.closeTo(value, 12);
const opposites = [atPercent('a', 90, 10), atPercent('b', 10, 90)];

describe('imbalance', () => {
  it('of opposite skews cancels out in blended, and shows in cpu and memory', () => {
    expect(of(opposites)).toEqual({
      blended: near(0),
      cpu: near(0.8),
      memory: near(0.8),
      perResource: near(0.8),
      cpuWeight: 1,
      memoryWeight: 1,
    });
  });

  it('blends by the ratio of the weights', () => {
    expect(of(opposites, { cpuWeight: 3, memoryWeight: 1 }).blended).toBeCloseTo(0.4, 12);
    expect(of(opposites, { cpuWeight: 30, memoryWeight: 10 }).blended).toBeCloseTo(0.4, 12);
  });

  it('is 1, and no more, with all the load on one of any number of nodes', () => {
    for (let count = 2; count <= 40; count++) {
      const nodes = Array.from({ length: count }, (_, i) => atPercent(`n${i}`, i ? 0 : 70, 0));
      expect(of(nodes).cpu).toBeCloseTo(1, 12);
      expect(of(nodes).cpu).toBeLessThanOrEqual(1);
    }
  });

  it.each([
    ['no nodes', []],
    ['one node', [atPercent('a', 90, 10)]],
    ['no load', [atPercent('a', 0, 0), atPercent('b', 0, 0)]],
  ])('is 0 with %s', (_, nodes) => {
    expect(of(nodes)).toMatchObject({ blended: 0, cpu: 0, memory: 0 });
  });

  it('counts the ready nodes only', () => {
    const others = [
      atPercent('c', 0, 0, { status: 'draining' }),
      atPercent('d', null, null),
      atPercent('e', 0, 0),
    ];
    const c = cluster({ nodes: [...opposites, ...others] });
    c.cordon('e');
    expect(imbalance(c.state)).toEqual(of(opposites));
  });

  it('includes reservations', async () => {
    const c = cluster({ nodes: [node('a'), node('b')] });
    await c.reserve(vm('held'));
    expect(imbalance(c.state).blended).toBeCloseTo(1, 12);
  });
});
