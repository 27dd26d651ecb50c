import { describe, expect, it } from 'vitest';
import { apart, BY_ZONE, guest, node, rules, together } from './support/builders.js';
import { flavor, fresh, pod, pods, poolOf } from './support/pools.js';
import { bought, scaling, unhousedBy } from './support/scaling.js';

const ZONE = 'topology.kubernetes.io/zone';
const inZones = (...zones) => poolOf(...zones.map((zone) => flavor('f', { zone })));
const plan = (inventory, question = {}) => scaling(inventory).scaleOut(question);

describe('what needs no new node', () => {
  it('is what fits a ready node, or one that is joining', async () => {
    const answer = await plan({
      pools: poolOf(flavor('f')),
      nodes: [
        fresh('ready'),
        fresh('joining', { status: 'joining', cpuCores: null }),
        ...['offline', 'cordoned', 'draining'].map((status) => fresh(status, { status })),
      ],
      pending: pods(3),
    });
    expect(answer.setAside.map(({ nodeId }) => nodeId)).toEqual(['ready', 'joining']);
    expect(bought(answer)).toEqual(['1 f']);
  });

  it('does not count on a node that is being removed, nor on the room held for its work', async () => {
    const c = scaling({
      pools: poolOf(flavor('f')),
      nodes: [fresh('a', { cpuCores: 8 }), fresh('b')],
      workloads: [guest('w', 'a')],
      pending: pods(2),
    });
    expect((await c.scaleOut()).outcome).toBe('NOTHING_TO_DO');
    await c.remove(await c.scaleIn());
    expect(bought(await c.scaleOut())).toEqual(['2 f']);
  });

  it('is all of an order, even one packed tighter than first fit could', async () => {
    const sizes = { a: 5, b: 3, c: 2, d: 4, e: 3, f: 3 };
    const c = scaling({
      pools: poolOf(flavor('f', { cpuCores: 10 })),
      pending: Object.entries(sizes).map(([name, size]) => pod(name, size)),
    });
    const packing = [0, 3].map((first) => [first, first + 1, first + 2]);
    const scaleOut = () => ({ orders: [{ offer: 0, packing, rationale: 'It is exact.' }] });
    await c.order(await c.scaleOut({ strategy: { name: 'exact', scaleOut } }));
    expect((await c.scaleOut()).outcome).toBe('NOTHING_TO_DO');
    expect(bought(await c.scaleOut({ workloads: [pod('other', 1)] }))).toEqual(['1 f']);
  });
});

describe('affinity', () => {
  it('puts partners on one node, or on none', async () => {
    const pending = pods(2, rules(together('pair')));
    const small = { nodes: [fresh('half')], pending, pools: poolOf(flavor('f')) };
    expect(unhousedBy(await plan(small))).toEqual({
      pod0: 'NO_FLAVOR_FITS',
      pod1: 'NO_FLAVOR_FITS',
    });
    const pools = poolOf(flavor('f'), flavor('large', { cpuCores: 6 }));
    expect((await plan({ ...small, pools })).orders).toMatchObject([
      { flavorId: 'large', packing: [['pod0', 'pod1']] },
    ]);
  });

  it('holds a group to the one zone that takes it all', async () => {
    const near = rules(together('g', BY_ZONE));
    const pending = [
      pod('any', 3, near),
      pod('picky', 3, { ...near, nodeSelector: { [ZONE]: 'b' } }),
    ];
    expect(bought(await plan({ pools: inZones('a', 'b'), pending }))).toEqual(['2 f b']);
  });

  it('keeps a group apart by zone, counting members that run and those on order', async () => {
    const spread = rules(apart('g', BY_ZONE));
    const c = scaling({
      pools: inZones('a', 'b', 'c'),
      nodes: [node('old', { zone: 'a' })],
      workloads: [guest('w', 'old', spread)],
    });
    const asking = (name) => ({ workloads: [pod(name, 1, spread)] });
    const early = await c.scaleOut(asking('two'));
    await c.buy(asking('one'));
    expect(bought(early)).toEqual(['1 f b']);
    expect((await c.order(early, asking('two'))).stale).toEqual([expect.stringContaining('apart')]);
    expect(bought(await c.scaleOut(asking('two')))).toEqual(['1 f c']);
  });

  it('lets outsiders share a node with each other, and with no member', async () => {
    const outsider = rules(apart('g', { outsider: true }));
    const pending = [
      pod('member', 1, rules(apart('g'))),
      pod('x', 1, outsider),
      pod('y', 1, outsider),
    ];
    expect((await plan({ pools: poolOf(flavor('f')), pending })).orders).toMatchObject([
      { packing: [['member'], ['x', 'y']] },
    ]);
  });

  const notInA = {
    nodeAffinity: [{ matchExpressions: [{ key: ZONE, operator: 'NotIn', values: ['a'] }] }],
  };
  it.each([
    ['minds no zone', {}, {}, 'DECIDED'],
    ['avoids a zone by label', notInA, {}, 'NO_FIT'],
    ['avoids a zone that the flavor is not labelled with', notInA, { [ZONE]: 'b' }, 'DECIDED'],
    ['is kept apart by zone', rules(apart('g', BY_ZONE)), {}, 'NO_FIT'],
    [
      'is kept out of the zone of the flavor’s label',
      rules(apart('g', BY_ZONE)),
      { [ZONE]: 'a' },
      'NO_FIT',
    ],
    ['is bound by another member’s zone rule', rules(apart('g')), {}, 'NO_FIT'],
  ])('with a flavor of no zone, a workload that %s', async (_, asks, labels, outcome) => {
    const answer = await plan({
      pools: poolOf(flavor('f', { labels })),
      nodes: [node('old', { zone: 'a', cpuCores: 2 })],
      workloads: [guest('w', 'old', rules(apart('g', BY_ZONE)))],
      pending: pods(1, asks),
    });
    expect(answer.outcome).toBe(outcome);
  });
});

describe('limits', () => {
  it('count the size that the backend is heading for, which is no capacity', async () => {
    const pools = poolOf(flavor('f', { maxNodes: 4, targetNodes: 3 }));
    const answer = await plan({ pools, pending: pods(2) });
    expect([bought(answer), unhousedBy(answer)]).toEqual([['1 f'], { pod1: 'FLAVOR_LIMIT' }]);
  });

  it('count an order on top of that size until the backend has it, and then within it', async () => {
    const heading = (targetNodes) => ({ pools: poolOf(flavor('f', { targetNodes })) });
    const c = scaling({ ...heading(3), pending: pods(2) });
    const { ids } = await c.buy({}, 'berth');
    expect(c.poolSize()).toBe(5);
    c.record([{ type: 'order.accepted', actionId: ids[0] }]);
    c.observe(heading(5));
    expect(c.poolSize()).toBe(5);
  });

  it("include a schedule's budget", async () => {
    const answer = await plan({ pools: poolOf(flavor('f')), pending: pods(3) }, { maxNodes: 2 });
    expect([bought(answer), unhousedBy(answer)]).toEqual([['2 f'], { pod2: 'NODE_BUDGET' }]);
  });
});

describe('a manual order', () => {
  const manual = (count, more = {}) => ({ manual: { poolId: 'p', flavorId: 'f', count, ...more } });

  it('spreads nine nodes over three zones, one capped at 1, as 4, 4 and 1', async () => {
    const pools = inZones('a', 'b', 'c');
    pools[0].flavors[2].maxNodes = 1;
    expect(bought(await plan({ pools }, manual(9)))).toEqual(['4 f a', '4 f b', '1 f c']);
  });

  it('keeps to limits, and is room for pending workloads', async () => {
    const c = scaling({ pools: poolOf(flavor('f', { maxNodes: 2 })), pending: pods(2) });
    const answer = await c.scaleOut(manual(3));
    expect([answer.outcome, bought(answer)]).toEqual(['PARTIAL', ['2 f']]);
    await c.order(answer, manual(3));
    expect((await c.order(answer, manual(3))).stale).toEqual([
      expect.stringContaining('limit of 2'),
    ]);
    expect((await c.scaleOut()).outcome).toBe('NOTHING_TO_DO');
  });

  it('has no fallback, and ignores the cooldown that its failure starts', async () => {
    const c = scaling({ pools: poolOf(flavor('f')), pending: pods(1) });
    c.endOrder((await c.buy(manual(1))).ids[0]);
    expect(c.state.ledger.orders.size).toBe(0);
    expect((await c.scaleOut()).outcome).toBe('COOLING_DOWN');
    expect(await c.buy(manual(1))).toMatchObject({ ids: ['d2-0'], stale: [] });
  });

  it('names the choices when its zone does not exist', async () => {
    await expect(plan({ pools: inZones('a') }, manual(1, { zone: 'x' }))).rejects.toThrow(
      'use one of a',
    );
  });
});

describe('a strategy that misbehaves', () => {
  const order = (packing, offer = 0) => ({ offer, packing, rationale: 'Why not.' });
  it.each([
    ['answers no orders', undefined],
    ['overfills a node', [order([[0, 1]])]],
    ['houses a workload twice', [order([[0], [0]])]],
    ['orders an empty node', [order([[0], []])]],
    ['passes a limit', [order([[0], [1], [2]])]],
    ['names an unknown offer', [order([[0]], 5)]],
    ['names an unknown workload', [order([[9]])]],
    ['names an offer twice', [order([[0]]), order([[1]])]],
    ['breaks an affinity rule', [order([[2, 3]])]],
    ['ignores a selector', [order([[3]], 1)]],
  ])('fails the decision when it %s', async (_, orders) => {
    const shy = { ...rules(apart('g')), nodeSelector: { fast: 'yes' } };
    const inventory = {
      pools: poolOf(flavor('f', { maxNodes: 2, labels: { fast: 'yes' } }), flavor('g')),
      pending: [...pods(2), pod('x', 1, shy), pod('y', 1, shy)],
    };
    const strategy = { name: 'rogue', scaleOut: () => ({ orders }) };
    expect(await plan(inventory, { strategy })).toMatchObject({
      outcome: 'STRATEGY_FAILED',
      summary: expect.stringContaining('"rogue"'),
      orders: [],
    });
  });
});
