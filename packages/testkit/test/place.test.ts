import { z } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { GiB, node, placeInTurn, placeWith, scoresWith, vm, workload } from '../src/index.js';

const fullest = {
  name: 'fullest',
  options: z.strictObject({ scale: z.number().default(1) }),
  place: ({ nodes }, { candidates }, { scale }) => ({
    scores: Array.from(
      candidates,
      (n: number) => (scale * nodes.usedMemoryMiB[n]) / nodes.memoryMiB[n],
    ),
  }),
};
const given = {
  inventory: {
    nodes: [node('a'), node('b')],
    workloads: [workload('1', 'b', { memoryMiB: 32 * GiB })],
  },
  workloads: [vm('web')],
};

describe('placeWith', () => {
  it('runs a strategy behind the hard constraints of the policy', async () => {
    const nodeUnder = async (policy) =>
      (await placeWith(fullest, { ...given, policy })).answer.placements[0].nodeId;
    expect(await nodeUnder(undefined)).toBe('b');
    expect(await nodeUnder({ overcommit: { memory: 0.5 } })).toBe('a');
  });

  it.each([
    ['its schema', fullest],
    ['a strategy that takes none', { ...fullest, options: undefined }],
  ])('refuses options as a server would for %s', async (_, strategy) => {
    await expect(placeWith(strategy, { ...given, options: { sclae: 1 } })).rejects.toMatchObject({
      field: 'options.sclae',
    });
  });

  it('refuses two workloads of one name, as a server would', async () => {
    const workloads = [vm('web'), vm('web')];
    await expect(placeWith(fullest, { ...given, workloads })).rejects.toMatchObject({
      field: 'workloads[1].name',
    });
  });
});

describe('placeInTurn', () => {
  it('holds each workload’s room, and goes on after a refusal', async () => {
    const workloads = [32, 65, 1].map((size) => vm(`w${size}`, { memoryMiB: size * GiB }));
    const answers = await placeInTurn(fullest, {
      ...given,
      workloads,
      policy: { loadLimit: 'none' },
    });
    expect(answers.map(({ placements }) => placements[0]?.nodeId)).toEqual(['b', undefined, 'a']);
  });
});

describe('scoresWith', () => {
  it('gives every score, best first', async () => {
    const scores = await scoresWith(fullest, { ...given, options: { scale: 0.5 } });
    expect([...scores]).toEqual([
      ['b', 0.25],
      ['a', 0],
    ]);
  });

  it('throws the reason when nothing was placed', async () => {
    const workloads = [vm('huge', { memoryMiB: 65 * GiB })];
    await expect(scoresWith(fullest, { ...given, workloads })).rejects.toThrow(
      'a would fit with 1 GiB more memory',
    );
  });
});
