import { GiB, node, placeInTurn, scoresWith, vm } from '@berth/testkit';
import { expect, it } from 'vitest';
import { topsis } from '../src/index.js';

it('20 VMs in one second, while the figures lag, spread as if each earlier one ran', async () => {
  // d starts four such VMs ahead of the others.
  const busy = node('d', { usedCpuCores: 8, usedMemoryMiB: 16 * GiB });
  const answers = await placeInTurn(topsis, {
    inventory: { nodes: [node('a'), node('b'), node('c'), busy] },
    workloads: Array.from({ length: 20 }, (_, position) => vm(`vm${position}`)),
  });
  const chosen = answers.map(({ placements }) => placements[0].nodeId);
  expect(chosen.join('')).toBe('abc'.repeat(4) + 'abcd'.repeat(2));
});

it('a 16-vCPU VM never goes to the emptiest node when that has 8 threads', async () => {
  const busy = node('busy', { usedCpuCores: 15, usedMemoryMiB: 56 * GiB });
  const scores = await scoresWith(topsis, {
    inventory: { nodes: [node('empty', { cpuCores: 8 }), busy] },
    workloads: [vm('wide', { cpuCores: 16 })],
  });
  expect([...scores.keys()]).toEqual(['busy']);
});
