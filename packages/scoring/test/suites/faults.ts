import { evacuateWith, GiB, node, prepareCase, rebalanceWith, workload } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { move, movesOf, planned } from './moves.js';

export function describeFaults(strategy) {
  describe('faults of other balancers', () => {
    it('two equal nodes and one VM give an empty plan, however often it is asked', async () => {
      const inventory = { nodes: [node('a'), node('b')], workloads: [workload('vm', 'a')] };
      const prepared = prepareCase({ inventory });
      for (let round = 0; round < 5; round++) {
        expect((await prepared.rebalance(strategy)).migrations).toEqual([]);
      }
    });

    describe('node a at 90% CPU and 10% memory, node b the reverse', () => {
      const guests = (nodeId, cpuCores, memoryGiB) =>
        [1, 2, 3, 4].map((n) =>
          workload(`${nodeId}${n}`, nodeId, { cpuCores, memoryMiB: memoryGiB * GiB }),
        );
      const inventory = {
        nodes: ['a', 'b'].map((id) => node(id, { cpuCores: 40, memoryMiB: 40 * GiB })),
        workloads: [...guests('a', 9, 1), ...guests('b', 1, 9)],
      };

      it('reads blended 0, and cpu and memory 0.8', async () => {
        const { before, migrations } = await rebalanceWith(strategy, { inventory });
        expect(before.blended).toBeCloseTo(0, 12);
        expect(before.cpu).toBeCloseTo(0.8, 12);
        expect(before.memory).toBeCloseTo(0.8, 12);
        expect(migrations).toEqual([]);
      });

      it('per-resource finds the moves', async () => {
        const options = { objective: 'per-resource' };
        const { after, migrations } = await rebalanceWith(strategy, { inventory, options });
        const ids = migrations.map(({ workloadId }) => workloadId);
        expect(new Set(ids)).toEqual(new Set(['a1', 'a2', 'b1', 'b2']));
        expect(after.cpu).toBeCloseTo(0, 12);
        expect(after.memory).toBeCloseTo(0, 12);
      });
    });

    it('a 16-vCPU VM never migrates to a node with 8 threads', async () => {
      const wide = workload('wide', 'a', { cpuCores: 16, usedCpuCores: 2, memoryMiB: 16 * GiB });
      const inventory = (threads) => ({
        nodes: [
          node('a', { usedCpuCores: 12, usedMemoryMiB: 56 * GiB }),
          node('b', { usedCpuCores: 4, usedMemoryMiB: 16 * GiB }),
          node('emptiest', { cpuCores: threads }),
        ],
        workloads: [wide],
      });
      expect(await planned(strategy, inventory(16))).toEqual([move('wide', 'a', 'emptiest')]);
      expect(await planned(strategy, inventory(8))).toEqual([move('wide', 'a', 'b')]);
      const evacuation = await evacuateWith(strategy, { inventory: inventory(8), nodeIds: ['a'] });
      expect(movesOf(evacuation)).toEqual([move('wide', 'a', 'b')]);
    });
  });
}
