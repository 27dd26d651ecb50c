import { GiB, node, placeWith, vm } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { topsis } from '../src/index.js';

const near = (value) => expect.closeTo(value, 12);
const using = (id, usedCpuCores, usedGiB) =>
  node(id, { usedCpuCores, usedMemoryMiB: usedGiB * GiB });
const mixed = [using('cpu-hot', 12, 8), using('memory-hot', 2, 48), using('warm', 9, 30)];

async function candidates(nodes, options?) {
  const given = { inventory: { nodes }, workloads: [vm('web')], options };
  return (await placeWith(topsis, given)).answer.placements[0].candidates;
}

describe('the score', () => {
  it('is given by four terms, whose points sum to it', async () => {
    const all = await candidates(mixed);
    expect(all.find(({ nodeId }) => nodeId === 'cpu-hot').terms).toMatchObject([
      { name: 'typicalCpuLoad', weight: near(1 / 18) },
      { name: 'peakCpuLoad', weight: near(2 / 18), value: 14 / 16 },
      { name: 'typicalMemoryLoad', weight: near(5 / 18) },
      { name: 'peakMemoryLoad', weight: near(10 / 18), value: 48 / 64 },
    ]);
    const sums = all.map(({ terms }) => terms.reduce((sum, { points }) => sum + points, 0));
    expect(sums).toEqual(all.map(({ score }) => near(score)));
  });

  it('is 1 for a node that is best on every count, and 0 for one that is worst', async () => {
    expect(await candidates([using('busy', 8, 32), using('idle', 1, 1)])).toMatchObject([
      { nodeId: 'idle', score: 1 },
      { nodeId: 'busy', score: 0 },
    ]);
  });

  it('is 0 for the only candidate', async () => {
    expect(await candidates([node('a')])).toMatchObject([{ score: 0 }]);
  });

  it('ties go to the lowest id, also when loads differ by rounding', async () => {
    const nodes = [using('n2', 0.3, 1), using('n10', 0.1 + 0.2, 1)];
    expect(await candidates(nodes)).toMatchObject([
      { nodeId: 'n10', score: 0 },
      { nodeId: 'n2', score: 0 },
    ]);
  });
});

describe('the weights', () => {
  it.each([
    [{ memoryWeight: 0 }, 'memory-hot'],
    [{ cpuWeight: 0 }, 'cpu-hot'],
  ])('%j choose %s', async (options, nodeId) => {
    expect((await candidates(mixed, options))[0].nodeId).toBe(nodeId);
  });

  it.each([1e-9, 1e9])('count by their ratio alone, at a scale of %d', async (scale) => {
    const usual = (await candidates(mixed)).map(({ nodeId, score }) => ({
      nodeId,
      score: near(score),
    }));
    expect(await candidates(mixed, { cpuWeight: scale, memoryWeight: 5 * scale })).toMatchObject(
      usual,
    );
  });

  it('are refused when all are 0', async () => {
    await expect(candidates(mixed, { cpuWeight: 0, memoryWeight: 0 })).rejects.toThrow(
      'options: all weights are 0; set one of cpuWeight, memoryWeight above 0',
    );
  });
});
