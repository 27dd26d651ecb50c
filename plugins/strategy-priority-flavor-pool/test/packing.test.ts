import { describe, expect, it } from 'vitest';
import { seededRandom } from '../src/packing/random.js';
import { apart, decide, flavor, pod, pods, pool } from './builders.js';

/** Workloads that fill ten nodes of 100 cores and 100 GiB to 97%, three to a node. */
function tenNodesWorth(fieldsOf = (_node, _piece) => ({})) {
  const random = seededRandom();
  const thirds = () => {
    const [a, b] = [22 + random(21), 22 + random(21)];
    return [a, b, 97 - a - b];
  };
  return Array.from({ length: 10 }).flatMap((_, node) => {
    const memory = thirds();
    return thirds().map((cores, piece) =>
      pod(`pod-${random(1000)}-${node}-${piece}`, cores, {
        memoryMiB: memory[piece] * 1024,
        ...fieldsOf(node, piece),
      }),
    );
  });
}

const large = (id, fields = {}) => flavor(id, 100, 100, fields);
const greedy = { options: { searchSteps: 0 } };

describe('the search', () => {
  it.each([
    ['', undefined],
    [' under anti-affinity', (node, piece) => apart(`group-${(node + piece) % 6}`, 'node')],
  ])('finds the optimum that greedy packing misses%s', async (_, fieldsOf) => {
    const given = [[pool('p', [large('m')])], tenNodesWorth(fieldsOf)];
    expect((await decide(...given, greedy)).bought.m).toBeGreaterThan(10);
    expect((await decide(...given)).bought.m).toBe(10);
  });

  it('houses everything within a limit that greedy packing overruns', async () => {
    const given = [[pool('p', [large('m', { maxNodes: 10 })])], tenNodesWorth()];
    expect((await decide(...given, greedy)).unhoused).not.toEqual([]);
    expect((await decide(...given)).unhoused).toEqual([]);
  });

  it('serves equal flavors alike, however many there are', async () => {
    const zones = Array.from({ length: 10 }, (_, n) => `z${n}`);
    const pools = zones.map((zone) => pool(zone, [large('m', { zone })]));
    const { bought } = await decide(pools, tenNodesWorth());
    expect(bought).toEqual(Object.fromEntries(zones.map((zone) => [`m@${zone}`, 1])));
  });

  it('lets a flavor win that greedy packing puts second', async () => {
    const given = [[pool('p', [large('m'), flavor('one', 1050, 1050)])], tenNodesWorth()];
    expect((await decide(...given, greedy)).bought).toEqual({ one: 1 });
    expect((await decide(...given)).bought).toEqual({ m: 10 });
  });

  it('refuses a negative number of steps', async () => {
    const options = { searchSteps: -1 };
    await expect(decide([], pods(1), { options })).rejects.toThrow('searchSteps');
  });
});

describe('a node', () => {
  it('is filled exactly, although the sum rounds up', async () => {
    const pools = [pool('p', [flavor('m', 0.3)])];
    expect((await decide(pools, [pod('a', 0.1), pod('b', 0.2)])).bought).toEqual({ m: 1 });
  });

  it('takes workloads that ask for nothing, up to its pod limit', async () => {
    const pending = pods(221, 0, { memoryMiB: 0 });
    expect((await decide([pool('p', [flavor('m')])], pending)).bought).toEqual({ m: 3 });
  });
});
