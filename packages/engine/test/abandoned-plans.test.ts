// What becomes of drains, orders and consolidations when the log goes back in time, or the cluster is deleted.
import { describe, expect, it } from 'vitest';
import * as engine from '../src/index.js';
import { guest, node } from './support/builders.js';
import { consolidating, nodeOf, podOn, priced } from './support/consolidating.js';
import { flavor, pods, poolOf } from './support/pools.js';
import { scaling } from './support/scaling.js';

function lose(c) {
  c.record(engine.pauseForLoss(c.context(), 'It went back.'));
  return c.record(engine.cancelForLoss(c.context()));
}
const endings = (events) =>
  events.flatMap(({ type, status }) => (type === 'action.ended' ? status : []));

async function draining(executor, stage?) {
  const nodes = ['a', 'b'].map((id) => node(id, { poolId: 'p' }));
  const c = scaling({ nodes, workloads: [guest('w', 'a')] });
  const [actionId] = (await c.remove(await c.scaleIn(), executor)).ids;
  if (stage) c.record([{ type: 'removal.staged', actionId, stage, stagedAt: c.now }]);
  return { c, id: actionId };
}

async function ordering(executor) {
  const c = scaling({ pools: poolOf(flavor('f')), pending: pods(1) });
  return { c, id: (await c.buy({}, executor)).ids[0] };
}

async function replacing() {
  const c = consolidating({
    pools: poolOf(priced('small', 1), priced('large', 4)),
    nodes: [nodeOf('a', 'large')],
    workloads: [podOn('w', 'a', 1)],
  });
  await c.carryOut(await c.consolidate());
  expect(c.state.ledger.actions.map(({ status }) => status)).toEqual(['QUEUED', 'AWAITING_CLIENT']);
  return { c };
}

describe('after a loss of history', () => {
  it.each([
    ['client', undefined, undefined],
    ['berth', 'draining', 'restore'],
  ])('a drain by %s is cancelled, and its node stays cordoned', async (who, stage, followUp) => {
    const { c, id } = await draining(who, stage);
    expect(endings(lose(c))).toEqual(['CANCELLED']);
    expect(c.removal(id)?.followUp).toBe(followUp);
    expect(c.state.statusOf(0).status).toBe('cordoned');
  });

  it('a termination that the backend may have is followed, and not requested again', async () => {
    const { c, id } = await draining('berth', 'terminating');
    expect(endings(lose(c))).toEqual([]);
    expect(c.removal(id).withdrawn).toContain('went back in time');
  });

  it('an order is cancelled, unless it was sent: that one is followed, and has no fallback', async () => {
    for (const who of ['client', 'berth'])
      expect(endings(lose((await ordering(who)).c))).toEqual(['CANCELLED']);

    const { c, id } = await ordering('berth');
    c.record([{ type: 'order.sent', actionId: id, ticket: 't', sentAt: c.now }]);
    expect(lose(c)).toMatchObject([{ type: 'action.withdrawn', actionId: id }]);
    c.endOrder(id);
    expect(c.state.ledger.unfinished).toEqual([]);
  });

  it('a consolidation loses both its order and its removal', async () => {
    const { c } = await replacing();
    expect(endings(lose(c))).toEqual(['CANCELLED', 'CANCELLED']);
    expect([...c.state.ledger.cordons.keys()]).toEqual(['a']);
  });
});

it.each([
  ['a drain', () => draining('client')],
  ['an order', () => ordering('client')],
  ['a consolidation', replacing],
])('a deletion cancels %s, and leaves nothing in the ledger', async (_, begin) => {
  const { c } = await begin();
  const count = c.state.ledger.unfinished.length;
  const events = engine.CLEARING_STEPS.flatMap((step) => c.record(step(c.context())));
  expect(endings(events)).toEqual(Array(count).fill('CANCELLED'));
  expect(c.state.ledger.checkpoint()).toEqual(new engine.Ledger().checkpoint());
});
