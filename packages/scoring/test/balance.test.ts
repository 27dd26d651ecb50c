import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Balance } from '../src/index.js';

const SEEDED = { seed: 7, numRuns: 200 };
const percent = fc.integer({ min: 1, max: 100 }).map((value) => value / 100);
const size = fc.constantFrom(8, 24, 64, 100);
const clusters = fc.array(fc.record({ cpu: percent, memory: percent, cores: size, GiB: size }), {
  minLength: 2,
  maxLength: 12,
});
const weight = fc.integer({ min: 1, max: 20 });
const objective = fc.constantFrom('blended', 'per-resource');
const measures = fc.record({ objective, cpuWeight: weight, memoryWeight: weight });
const EQUAL = { objective: 'blended', cpuWeight: 1, memoryWeight: 1 };

function loadsOf(cluster) {
  const nodes = cluster.map((node) => ({ cores: 16, GiB: 64, ...node }));
  return {
    counted: Int32Array.from(nodes.keys()),
    cpuCores: nodes.map(({ cores }) => cores),
    memoryMiB: nodes.map(({ GiB }) => GiB * 1024),
    usedCpuCores: nodes.map(({ cores, cpu }) => cores * cpu),
    usedMemoryMiB: nodes.map(({ GiB, memory }) => GiB * 1024 * memory),
  };
}

const figureOf = (cluster, measure = {}) =>
  new Balance(loadsOf(cluster), { ...EQUAL, ...measure }).figure;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const covariance = (a, b) => mean(a.map((value, at) => (value - mean(a)) * (b[at] - mean(b))));
const imbalance = (loads) => Math.sqrt(covariance(loads, loads) / (loads.length - 1)) / mean(loads);
const column = (cluster, resource) => cluster.map((node) => node[resource]);

describe('the figure', () => {
  const idle = { cpu: 0, memory: 0 };
  const busy = { cpu: 0.6, memory: 0.6 };

  it.each([
    ['no node', [], 0],
    ['one node', [busy], 0],
    ['idle nodes', [idle, idle], 0],
    ['even nodes', [busy, busy, busy], 0],
    ['all the load on one node', [idle, busy, idle, idle], 1],
  ])('with %s', (_, cluster, expected) => {
    expect(figureOf(cluster)).toBeCloseTo(expected, 12);
  });

  it('depends on the ratio of the weights alone', () => {
    const factors = fc.constantFrom(1e-9, 0.3, 7, 1e12);
    const property = fc.property(clusters, measures, factors, (cluster, measure, factor) => {
      const { cpuWeight, memoryWeight } = measure;
      const scaled = {
        ...measure,
        cpuWeight: cpuWeight * factor,
        memoryWeight: memoryWeight * factor,
      };
      expect(figureOf(cluster, scaled)).toBeCloseTo(figureOf(cluster, measure), 12);
    });
    fc.assert(property, SEEDED);
  });

  it('is that of the plain mean under equal weights', () => {
    const property = fc.property(clusters, weight, (cluster, both) => {
      const expected = imbalance(cluster.map(({ cpu, memory }) => (cpu + memory) / 2));
      expect(figureOf(cluster, { cpuWeight: both, memoryWeight: both })).toBeCloseTo(expected, 12);
    });
    fc.assert(property, SEEDED);
  });

  it('leaves out a resource of weight 0', () => {
    const property = fc.property(clusters, measures, (cluster, measure) => {
      const [cpu, memory] = [column(cluster, 'cpu'), column(cluster, 'memory')];
      expect(figureOf(cluster, { ...measure, memoryWeight: 0 })).toBeCloseTo(imbalance(cpu), 12);
      expect(figureOf(cluster, { ...measure, cpuWeight: 0 })).toBeCloseTo(imbalance(memory), 12);
    });
    fc.assert(property, SEEDED);
  });

  it('has a blended variance that expands into CPU, memory and covariance terms', () => {
    const property = fc.property(clusters, weight, weight, (cluster, cpuWeight, memoryWeight) => {
      const [cpu, memory] = [column(cluster, 'cpu'), column(cluster, 'memory')];
      const a = cpuWeight / (cpuWeight + memoryWeight);
      const b = 1 - a;
      const blendedMean = a * mean(cpu) + b * mean(memory);
      const figure = figureOf(cluster, { cpuWeight, memoryWeight });
      expect((figure * blendedMean) ** 2 * (cluster.length - 1)).toBeCloseTo(
        a * a * covariance(cpu, cpu) +
          b * b * covariance(memory, memory) +
          2 * a * b * covariance(cpu, memory),
        12,
      );
    });
    fc.assert(property, SEEDED);
  });
});

describe('the figure after a shift', () => {
  it('is that of the changed cluster, and never below the floor', () => {
    const property = fc.property(
      clusters,
      measures,
      fc.record({ cpu: percent, memory: percent, sourceCounts: fc.boolean() }),
      (cluster, measure, { cpu, memory, sourceCounts }) => {
        const all = loadsOf(cluster);
        const targets = all.counted.slice(1);
        const loads = { ...all, counted: sourceCounts ? all.counted : targets };
        const shift = {
          source: 0,
          cpuCores: cpu * loads.usedCpuCores[0],
          memoryMiB: memory * loads.usedMemoryMiB[0],
        };
        const balance = new Balance(loads, measure);
        const figures = balance.after(shift, targets);

        targets.forEach((target, position) => {
          const moved = (used, amount) =>
            used.with(0, used[0] - amount).with(target, used[target] + amount);
          const changed = {
            ...loads,
            usedCpuCores: moved(loads.usedCpuCores, shift.cpuCores),
            usedMemoryMiB: moved(loads.usedMemoryMiB, shift.memoryMiB),
          };
          expect(figures[position]).toBeCloseTo(new Balance(changed, measure).figure, 12);
          expect(balance.floorAfter(shift)).toBeLessThanOrEqual(figures[position] + 1e-13);
        });
      },
    );
    fc.assert(property, SEEDED);
  });

  it('stays exact at perfect balance, where running sums cancel', () => {
    const property = fc.property(percent, percent, measures, (level, share, measure) => {
      const gap = level * share;
      const cluster = [level + gap, level, level - gap].map((load) => ({
        cpu: load,
        memory: load,
      }));
      const shift = { source: 0, cpuCores: 16 * gap, memoryMiB: 64 * 1024 * gap };
      expect(new Balance(loadsOf(cluster), measure).after(shift, [2])[0]).toBeLessThan(1e-14);
    });
    fc.assert(property, SEEDED);
  });
});
