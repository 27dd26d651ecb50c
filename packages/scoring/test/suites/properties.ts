import { GiB } from '@berth/testkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateInventory } from '../../../../tools/bench/src/cluster.js';
import { planned } from './moves.js';

const SEEDED = { seed: 11, numRuns: 60 };
const MOVES = 6;
const rack = fc.constantFrom('r1', 'r2');

function inventories(nodeSize, guestSize) {
  const guest = fc.record({
    size: guestSize,
    home: fc.nat(20),
    pinned: fc.nat(9).map((roll) => roll === 9),
    nodeSelector: fc.oneof(fc.constant({}), fc.constant({}), fc.record({ rack })),
  });
  const nodes = fc.array(fc.record({ size: nodeSize, rack }), { minLength: 2, maxLength: 7 });
  return fc
    .tuple(nodes, fc.array(guest, { minLength: 4, maxLength: 24, size: 'max' }))
    .map(([hosts, guests]) => ({
      nodes: hosts.map(({ size, rack }, n) => ({ id: `n${n}`, ...size, labels: { rack } })),
      workloads: guests.map(({ size, home, pinned, nodeSelector }, n) => {
        const at = home % hosts.length;
        // A guest that breaks its own selector would be moved before any balancing.
        const obeyed = nodeSelector.rack === hosts[at].rack ? { ...nodeSelector } : {};
        return { id: `w${n}`, nodeId: `n${at}`, ...size, pinned, nodeSelector: obeyed };
      }),
    }));
}

const sizes = (cores, memoryGiB) => ({
  cpuCores: fc.constantFrom(...cores),
  memoryMiB: fc.constantFrom(...memoryGiB.map((value) => value * GiB)),
});
/** Some guests are too wide or too large for some nodes. */
const unequal = inventories(
  fc.record(sizes([6, 16, 24, 48], [24, 64, 96])),
  fc.record({
    ...sizes([2, 4, 8], [12, 16]),
    usedCpuCores: fc.integer({ min: 1, max: 200 }).map((value) => value / 100),
    usedMemoryMiB: fc.integer({ min: 256, max: 12 * GiB }),
  }),
);
/** The nodes report less CPU use than some of their guests do. */
const lagging = unequal.map(({ nodes, workloads }) => ({
  nodes: nodes.map((node, n) => ({ ...node, usedCpuCores: 0.3 + 0.4 * n })),
  workloads,
}));
/** Few distinct sizes, so that most moves tie with others. */
const tied = inventories(fc.record(sizes([16], [64])), fc.record(sizes([1, 2], [4, 8])));

const weight = fc.integer({ min: 1, max: 9 });
const objective = fc.constantFrom('blended', 'per-resource');
const weighted = fc.record({ cpuWeight: weight, memoryWeight: weight, objective });
const anyOptions = fc.record(
  {
    cpuWeight: fc.nat(9),
    memoryWeight: weight,
    objective,
    costTolerance: fc.constantFrom(0, 0.3, 1),
  },
  { requiredKeys: [] },
);

export function describeProperties(strategy, plainSearch) {
  const plan = (inventory, options) => planned(strategy, inventory, options, MOVES);

  describe('on random clusters', () => {
    it.each([
      ['unequal nodes', unequal],
      ['node figures that lag', lagging],
      ['equal nodes and many ties', tied],
    ])('the fast search equals the plain one, with %s', async (_, clusters) => {
      let longPlans = 0;
      const property = fc.asyncProperty(clusters, anyOptions, async (inventory, options) => {
        const expected = plainSearch(inventory, options, MOVES);
        expect(await plan(inventory, options)).toEqual(expected);
        if (expected.length > 1) longPlans++;
      });
      await fc.assert(property, { ...SEEDED, numRuns: 200 });
      expect(longPlans).toBeGreaterThan(50);
    });

    it.each(['blended', 'per-resource'])(
      'the fast search equals the plain one where floors rule most guests out: %s',
      async (objective) => {
        const inventory = generateInventory({ nodes: 15, workloads: 300, seed: 3 });
        const expected = plainSearch(inventory, { objective }, MOVES);
        expect(expected).toHaveLength(MOVES);
        expect(await plan(inventory, { objective })).toEqual(expected);
      },
    );

    it('only the ratio of the weights matters', async () => {
      const factors = fc.constantFrom(1e-6, 0.7, 1e9);
      const property = fc.asyncProperty(
        unequal,
        weighted,
        factors,
        async (inventory, options, by) => {
          const { cpuWeight, memoryWeight } = options;
          const scaled = { ...options, cpuWeight: cpuWeight * by, memoryWeight: memoryWeight * by };
          expect(await plan(inventory, scaled)).toEqual(await plan(inventory, options));
        },
      );
      await fc.assert(property, SEEDED);
    });

    it('CPU use changes nothing when its weight is 0', async () => {
      const property = fc.asyncProperty(unequal, objective, async (inventory, objective) => {
        const options = { cpuWeight: 0, memoryWeight: 1, objective };
        const workloads = inventory.workloads.map((each) => ({ ...each, usedCpuCores: 1 }));
        expect(await plan({ ...inventory, workloads }, options)).toEqual(
          await plan(inventory, options),
        );
      });
      await fc.assert(property, SEEDED);
    });

    it('the order of the input is irrelevant', async () => {
      const shuffled = (list) => fc.shuffledSubarray(list, { minLength: list.length });
      const pairs = tied.chain((inventory) =>
        fc.tuple(
          fc.constant(inventory),
          fc.record({ nodes: shuffled(inventory.nodes), workloads: shuffled(inventory.workloads) }),
        ),
      );
      const property = fc.asyncProperty(pairs, anyOptions, async ([inventory, other], options) => {
        expect(await plan(other, options)).toEqual(await plan(inventory, options));
      });
      await fc.assert(property, SEEDED);
    });
  });
}
