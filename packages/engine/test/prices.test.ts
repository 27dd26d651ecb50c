import { describe, expect, it } from 'vitest';
import { declareSettings } from '../src/index.js';
import { flavor, pod, pods, poolOf } from './support/pools.js';
import { scaling } from './support/scaling.js';

describe("a scale-out's cost", () => {
  const priced = flavor('f', { price: 0.1 });

  it.each([
    ['planned', {}],
    ['manual', { manual: { poolId: 'p', flavorId: 'f', count: 3 } }],
  ])('is the sum of its nodes, when %s', async (_, question) => {
    const answer = await scaling({ pools: poolOf(priced), pending: pods(3) }).scaleOut(question);
    expect(answer).toMatchObject({ cost: 0.3, orders: [{ cost: 0.3 }] });
    expect(answer.summary).toContain('That costs 0.3 an hour.');
  });

  it("counts only the nodes within a schedule's budget", async () => {
    const c = scaling({ pools: poolOf(priced), pending: pods(3) });
    expect((await c.scaleOut({ maxNodes: 2 })).cost).toBe(0.2);
  });

  it('is unknown when an order has no price', async () => {
    const pools = poolOf(priced, flavor('g', { cpuCores: 8 }));
    const answer = await scaling({ pools, pending: [pod('a', 4), pod('b', 8)] }).scaleOut();
    expect([answer.cost, ...answer.orders.map(({ cost }) => cost)]).toEqual([
      undefined,
      0.1,
      undefined,
    ]);
    expect(answer.summary).toContain('there is no price for g.');
  });
});

describe("the policy's prices", () => {
  const flavors = [
    flavor('f', { zone: 'a', price: 9 }),
    flavor('f', { zone: 'b' }),
    flavor('g', { price: 7 }),
  ];
  const pools = ['p', 'q', 'r'].map((id) => ({ id, flavors }));

  it("go over the inventory's, the most specific first, and are logged once", () => {
    const c = scaling(
      { pools },
      {
        flavors: [
          { id: 'f', poolId: 'p', zone: 'a', price: 0 },
          { id: 'f', poolId: 'p', price: 2 },
          { id: 'f', zone: 'b', price: 3 },
          { id: 'f', price: 4 },
        ],
      },
    );
    c.record(declareSettings(c.context()));
    expect(c.state.snapshot.pools.map((pool) => pool.flavors.map(({ price }) => price))).toEqual([
      [0, 2, 7],
      [4, 3, 7],
      [4, 3, 7],
    ]);
    expect(declareSettings(c.context())).toEqual([]);
  });

  it.each([
    ['a negative price', [{ id: 'f', price: -1 }], 'price'],
    ['a flavor named twice', [1, 2].map((price) => ({ id: 'f', price })), 'used twice'],
  ])('refuse %s', (_, given, message) => {
    expect(() => scaling({ pools }, { flavors: given })).toThrow(message);
  });
});
