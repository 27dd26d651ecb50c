import { describe, expect, it } from 'vitest';
import { apart, boundTo, decide, flavor, inZones, nodesIn, pod, pods, pool } from './builders.js';

describe('zone balance', () => {
  it('gives 4, 4 and 1 of nine nodes when one zone is capped at 1', async () => {
    const pools = [pool('p', inZones('m', { c: { maxNodes: 1 } }))];
    const { bought, why } = await decide(pools, pods(9, 4));
    expect(bought).toEqual({ 'm@a': 4, 'm@b': 4, 'm@c': 1 });
    expect(why['m@b']).toContain('spreads 9 nodes, and takes zone b from 0 to 4');
  });

  it('gives the same when each zone has a flavor of its own', async () => {
    const flavors = inZones('m', { a: { id: 'a' }, b: { id: 'b' }, c: { id: 'c', maxNodes: 1 } });
    const { bought } = await decide([pool('p', flavors)], pods(9, 4));
    expect(bought).toEqual({ 'a@a': 4, 'b@b': 4, 'c@c': 1 });
  });

  it('counts the nodes that are there', async () => {
    const nodes = [...nodesIn('a', 5), ...nodesIn('b', 2)];
    const { bought, lost, why } = await decide([pool('p', inZones('m'))], pods(4, 4), { nodes });
    expect([bought, lost]).toEqual([{ 'm@b': 1, 'm@c': 3 }, { 'm@a': 'ZONE_BALANCE' }]);
    expect(why['m@a']).toContain('is in zone a, which has 5 nodes, against 2 in zone c');
  });

  it('breaks a tie by id', async () => {
    const { bought, lost } = await decide([pool('p', inZones('m'))], pods(2, 4));
    expect([bought, lost]).toEqual([{ 'm@a': 1, 'm@b': 1 }, { 'm@c': 'TIE' }]);
  });

  it("keeps to the pool's limit", async () => {
    const { bought } = await decide([pool('p', inZones('m'), { maxNodes: 4 })], pods(9, 4));
    expect(bought).toEqual({ 'm@a': 2, 'm@b': 1, 'm@c': 1 });
  });

  it('shares between pools that tie, each within its limit', async () => {
    const [a, b, c] = ['a', 'b', 'c'].map((zone) => [flavor(zone, 4, 16, { zone })]);
    const pools = [pool('a', a), pool('b', b), pool('c', c, { maxNodes: 6 })];
    const { bought } = await decide(pools, pods(6, 4), { nodes: nodesIn('a', 3) });
    expect(bought).toEqual({ 'b@b': 3, 'c@c': 3 });
  });

  it('shares between flavors of different sizes that tie', async () => {
    const flavors = [flavor('large', 8, 32, { zone: 'a' }), flavor('small', 4, 16, { zone: 'b' })];
    const { bought } = await decide([pool('p', flavors)], pods(6, 4));
    expect(bought).toEqual({ 'large@a': 2, 'small@b': 2 });
  });
});

describe("a flavor's zones", () => {
  it('compete with their room summed', async () => {
    const one = { maxNodes: 1 };
    const flavors = [
      ...inZones('m', { a: one, b: one, c: one }),
      flavor('big', 16, 64, { zone: 'a' }),
    ];
    const { bought } = await decide([pool('p', flavors)], pods(3, 4));
    expect(bought).toEqual({ 'm@a': 1, 'm@b': 1, 'm@c': 1 });
  });

  it('go by priority before balance', async () => {
    const { bought } = await decide([pool('p', inZones('m', { b: { priority: 1 } }))], pods(3, 4));
    expect(bought).toEqual({ 'm@b': 3 });
  });

  it('get only the nodes that fit their own capacity', async () => {
    const pools = [pool('p', inZones('m', { a: { maxWorkloads: 1 }, b: { maxWorkloads: 1 } }))];
    expect((await decide(pools, pods(8))).bought).toEqual({ 'm@c': 2 });
  });

  it('fill the nodes of zone-bound workloads with free ones', async () => {
    const pending = [...pods(2, 3), pod('in-b', 1, boundTo('b')), pod('in-c', 1, boundTo('c'))];
    const { bought, lost } = await decide([pool('p', inZones('m'))], pending);
    expect([bought, lost]).toEqual([{ 'm@b': 1, 'm@c': 1 }, { 'm@a': 'ZONE_BOUND' }]);
  });

  it('keep scarce room for the workload that is bound to it', async () => {
    const pools = [pool('p', inZones('m', { a: { maxNodes: 1 } }))];
    const { packing } = await decide(pools, [...pods(2, 4), pod('in-a', 3, boundTo('a'))]);
    expect(packing['m@a']).toEqual([['in-a']]);
  });

  it('leave a replica the one zone that it can use', async () => {
    const rule = apart('db', 'zone');
    const pending = [...pods(2, 2, rule), pod('in-a', 1, { ...rule, ...boundTo('a') })];
    expect((await decide([pool('p', inZones('m'))], pending)).unhoused).toEqual([]);
  });

  it('are shut to a replica once another flavor has put its like there', async () => {
    const flavors = [flavor('first', 4, 16, { zone: 'a', priority: 1 }), ...inZones('m')];
    const { bought, lost } = await decide([pool('p', flavors)], pods(3, 1, apart('db', 'zone')));
    expect(bought).toEqual({ 'first@a': 1, 'm@b': 1, 'm@c': 1 });
    expect(lost).toEqual({ 'm@a': 'ZONE_ANTI_AFFINITY' });
  });
});
