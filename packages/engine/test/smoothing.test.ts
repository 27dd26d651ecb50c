import { parseInventory } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { smooth } from '../src/index.js';
import { guest, node } from './support/builders.js';

/** The CPU use of nodes a and b and of one guest, once each reading has been folded in. */
function smoothed(rounds, ...readings) {
  let last;
  for (const [a, b, nodeId, usedCpuCores, state] of readings) {
    const snapshot = parseInventory({
      nodes: [node('a', { usedCpuCores: a }), node('b', { usedCpuCores: b })],
      workloads: [guest('1', nodeId, { usedCpuCores, state })],
    });
    last = smooth(snapshot, last && JSON.parse(JSON.stringify(last.averages)), rounds);
  }
  return [...last.snapshot.nodes, ...last.snapshot.workloads].map((one) => one.usedCpuCores);
}

describe('smoothing', () => {
  it.each([
    ['starts at the first reading', 3, [[3, 1, 'a', 2]], [3, 1, 2]],
    [
      'damps a spike, a host’s own too',
      3,
      [
        [3, 1, 'a', 2],
        [11, 5, 'a', 10],
      ],
      [7, 3, 6],
    ],
    [
      'over one round changes nothing',
      1,
      [
        [3, 1, 'a', 2],
        [11, 5, 'a', 10],
      ],
      [11, 5, 10],
    ],
    [
      'follows a migration at once',
      3,
      [
        [9, 1, 'a', 8],
        [1, 5, 'b', 4],
      ],
      [1, 7, 6],
    ],
    [
      'drops a workload that has stopped',
      3,
      [
        [9, 1, 'a', 8],
        [1, 1, 'a', 0, 'stopped'],
      ],
      [1, 1, 0],
    ],
    [
      'leaves an unknown figure unknown',
      3,
      [
        [9, 1, 'a', 8],
        [null, 1, 'a', null],
      ],
      [null, 1, null],
    ],
  ])('%s', (_, rounds, readings, expected) => {
    expect(smoothed(rounds, ...readings)).toEqual(expected);
  });
});
