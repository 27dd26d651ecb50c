import { describe, expect, it } from 'vitest';
import { cancelOrder, clearCooldowns, fallbackQuestion, isNextInPool } from '../src/index.js';
import { guest, rules, together } from './support/builders.js';
import { bound, flavor, fresh, pod, pods, poolOf } from './support/pools.js';
import { bought, keptBy, scaling, unhousedBy } from './support/scaling.js';

const GPU = { extra: { gpu: 1 } };

async function ordered(pending, { executor = 'client', filters = [] } = {}) {
  const c = scaling(
    { pools: poolOf(flavor('f', GPU), flavor('g', GPU)), pending },
    {},
    { filters },
  );
  const answer = await c.scaleOut();
  const [id] = (await c.order(answer, {}, executor)).ids;
  const fallback = () => c.scaleOut(fallbackQuestion(c.context(), c.orderOf(id), {}));
  return { c, id, answer, fallback };
}
const manual = (flavorId, count = 1) => ({ manual: { poolId: 'p', flavorId, count } });

describe('a new node', () => {
  it.each([
    ['is joining', { status: 'joining' }],
    ['is still tainted', { taints: [{ key: 'starting' }] }],
    ['does not list its GPU', { extra: {} }],
  ])('that %s counts once, as on order', async (_, flaw) => {
    const { c, id } = await ordered(pods(1, GPU));
    c.observe({ nodes: [fresh('n', { ...GPU, ...flaw })] });
    expect([c.orderOf(id).status, c.poolSize()]).toEqual(['AWAITING_CLIENT', 1]);
    expect((await c.scaleOut()).setAside).toEqual([
      { workload: 'pod0', nodeId: null, orderId: id },
    ]);
    expect(bought(await c.scaleOut({ workloads: pods(2, GPU) }))).toEqual(['1 f']);

    c.observe({ nodes: [fresh('n', GPU)] });
    expect(c.orderOf(id)).toMatchObject({ status: 'SUCCEEDED', nodeIds: ['n'] });
  });

  it("that is overtaken by a later order's goes to that order", async () => {
    const { c, id } = await ordered(pods(1));
    c.observe({ nodes: [fresh('slow', { status: 'joining' })], pending: pods(2) });
    const [later] = (await c.buy()).ids;
    c.observe({ nodes: [fresh('slow', { status: 'joining' }), fresh('quick', GPU)] });
    expect(c.poolSize()).toBe(2);
    c.observe({ nodes: [fresh('slow', GPU), fresh('quick', GPU)] });
    expect([c.orderOf(id).status, c.orderOf(later).status]).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  });

  it('that does not say its flavor goes to the order that has no better', async () => {
    const { c, id } = await ordered(pods(1));
    const [other] = (await c.buy(manual('g'))).ids;
    c.observe({ nodes: [fresh('a', { ...GPU, flavorId: undefined }), fresh('b', GPU)] });
    expect([c.orderOf(id).nodeIds, c.orderOf(other).nodeIds]).toEqual([['b'], ['a']]);
  });

  it('is not scaled in while its workloads wait, and its order is then forgotten', async () => {
    const { c } = await ordered(pods(1));
    c.observe({ nodes: [fresh('n', GPU)] });
    c.observe();
    expect(keptBy(await c.scaleIn())).toEqual({ JUST_BOUGHT: ['n'] });
    c.observe({ pending: [], workloads: [bound(pods(1)[0], 'n')] });
    expect(c.state.ledger.orders.size).toBe(0);
  });
});

describe('executing a plan', () => {
  it.each([
    ['is no longer needed', { pending: [] }],
    ['is gone', { pools: [] }],
    ['is unavailable', { pools: poolOf(flavor('f', { unavailable: 'sold out' })) }],
    ['a limit of 0', { pools: poolOf(flavor('f', { maxNodes: 0 })) }],
    ['the workload needs 3', { pools: poolOf(flavor('f', { cpuCores: 2 })) }],
    ['untolerated taint', { pools: poolOf(flavor('f', { taints: [{ key: 'new' }] })) }],
  ])('cancels an order: %s', async (why, changes) => {
    const c = scaling({ pools: poolOf(flavor('f')), pending: pods(1) });
    const answer = await c.scaleOut();
    c.observe(changes);
    expect((await c.order(answer)).stale).toEqual([expect.stringContaining(why)]);
  });
});

describe('a shortfall', () => {
  it('cools the flavor down, and alone falls back', async () => {
    const { c, id, fallback } = await ordered(pods(3));
    c.endOrder(id, { delivered: 1 });
    expect(c.orderOf(id)).toMatchObject({ expected: 1, followUp: 'fallback' });
    expect((await fallback()).orders).toMatchObject([
      { flavorId: 'g', packing: [['pod1'], ['pod2']] },
    ]);
    c.pass(301);
    expect((await fallback()).flavors).toMatchObject([
      { code: 'ALREADY_FAILED' },
      { code: 'ORDERED' },
    ]);
    expect(bought(await c.scaleOut())).toEqual(['2 f']);
  });

  it('falls back in full, whichever workloads got the nodes that came', async () => {
    const [first, second, third] = pods(3);
    const { c, fallback } = await ordered([first, second, third]);
    c.observe({
      nodes: [fresh('n', GPU)],
      workloads: [bound(third, 'n')],
      pending: [first, second],
    });
    expect(c.pass(900)).toContainEqual(expect.objectContaining({ expected: 1, leftover: 2 }));
    expect((await fallback()).orders).toMatchObject([
      { flavorId: 'g', packing: [['pod0'], ['pod1']] },
    ]);
  });

  it('leaves a node that never became usable out of capacity', async () => {
    const { c, id, fallback } = await ordered(pods(1));
    c.observe({ nodes: [fresh('n', { status: 'joining' })] });
    c.pass(900);
    expect(bought(await fallback())).toEqual(['1 g']);
    c.followUp(id);
    c.observe();
    expect([c.state.ledger.orders.size, c.poolSize()]).toEqual([0, 1]);
  });

  it('blames no flavor for an order that the backend never took', async () => {
    const { c } = await ordered(pods(1), { executor: 'berth' });
    c.pass(900);
    expect(c.state.ledger.orders.size).toBe(0);
    expect(bought(await c.scaleOut())).toEqual(['1 f']);
  });

  it('stops counting on nodes that were reported and never shown', async () => {
    const { c, id } = await ordered(pods(1));
    c.endOrder(id, { status: 'SUCCEEDED', reason: null, delivered: 1 });
    c.observe({}, 899);
    expect((await c.scaleOut()).outcome).toBe('NOTHING_TO_DO');
    c.observe();
    c.observe();
    expect([c.state.ledger.orders.size, bought(await c.scaleOut())]).toEqual([0, ['1 g']]);
  });
});

describe('a workload that is still pending after its node arrived', () => {
  const STUCK = { pod0: 'STILL_PENDING' };

  it('stops the buying for good, even by an older plan, until it is cleared', async () => {
    const { c, answer } = await ordered(pods(1));
    c.observe({ nodes: [fresh('n', GPU)], workloads: [guest('agent', 'n', { system: true })] });
    c.observe({}, 86_400);
    const stuck = await c.scaleOut();
    expect([stuck.outcome, unhousedBy(stuck)]).toEqual(['NO_FIT', STUCK]);
    expect(stuck.summary).toContain('has 2 cores free, and the workload needs 3');
    expect((await c.order(answer)).stale).toHaveLength(1);
    c.record(clearCooldowns(c.context(), { workloadId: 'pod0' }));
    expect(bought(await c.scaleOut())).toEqual(['1 f']);
  });

  it('stops it when the node is too small for it and its partner', async () => {
    const { c } = await ordered(['a', 'b'].map((name) => pod(name, 2, rules(together('pair')))));
    c.observe({ nodes: [fresh('n', { ...GPU, cpuCores: 3.9 })] });
    c.observe({}, 600);
    expect(unhousedBy(await c.scaleOut())).toEqual({ a: 'STILL_PENDING', b: 'STILL_PENDING' });
  });

  it('stops it when a filter rules the node out', async () => {
    const filter = ({ snapshot }) => ({
      allowed: snapshot.nodes.map(() => 0),
      reason: 'no licence',
    });
    const { c } = await ordered(pods(1), { filters: [{ name: 'mine', filter }] });
    c.observe({ nodes: [fresh('n', GPU)] });
    c.observe({}, 600);
    expect(unhousedBy(await c.scaleOut())).toEqual(STUCK);
  });

  it('waits one cooldown when the node has gone to other work', async () => {
    const { c } = await ordered(pods(1));
    c.observe({ nodes: [fresh('n', GPU)], workloads: [guest('other', 'n')] });
    c.pass(299);
    expect(unhousedBy(await c.scaleOut())).toEqual(STUCK);
    c.pass(1);
    expect(bought(await c.scaleOut())).toEqual(['1 f']);
  });
});

describe('writes to a pool', () => {
  async function queued() {
    const { c, id } = await ordered(pods(1), { executor: 'berth' });
    const [next] = (await c.buy(manual('g'), 'berth')).ids;
    const send = () => c.record([{ type: 'order.sent', actionId: id, ticket: '1', sentAt: c.now }]);
    return { c, id, send, mayGoOn: () => isNextInPool(c.context(), c.orderOf(next)) };
  }

  it('wait for the backend to have the earlier order, which a cancel then only withdraws', async () => {
    const { c, id, send, mayGoOn } = await queued();
    send();
    c.record(cancelOrder(c.context(), c.orderOf(id), 'Not now.'));
    expect(mayGoOn()).toBe(false);
    c.record([{ type: 'order.accepted', actionId: id, answered: true }]);
    expect(mayGoOn()).toBe(true);
    c.endOrder(id);
    expect(c.orderOf(id)).toBeUndefined();
  });

  it.each([
    ['the pool shows', (c, id) => c.record([{ type: 'order.accepted', actionId: id }])],
    ['has failed', (c, id) => c.endOrder(id, { outOfCapacity: false })],
  ])('wait out the one unanswered request of an order that %s', async (_, go) => {
    const { c, id, send, mayGoOn } = await queued();
    send();
    go(c, id);
    c.pass(39);
    expect(mayGoOn()).toBe(false);
    c.pass(1);
    expect(mayGoOn()).toBe(true);
  });

  it('succeed only once their connector has seen what became of them', async () => {
    const { c, id, send } = await queued();
    send();
    c.observe({ nodes: [fresh('n', GPU)] });
    expect(c.orderOf(id)).toMatchObject({ status: 'RUNNING', nodeIds: ['n'] });
    c.record([{ type: 'order.accepted', actionId: id }]);
    c.observe();
    expect(c.orderOf(id).status).toBe('SUCCEEDED');
  });

  it('do not wait after a refusal', async () => {
    const { c, id, send, mayGoOn } = await queued();
    send();
    c.endOrder(id, { answered: true });
    expect(mayGoOn()).toBe(true);
  });

  it('stop after a halt, by hand too, until its cooldowns are cleared', async () => {
    const { c, id } = await ordered(pods(1), { executor: 'berth' });
    const [other] = (await c.buy(manual('g'), 'berth')).ids;
    c.endOrder(id, { outOfCapacity: false, halt: true });
    c.endOrder(other);
    c.observe({}, 30 * 86_400);
    expect(bought(await c.scaleOut())).toEqual([]);
    expect((await c.buy(manual('g'))).stale).toHaveLength(1);
    c.record(clearCooldowns(c.context(), { poolId: 'p' }));
    expect(bought(await c.scaleOut())).toEqual(['1 f']);
  });

  it('wait out a request that may still arrive, also once its order has ended', async () => {
    const { c, id, send, mayGoOn } = await queued();
    send();
    send();
    c.endOrder(id, { outOfCapacity: false });
    c.observe({}, 39);
    expect(mayGoOn()).toBe(false);
    c.observe();
    expect([mayGoOn(), c.orderOf(id)]).toEqual([true, undefined]);
  });
});
