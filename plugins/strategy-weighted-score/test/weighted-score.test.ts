import { GiB, node, placeWith, scoresWith, vm } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { weightedScore } from '../src/index.js';

const near = (value) => expect.closeTo(value, 12);
const usedPercent = (id, cpu, memory) =>
  node(id, { cpuCores: 100, memoryMiB: 100 * GiB, usedCpuCores: cpu, usedMemoryMiB: memory * GiB });
const storage = (id, nodeId, usedGiB, totalGiB = 100) => ({
  id,
  nodeIds: [nodeId],
  totalGiB,
  usedGiB,
});

const nodes = [usedPercent('a', 60, 50), usedPercent('b', 30, 70)];
const example = {
  inventory: { nodes, storages: [storage('lvm', 'a', 70), storage('lvm', 'b', 50)] },
  workloads: [vm('web', { disks: [{ sizeGiB: 20 }] })],
};
const scores = async (changes = {}) =>
  Object.fromEntries(await scoresWith(weightedScore, { ...example, ...changes }));
const placements = async (changes = {}) =>
  (await placeWith(weightedScore, { ...example, ...changes })).answer.placements;

describe('the score', () => {
  it('is 0.42 at 60/50/70% used, and 0.50 at 30/70/50%, which wins', async () => {
    expect(await scores()).toEqual({ a: near(0.42), b: near(0.5) });
    expect(await placements()).toMatchObject([{ nodeId: 'b' }]);
  });

  it('is given term by term, and the points sum to it', async () => {
    const [{ terms, candidates }] = await placements();
    expect(terms).toEqual([
      { name: 'freeCpu', weight: near(0.4), value: near(0.7), points: near(0.28) },
      { name: 'freeMemory', weight: near(0.4), value: near(0.3), points: near(0.12) },
      { name: 'freeStorage', weight: near(0.2), value: near(0.5), points: near(0.1) },
    ]);
    const sums = candidates.map((one) => one.terms.reduce((sum, { points }) => sum + points, 0));
    expect(sums).toEqual([near(0.5), near(0.42)]);
  });

  it('drops the storage term on a cluster with no storages', async () => {
    expect(await scores({ inventory: { nodes } })).toEqual({ a: near(0.45), b: near(0.5) });
    const [{ terms }] = await placements({ inventory: { nodes } });
    expect(terms.map(({ name }) => name)).toEqual(['freeCpu', 'freeMemory']);
  });

  it('counts no less than no free CPU', async () => {
    expect(await scores({ inventory: { nodes: [usedPercent('a', 250, 50)] } })).toEqual({
      a: near(0.25),
    });
  });

  it('ties go to the lowest id', async () => {
    const inventory = { nodes: [usedPercent('n2', 10, 30), usedPercent('n10', 30, 10)] };
    expect(await placements({ inventory })).toMatchObject([{ nodeId: 'n10' }]);
  });
});

describe('the storage that counts', () => {
  const options = { cpuWeight: 0, memoryWeight: 0 };
  const storages = [storage('big', 'a', 600, 1000), storage('small', 'a', 1, 10)];

  it.each([
    ['the emptiest, with no disk', [], 0.9],
    ['the emptiest that has room', [{ sizeGiB: 10 }], 0.4],
    ['the one asked for', [{ sizeGiB: 1, storage: 'big' }], 0.4],
    ['the largest disk’s', [{ sizeGiB: 1, storage: 'big' }, { sizeGiB: 2 }], 0.9],
  ])('is %s', async (_, disks, score) => {
    const given = { inventory: { nodes, storages }, workloads: [vm('web', { disks })], options };
    expect((await scores(given)).a).toBeCloseTo(score, 12);
  });

  it('is absent, and all tie, when it alone has weight and there is none', async () => {
    expect(await scores({ inventory: { nodes }, options })).toEqual({ a: 0, b: 0 });
  });
});

describe('the weights', () => {
  it.each([1e-9, 1, 1e9])('count by their ratio alone, at a scale of %d', async (scale) => {
    const options = { cpuWeight: scale, memoryWeight: 3 * scale, storageWeight: 0 };
    expect(await scores({ options })).toEqual({ a: near(0.475), b: near(0.4) });
  });

  it.each([
    [
      { cpuWeight: 0, memoryWeight: 0, storageWeight: 0 },
      'options: all weights are 0; set one of cpuWeight',
    ],
    [{ cpuWeight: -1 }, 'options.cpuWeight: must be 0 or more'],
    [{ cpuWeight: Infinity }, 'options.cpuWeight: must be a finite number'],
    [
      { diskWeight: 1 },
      'options.diskWeight: is not a known key; use cpuWeight, memoryWeight, storageWeight',
    ],
  ])('%j are refused', async (options, message) => {
    await expect(scores({ options })).rejects.toThrow(message);
  });
});
