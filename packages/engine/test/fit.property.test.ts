import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  batchOf,
  check,
  tally,
  tenant,
  tightCase,
  workload,
  world,
} from './support/arbitraries.js';
import { cluster, figuresOf } from './support/cluster.js';
import { canPlace, keepsStrictRules, storagesOn, withinCapacity } from './support/oracle.js';

const start = ({ inventory, policy }) => cluster(inventory, policy);

const asPlaced = (asked, { nodeId, disks }) => ({
  ...asked,
  nodeId,
  disks: disks.map(({ sizeGiB, storageId }) => ({ sizeGiB, storage: storageId })),
});

/** Holds what fits of `workloads`, one by one. */
async function holdEach(c, workloads, owner, afterEach = (_asked, _placed, _held) => {}) {
  const held = [];
  for (const one of workloads) {
    const asked = { ...one, tenant: owner };
    const id = await c.reserve(one, { tenant: owner });
    const placed = id && asPlaced(asked, c.reservations.get(id));
    afterEach(asked, placed, held);
    if (placed) held.push(placed);
  }
  return held;
}

/** A strict TOGETHER cannot be kept with a group that soft members have already split. */
const togetherAlike = (workloads) =>
  workloads.map((one) => ({
    ...one,
    affinity: one.affinity.map((rule) =>
      rule.group === 'h' ? { ...rule, scope: 'node', strict: true } : rule,
    ),
  }));

function expectSound(given, held, added) {
  expect(withinCapacity(given, held, added), 'within capacity').toBe(true);
  expect(keepsStrictRules(given, held, added), 'keeps the strict rules').toBe(true);
}

describe('on random clusters', () => {
  it('one workload is placed within capacity and the rules, and refused only when no node fits', async () => {
    const seen = { placed: 0, refused: 0 };
    const arbitraries = { world, tenant, workloads: batchOf(8, 4).map(togetherAlike) };
    await check(arbitraries, 300, async (given) => {
      await holdEach(start(given.world), given.workloads, given.tenant, (asked, placed, held) => {
        seen[placed ? 'placed' : 'refused']++;
        expect(placed !== null).toBe(canPlace(given.world, held, [asked]));
        expectSound(given.world, held, placed ? [placed] : []);
      });
    });
    expect(Math.min(seen.placed, seen.refused)).toBeGreaterThan(400);
  });

  it('a batch is placed within capacity and the rules, and refused only when no arrangement fits', async () => {
    const anyCase = fc.oneof(fc.record({ world, batch: batchOf(4, 2) }), tightCase);
    const seen = await tally({ given: anyCase, owner: tenant }, 1500, async ({ given, owner }) => {
      const asked = given.batch.map((one) => ({ ...one, tenant: owner }));
      const answer = await start(given.world).place(given.batch, { tenant: owner });
      const placed = answer.placements.map((placement, i) => asPlaced(asked[i], placement));
      expectSound(given.world, [], placed);
      expect(placed).toHaveLength(canPlace(given.world, [], asked) ? asked.length : 0);
      const compromises = answer.placements.flatMap((placement) => placement.compromises);
      return compromises.join().includes('so that the batch fits') ? 'searched' : answer.outcome;
    });
    expect(Math.min(seen.DECIDED, seen.NO_FIT, seen.searched)).toBeGreaterThan(20);
  });

  it('the order of the lists, the batch and the rules is irrelevant', async () => {
    const keys = fc.infiniteStream(fc.nat());
    const seen = await tally({ world, batch: batchOf(3), keys }, 300, async (given) => {
      const shuffled = (value) => {
        if (Array.isArray(value)) {
          const keyed = value.map((item) => [given.keys.next().value, shuffled(item)]);
          return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
        }
        if (typeof value !== 'object' || value === null) return value;
        // The order of a workload's disks means something.
        const entries = Object.entries(value).map(([key, item]) => [
          key,
          key === 'disks' ? item : shuffled(item),
        ]);
        return Object.fromEntries(entries.reverse());
      };
      const answerTo = async (someWorld, batch) => {
        const answer = await start(someWorld).place(batch);
        const byName = (a, b) => a.workload.localeCompare(b.workload);
        return {
          ...answer,
          placements: answer.placements.toSorted(byName),
          rejections: answer.rejections.toSorted(byName),
        };
      };
      const answer = await answerTo(given.world, given.batch);
      expect(await answerTo(shuffled(given.world), shuffled(given.batch))).toEqual(answer);
      return answer.outcome;
    });
    expect(Math.min(seen.DECIDED, seen.NO_FIT)).toBeGreaterThan(60);
  });

  it('place and capacity leave the state untouched', async () => {
    const arbitraries = { world, spareNodes: fc.nat(1), earlier: batchOf(2), batch: batchOf(3) };
    const seen = await tally(arbitraries, 300, async ({ spareNodes, earlier, batch, ...given }) => {
      const c = cluster(given.world.inventory, { ...given.world.policy, spareNodes });
      await holdEach(c, earlier);
      const everything = () => [
        figuresOf(c.state),
        JSON.stringify([c.state.ledger.checkpoint(), c.state.snapshot]),
      ];
      const before = everything();
      const { outcome } = await c.place(batch);
      await c.capacity(batch[0]);
      expect(everything()).toEqual(before);
      return outcome;
    });
    expect(Math.min(seen.DECIDED, seen.NO_FIT)).toBeGreaterThan(30);
  });
});

describe('on random clusters, capacity', () => {
  const copies = (one, count) =>
    Array.from({ length: count }, (_, i) => ({ ...one, name: `w${i}` }));

  /** No choice of node or storage for one copy changes how many more fit. */
  function isExact({ inventory }, { disks, affinity }) {
    const strict = affinity.filter((rule) => rule.strict);
    const storageChoice = inventory.nodes.some(({ id }) => storagesOn(inventory, id).length > 1);
    const zonesShareStorage =
      strict.some(({ mode, scope }) => mode === 'apart' && scope === 'zone') &&
      inventory.storages.some(({ shared }) => shared);
    return (
      strict.every(({ mode }) => mode !== 'together') &&
      (disks.length === 0 || !(storageChoice || zonesShareStorage))
    );
  }

  it('agrees with placing one by one where it is exact', async () => {
    const exact = fc.tuple(world, workload).filter(([someWorld, one]) => isExact(someWorld, one));
    const seen = await tally({ exact }, 300, async ({ exact: [someWorld, one] }) => {
      const c = start(someWorld);
      const { count } = await c.capacity({ ...one, name: 'one' });
      expect(await holdEach(c, copies(one, count + 1))).toHaveLength(count);
      return Math.min(count, 2);
    });
    expect(Math.min(seen[0], seen[1], seen[2])).toBeGreaterThan(20);
  });

  it('never counts more than one batch can place', async () => {
    const seen = await tally({ world, workload }, 300, async (given) => {
      const c = start(given.world);
      const { count } = await c.capacity({ ...given.workload, name: 'one' });
      const { outcome } = await c.place(copies(given.workload, Math.max(1, count)));
      expect(outcome).toBe(count > 0 ? 'DECIDED' : 'NO_FIT');
      return outcome;
    });
    expect(Math.min(seen.DECIDED, seen.NO_FIT)).toBeGreaterThan(40);
  });
});
