import { GiB, node, placeWith, scoresWith, vm } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { bruteforce } from '../src/index.js';

/** On two nodes, the imbalance is the gap between their loads over their sum. */
const imbalance = (a, b) => Math.abs(a - b) / (a + b);
const used = (cpu, memory) => ({ usedCpuCores: 16 * cpu, usedMemoryMiB: 64 * GiB * memory });
const nodes = [node('a', used(0.5, 0.125)), node('b', used(0.125, 0.25))];
/** A quarter of a node's CPU and an eighth of its memory. */
const workloads = [vm('new', { cpuCores: 4, memoryMiB: 8 * GiB })];
const scores = (options, inventory = { nodes }) =>
  scoresWith(bruteforce, { inventory, workloads, options });

describe('placing', () => {
  it('scores 1 − the blended imbalance afterwards', async () => {
    const byNode = await scores({});
    expect(byNode.get('a')).toBeCloseTo(1 - imbalance(0.5, 0.1875), 12);
    expect(byNode.get('b')).toBeCloseTo(1 - imbalance(0.3125, 0.375), 12);
  });

  it('follows the weights', async () => {
    const byNode = await scores({ cpuWeight: 0 });
    expect(byNode.get('a')).toBeCloseTo(1, 12);
    expect(byNode.get('b')).toBeCloseTo(1 - imbalance(0.125, 0.375), 12);
  });

  it('follows the objective', async () => {
    const figure = Math.hypot(imbalance(0.5, 0.375), imbalance(0.125, 0.375)) / Math.SQRT2;
    expect((await scores({ objective: 'per-resource' })).get('b')).toBeCloseTo(1 - figure, 12);
  });

  it("shows each resource's imbalance beside the score", async () => {
    const result = await placeWith(bruteforce, { inventory: { nodes }, workloads });
    const [best] = result.candidates(result.answer.placements[0].workload, 1);
    expect(best.terms).toEqual([
      { name: 'balance', weight: 1, value: best.score, points: best.score },
      { name: 'cpuImbalance', weight: 0, value: expect.closeTo(1 / 7, 12), points: 0 },
      { name: 'memoryImbalance', weight: 0, value: expect.closeTo(0.5, 12), points: 0 },
    ]);
  });

  it('counts only the ready nodes', async () => {
    const others = [node('c', { status: 'offline' }), node('d', { status: 'cordoned' })];
    expect(await scores({}, { nodes: [...nodes, ...others] })).toEqual(await scores({}));
  });

  it('gives a single node the score 1', async () => {
    expect([...(await scores({}, { nodes: [node('a')] }))]).toEqual([['a', 1]]);
  });

  it('never puts a 16-vCPU VM on a node with 8 threads', async () => {
    const inventory = { nodes: [node('busy', used(0.9, 0.8)), node('empty', { cpuCores: 8 })] };
    const byNode = await scoresWith(bruteforce, {
      inventory,
      workloads: [vm('wide', { cpuCores: 16 })],
    });
    expect([...byNode.keys()]).toEqual(['busy']);
  });
});
