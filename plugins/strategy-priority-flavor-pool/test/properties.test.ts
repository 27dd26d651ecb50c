// `decide` throws when the engine finds an answer invalid, so every property checks that too.
import { costOf } from '@berth/sdk';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { apart, boundTo, decide, flavor, nodesIn, pool } from './builders.js';

const RUNS = { seed: 5, numRuns: 50 };
const options = { searchSteps: 100_000 };

const between = (min, max) => fc.integer({ min, max });
const sometimes = (arbitrary) => fc.oneof(fc.constant(undefined), arbitrary);
const zone = fc.constantFrom('a', 'b', 'c');

const flavors = fc.uniqueArray(
  fc
    .record({
      size: between(1, 3),
      zone,
      priority: fc.constantFrom(0, 0, 0, 1),
      maxNodes: sometimes(between(1, 4)),
      price: sometimes(between(0, 9)),
      maxWorkloads: fc.constantFrom(3, 110, 110),
      extra: fc.constantFrom({}, { gpu: 2 }),
    })
    .map(({ size, ...fields }) => flavor(`size-${size}`, 4 * size, 8 * size, fields)),
  { minLength: 1, maxLength: 6, selector: (each) => `${each.id} ${each.zone}` },
);

const pools = fc
  .array(fc.record({ flavors, priority: between(0, 1), maxNodes: sometimes(between(1, 8)) }), {
    minLength: 1,
    maxLength: 3,
  })
  .map((all) => all.map((each, n) => ({ id: `pool-${n}`, ...each })));

const constraint = fc.oneof(
  { weight: 4, arbitrary: fc.constant({}) },
  zone.map(boundTo),
  fc.constant({ extra: { gpu: 1 } }),
  fc.constantFrom(apart('web', 'node'), apart('api', 'node'), apart('db', 'zone')),
  fc.constant({ affinity: [{ group: 'pair', mode: 'together', scope: 'node', strict: true }] }),
);

const podsWith = (fields) =>
  fc
    .array(fc.tuple(between(1, 40), between(1, 8192), fields), {
      minLength: 1,
      maxLength: 40,
      size: 'max',
    })
    .map((all) =>
      all.map(([tenths, memoryMiB, rest], n) => ({
        name: `pod-${String(n).padStart(2, '0')}`,
        cpuCores: tenths / 10,
        memoryMiB,
        ...rest,
      })),
    );

const holds = (...given) => fc.assert(fc.asyncProperty(...given), RUNS);

function firstFitDecreasing(sizes, capacity, resources) {
  const share = (size) => size.slice(0, resources).reduce((sum, n, r) => sum + n / capacity[r], 0);
  const nodes = [];
  for (const size of sizes.toSorted((a, b) => share(b) - share(a))) {
    let free = nodes.find((node) => size.every((need, r) => need <= node[r] + 1e-9));
    if (!free) nodes.push((free = [...capacity]));
    size.forEach((need, r) => (free[r] -= need));
  }
  return nodes.length;
}

describe('for any pools and workloads', () => {
  it('every flavor and every workload left out has a reason', () =>
    holds(pools, podsWith(constraint), async (given, pending) => {
      const { answer } = await decide(given, pending, { options, nodes: nodesIn('a', 2) });
      const all = [...answer.flavors, ...answer.unhoused];
      expect(all.filter(({ code }) => code === 'NOT_CHOSEN')).toEqual([]);
      expect(JSON.stringify(answer)).not.toMatch(/NaN|undefined|Infinity/);
    }));

  it('the answer is the same again, and in any order of input', () =>
    holds(pools, podsWith(constraint), async (given, pending) => {
      const reversed = given.map((each) => ({ ...each, flavors: each.flavors.toReversed() }));
      const first = await decide(given, pending, { options });
      expect(await decide(given, pending, { options })).toEqual(first);
      expect(await decide(reversed.toReversed(), pending.toReversed(), { options })).toEqual(first);
    }));

  it('no more nodes are bought than by first-fit decreasing, even without a search', () => {
    const third = between(1, 16).map((amount) => ({ extra: { third: amount } }));
    const given = [pool('p', [flavor('m', 8, 16, { extra: { third: 32 } })])];
    return holds(podsWith(third), fc.constantFrom(0, 100_000), async (pending, searchSteps) => {
      const { bought, unhoused } = await decide(given, pending, { options: { searchSteps } });
      const sizes = pending.map((pod) => [pod.cpuCores, pod.memoryMiB, pod.extra.third]);
      const plain = [2, 3].map((sorted) => firstFitDecreasing(sizes, [8, 16_384, 32], sorted));
      expect(unhoused).toEqual([]);
      expect(bought.m).toBeLessThanOrEqual(Math.min(...plain));
    });
  });

  it('skipping flavors by their bounds never loses the best greedy packing', () => {
    const sizes = fc.array(fc.tuple(between(4, 16), between(8, 32), between(1, 12)), {
      minLength: 2,
      maxLength: 4,
    });
    return holds(sizes, podsWith(fc.constant({})), async (all, pending) => {
      const offered = all.map(([cores, gib, maxNodes], n) =>
        flavor(`f${n}`, cores, gib, { maxNodes, extra: {} }),
      );
      const meritOf = async (some) => {
        const result = await decide([pool('p', some)], pending, { options: { searchSteps: 0 } });
        const cost = some.reduce((sum, f) => sum + costOf(f) * (result.bought[f.id] ?? 0), 0);
        return result.unhoused.length === 0 ? cost : Infinity;
      };
      const alone = await Promise.all(offered.map((each) => meritOf([each])));
      expect(await meritOf(offered)).toBeLessThanOrEqual(Math.min(...alone) + 1e-9);
    });
  });

  it('no GPU is bought for work that a plain flavor of the same priority would take', () =>
    holds(pools, podsWith(constraint), async (given, pending) => {
      const plain = ['a', 'b', 'c'].map((name) =>
        flavor('plain', 200, 400, { zone: name, price: 99 }),
      );
      const equal = given.map(({ id, flavors: own }) =>
        pool(
          id,
          own.map((one) => ({ ...one, priority: 0 })),
        ),
      );
      const free = pending.filter(({ affinity }) => affinity?.[0].scope !== 'zone');
      const { answer } = await decide([...equal, pool('plain', plain)], free, { options });
      const asks = (name) => free.find((one) => one.name === name).extra;
      const hasGpu = ({ poolId, flavorId, zone: where }) =>
        equal
          .find(({ id }) => id === poolId)
          ?.flavors.find((one) => one.id === flavorId && one.zone === where).extra.gpu;
      const nodes = answer.orders.filter(hasGpu).flatMap(({ packing }) => packing);
      expect(nodes.filter((names) => !names.some(asks))).toEqual([]);
    }));

  it('nodes go one by one to the emptiest zone with room', () => {
    const zones = fc.array(fc.tuple(between(0, 5), between(1, 9)), { minLength: 2, maxLength: 4 });
    return holds(zones, podsWith(fc.constant({})), async (all, pending) => {
      const offered = all.map(([, maxNodes], n) => flavor('m', 8, 16, { zone: `z${n}`, maxNodes }));
      const nodes = all.flatMap(([count], n) => nodesIn(`z${n}`, count));
      const large = pending.map((pod) => ({ ...pod, cpuCores: pod.cpuCores + 1 }));
      const { bought } = await decide([pool('p', offered)], large, { options, nodes });

      const expected = all.map(([count, room], n) => ({ key: `m@z${n}`, count, room, added: 0 }));
      for (let left = Object.values(bought).reduce((a, b) => a + b); left > 0; left--) {
        const open = expected.filter(({ room, added }) => added < room);
        open.sort((a, b) => a.count + a.added - b.count - b.added)[0].added++;
      }
      expect(expected.map(({ key }) => bought[key] ?? 0)).toEqual(expected.map((z) => z.added));
    });
  });
});
