import { GiB, node, workload } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { plainBruteforce } from '../../../tools/bench/src/plain-search.js';
import { describeBalancing } from '../../../packages/scoring/test/suites/index.js';
import { move, planned } from '../../../packages/scoring/test/suites/moves.js';
import { bruteforce } from '../src/index.js';

describeBalancing(bruteforce, plainBruteforce);

describe('moves that reach perfect balance', () => {
  // Each guest adds 15% to the blended load, in another mix, so each rounds in its own way.
  const guest = (id, cpu) =>
    workload(id, 'a', {
      cpuCores: 4,
      memoryMiB: 32 * GiB,
      usedCpuCores: cpu / 10,
      usedMemoryMiB: (30 - cpu) * GiB,
    });
  const host = (id, percent) =>
    node(id, {
      cpuCores: 10,
      memoryMiB: 100 * GiB,
      usedCpuCores: percent / 10,
      usedMemoryMiB: percent * GiB,
    });
  const nodes = [host('a', 62), host('b', 47), host('c', 32)];

  it('tie, so the lowest id wins', async () => {
    for (let cpu = 1; cpu < 29; cpu++) {
      const workloads = [guest('first', cpu), guest('second', 29 - cpu)];
      expect(await planned(bruteforce, { nodes, workloads })).toEqual([move('first', 'a', 'c')]);
    }
  });

  it('beat a move that misses it by less than running sums can tell', async () => {
    const workloads = [{ ...guest('first', 10), usedCpuCores: 1 + 1e-9 }, guest('second', 10)];
    expect(await planned(bruteforce, { nodes, workloads })).toEqual([move('second', 'a', 'c')]);
  });
});

describe('the options', () => {
  it('default to equal weights, blended, whatever the cost', () => {
    const options = bruteforce.options.parse({});
    expect(options.costTolerance).toBe(0);
    expect(bruteforce.measure(options)).toEqual({
      cpuWeight: 1,
      memoryWeight: 1,
      objective: 'blended',
    });
  });

  it.each([
    [{ cpuWeight: 0, memoryWeight: 0 }, /all weights are 0/],
    [{ cpuWeight: -1 }, /cpuWeight/],
    [{ costTolerance: 1.5 }, /costTolerance/],
    [{ objective: 'peak' }, /objective/],
    [{ storageWeight: 1 }, /storageWeight/],
  ])('refuse %j', (options, message) => {
    expect(() => bruteforce.options.parse(options)).toThrow(message);
  });
});
