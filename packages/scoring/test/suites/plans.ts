import { evacuateWith, GiB, node, workload } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { move, movesOf, planned } from './moves.js';

/** Takes `sixteenths` of a default node's CPU, and as much of its memory. */
const guest = (id, nodeId, sixteenths, fields = {}) =>
  workload(id, nodeId, { cpuCores: sixteenths, memoryMiB: sixteenths * 4 * GiB, ...fields });

export function describePlans(strategy) {
  describe('a plan', () => {
    const nodes = [node('a'), node('b')];

    it('ends at maxMigrations, or at balance', async () => {
      const workloads = ['1', '2', '3', '4', '5', '6'].map((id) => guest(id, 'a', 1));
      const toBalance = ['1', '2', '3'].map((id) => move(id, 'a', 'b'));
      expect(await planned(strategy, { nodes, workloads })).toEqual(toBalance);
      expect(await planned(strategy, { nodes, workloads }, {}, 2)).toEqual(toBalance.slice(0, 2));
    });

    it('counts partners that move together as that many migrations', async () => {
      const affinity = [{ group: 'pair', mode: 'TOGETHER' }];
      const workloads = [
        guest('p1', 'a', 2, { affinity }),
        guest('p2', 'a', 2, { affinity }),
        guest('small', 'a', 1),
        guest('stays', 'a', 7, { pinned: true }),
      ];
      const plan = (maxMigrations) => planned(strategy, { nodes, workloads }, {}, maxMigrations);
      expect(await plan(1)).toEqual([move('small', 'a', 'b')]);
      expect(await plan(2)).toEqual([move('p1', 'a', 'b'), move('p2', 'a', 'b')]);
    });

    it('makes a required move that worsens the balance, to the best node left', async () => {
      const inventory = {
        nodes: [node('a'), node('b'), node('c', { cpuCores: 32, memoryMiB: 128 * GiB })],
        workloads: [guest('leaves', 'a', 4), guest('b1', 'b', 2), guest('c1', 'c', 4)],
      };
      const plan = await evacuateWith(strategy, { inventory, nodeIds: ['a'] });
      expect(movesOf(plan)).toEqual([move('leaves', 'a', 'c')]);
      expect(plan.after.blended).toBeGreaterThan(plan.before.blended);
    });

    it.each([
      [0, 'large'],
      [0.2, 'large'],
      [0.25, 'medium'],
      [0.75, 'small'],
      [1, 'small'],
    ])('with costTolerance %d moves the %s guest', async (costTolerance, expected) => {
      const sizes = Object.entries({ large: 4, medium: 3, small: 1 });
      const workloads = sizes.map(([id, size]) => guest(id, 'a', size));
      // It copies least of all, and gains nothing.
      workloads.push(guest('idle', 'a', 1, { usedCpuCores: 0, usedMemoryMiB: 0 }));
      expect(await planned(strategy, { nodes, workloads }, { costTolerance }, 1)).toEqual([
        move(expected, 'a', 'b'),
      ]);
    });

    it('breaks a million ties by the lowest workload, then the lowest node', async () => {
      const ids = Array.from({ length: 400 }, (_, n) => `n${String(n).padStart(3, '0')}`);
      const workloads = ids
        .slice(0, 200)
        .flatMap((id) => Array.from({ length: 25 }, (_, n) => guest(`${id}-${n + 10}`, id, 0.5)));
      const inventory = { nodes: ids.map((id) => node(id)), workloads };
      expect(await planned(strategy, inventory, {}, 2)).toEqual([
        move('n000-10', 'n000', 'n200'),
        move('n001-10', 'n001', 'n201'),
      ]);
    });
  });
}
