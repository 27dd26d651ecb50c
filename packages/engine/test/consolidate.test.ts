import { describe, expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { apart, GiB, node, rules, vm } from './support/builders.js';
import { consolidating, nodeOf, podOn, priced } from './support/consolidating.js';
import { bought, keptBy, removed, unhousedBy } from './support/scaling.js';

const FLAVORS = [priced('small', 1), priced('medium', 1.8), priced('large', 4)];
const poolOf = (flavors = FLAVORS, fields = {}) => [{ id: 'p', flavors, ...fields }];
/** One large node, whose work a small one would hold. */
const oversized = (fields = {}) => ({
  pools: poolOf(),
  nodes: [nodeOf('a', 'large')],
  workloads: [podOn('w', 'a', 3)],
  ...fields,
});
const planFor = (inventory, policy?, request?) =>
  consolidating(inventory, policy).consolidate(request);

describe('the plan', () => {
  test('one dear node goes rather than the two emptier ones that are in its way', async () => {
    const plan = await planFor(
      {
        pools: poolOf([priced('small', 1.1), priced('large', 4)]),
        nodes: [
          nodeOf('a', 'small'),
          nodeOf('b', 'small'),
          nodeOf('c', 'large'),
          nodeOf('d', 'large'),
        ],
        workloads: [podOn('x', 'c', 4), podOn('y', 'c', 4), podOn('z', 'd', 16)],
      },
      {},
      { replace: false },
    );
    expect(plan).toMatchObject({
      unit: 'PRICE',
      saving: 4,
      costBefore: 10.2,
      costAfter: 6.2,
      disturbed: 2,
    });
    expect(removed(plan)).toEqual(['c']);
  });

  test('a pool at its minimum swaps its node for a cheaper one', async () => {
    const plan = await planFor(oversized());
    expect(plan).toMatchObject({
      saving: 3,
      orders: [{ flavorId: 'small', count: 1, cost: 1, packing: [['w']] }],
      removals: [{ nodeId: 'a', after: [0], homes: [] }],
    });
    expect(engine.stepsOf(plan).map(({ kind }) => kind)).toEqual(['NODE_ORDER', 'NODE_REMOVAL']);
  });

  test('several full nodes give way to one that is cheaper than their sum', async () => {
    const nodes = [nodeOf('a', 'small'), nodeOf('b', 'small')];
    const plan = await planFor(
      oversized({ nodes, workloads: nodes.map(({ id }) => podOn(id, id, 4)) }),
    );
    expect([removed(plan), bought(plan), plan.saving]).toEqual([['a', 'b'], ['1 medium'], 0.2]);
  });

  test.for([
    ['a lower priority', poolOf([priced('small', 1), priced('large', 4, { priority: 1 })])],
    [
      'a pool of lower priority',
      [
        { id: 'p', priority: 1, minNodes: 0, flavors: [priced('large', 4)] },
        { id: 'q', flavors: FLAVORS },
      ],
    ],
    ['a pool at its maximum', poolOf(FLAVORS, { maxNodes: 1 })],
    [
      "another pool, below its own pool's minimum",
      [
        { id: 'p', flavors: [priced('large', 4)] },
        { id: 'q', flavors: FLAVORS },
      ],
    ],
    ['another zone', poolOf([priced('small', 1, { zone: 'z2' }), priced('large', 4)])],
    [
      'a flavor that is sold out',
      poolOf([priced('small', 1, { unavailable: 'sold out' }), priced('large', 4)]),
    ],
    ['a flavor with no price', poolOf([priced('small', undefined), priced('large', 4)])],
    ['a GPU', poolOf([priced('small', 1, { extra: { gpu: 1 } }), priced('large', 4)])],
    [
      'a saving that the disturbance outweighs',
      poolOf([priced('small', 3.99), priced('large', 4)]),
    ],
  ])('a node is not traded for %s', async ([, pools]) => {
    const plan = await planFor(
      oversized({ pools, nodes: [nodeOf('a', 'large', { zone: 'z1' })] }),
      {
        consolidate: { keepZones: false },
      },
    );
    expect(plan).toMatchObject({ outcome: 'NOTHING_TO_DO', saving: 0, orders: [] });
  });

  test('each rule that keeps a node is named, also by why-not', async () => {
    const c = consolidating(
      {
        pools: poolOf([priced('small', 1)]),
        nodes: [
          nodeOf('a', 'small', { zone: 'z1' }),
          nodeOf('b', 'small', { protected: true }),
          nodeOf('c', 'large'),
          nodeOf('d', 'small', { mustStayUp: 'the cluster would lose its quorum' }),
          nodeOf('e', 'small', { labels: { for: 'job' } }),
          nodeOf('f', 'small'),
          nodeOf('g', 'small'),
        ],
        pending: [vm('job', { nodeSelector: { for: 'job' } })],
      },
      { consolidate: { maxNodes: 1 } },
    );
    const plan = await c.consolidate();
    expect(keptBy(plan)).toEqual({
      LAST_IN_ZONE: ['a'],
      PROTECTED: ['b'],
      NO_PRICE: ['c'],
      MUST_STAY_UP: ['d'],
      WORK_PENDING: ['e'],
      DISRUPTION_BUDGET: ['g'],
    });
    expect(plan).toMatchObject({ costBefore: 6, unpriced: [{ nodeId: 'c', flavorId: 'large' }] });
    expect(plan.summary).toContain('There is no price for large.');
    for (const [code, [nodeId]] of Object.entries({ ...keptBy(plan), CHOSEN: ['f'] }))
      expect((await c.whyNot(plan, nodeId)).code).toBe(code);
  });

  test('where nothing has a price it goes by size, and says so', async () => {
    const plan = await planFor({ nodes: [node('a'), node('b')], workloads: [podOn('w', 'a', 1)] });
    expect(plan).toMatchObject({ unit: 'SIZE', saving: 24.576, removals: [{ nodeId: 'b' }] });
    expect(plan.summary).toContain('in no currency');
  });

  test('spare nodes are kept, and may themselves be cheaper', async () => {
    const nodes = ['a', 'b', 'c'].map((id) => nodeOf(id, 'large'));
    const plan = await planFor(oversized({ nodes }), { spareNodes: 1 });
    expect([removed(plan), bought(plan)]).toEqual([['a', 'b', 'c'], ['2 small']]);
  });

  test('workloads that are kept apart get a new node each', async () => {
    const nodes = ['a', 'b'].map((id) => nodeOf(id, 'large'));
    const workloads = nodes.map(({ id }) => podOn(id, id, 1, rules(apart('db'))));
    expect(bought(await planFor(oversized({ nodes, workloads })))).toEqual(['2 small']);
  });

  test('no filter can judge a new node, so with one there is no replacement', async () => {
    const filter = {
      name: 'any',
      filter: ({ nodes }) => ({ allowed: nodes.cpuCores, reason: '' }),
    };
    const plan = await consolidating(oversized(), {}, { filters: [filter] }).consolidate();
    expect([plan.orders, plan.summary]).toEqual([[], expect.stringContaining('filter plugin')]);
  });
});

describe('carrying it out', () => {
  const grown = [nodeOf('a', 'large'), nodeOf('new', 'small')];
  async function ordered() {
    const c = consolidating(oversized());
    const { ids } = await c.carryOut(await c.consolidate());
    return { c, order: ids[0], removal: ids[1] };
  }

  test('the drain waits until the new node is usable, which is then not taken for empty', async () => {
    const { c, order, removal } = await ordered();
    c.endOrder(order, { status: 'SUCCEEDED', delivered: 1, outOfCapacity: false });
    c.observe({ nodes: [grown[0], { ...grown[1], status: 'joining' }] });
    await c.dispatch();
    expect(c.removal(removal).status).toBe('QUEUED');

    c.observe({ nodes: grown });
    c.observe({}, 400);
    expect(keptBy(await c.scaleIn()).JUST_BOUGHT).toEqual(['new']);
    await c.dispatch();
    expect(c.removal(removal)).toMatchObject({
      status: 'AWAITING_CLIENT',
      homes: [{ workloadId: 'w', nodeId: 'new' }],
    });
    expect([c.reservedMiB('new'), c.rebuilt().reservedMiB('new')]).toEqual([GiB, GiB]);
  });

  test('an order that fails has no fallback, gives the old node back, and is not made again', async () => {
    const { c, order, removal } = await ordered();
    expect(c.endOrder(order).at(-1).followUp).toBeUndefined();
    c.record(engine.cancelBlocked(c.context()));
    expect(c.removal(removal)).toBeUndefined();
    expect(bought(await c.consolidate())).toEqual(['1 medium']);
  });

  test('the old node stays if other work has taken the new one', async () => {
    const { c } = await ordered();
    c.observe({ nodes: grown, workloads: [podOn('w', 'a', 3), podOn('other', 'new', 2)] });
    expect(await c.dispatch()).toEqual([expect.stringContaining('w has no home')]);
  });

  test.for([
    ['its removal no longer holds', { nodes: [nodeOf('a', 'large', { protected: true })] }],
    ['the price has risen', { pools: poolOf([priced('small', 5), priced('large', 4)]) }],
  ])('nothing is ordered once %s', async ([, changes]) => {
    const c = consolidating(oversized());
    const plan = await c.consolidate();
    c.observe(changes);
    expect((await c.carryOut(plan)).stale).toHaveLength(2);
  });

  test('a zone keeps its last node, although the plan was made while it had two', async () => {
    const nodes = Object.entries({ a: 'z1', b: 'z1', c: 'z2' }).map(([id, zone]) =>
      nodeOf(id, 'small', { zone }),
    );
    const c = consolidating(oversized({ nodes, workloads: [podOn('w', 'b', 1)] }));
    const plan = await c.consolidate();
    c.observe({ nodes: [nodes[0], nodes[2]], workloads: [] });
    expect((await c.carryOut(plan)).stale).toEqual([
      expect.stringContaining('a is the last ready node in z1'),
    ]);
  });

  test("a schedule's order is cancelled with the removal that it was for", async () => {
    const c = consolidating(oversized(), { consolidate: { schedule: { mode: 'recommend' } } });
    const { ids } = await c.carryOut(await c.consolidate(), { automatic: true });
    const ended = c.record(engine.haltAutomation(c.context())).map(({ actionId }) => actionId);
    expect(ended.sort()).toEqual(ids);
  });

  test('a scale-in also hands over one hypervisor at a time, where Berth moves the guests', async () => {
    const nodes = ['a', 'b', 'c'].map((id) => node(id));
    const c = consolidating({ nodes, workloads: [podOn('w', 'c', 1)] }, { fit: { by: 'use' } });
    const { ids } = await c.carryOut(await c.scaleIn(2), {
      kind: 'SCALE_IN',
      request: { count: 2 },
    });
    await c.dispatch();
    await c.dispatch();
    expect(ids.map((id) => c.removal(id).status)).toEqual(['AWAITING_CLIENT', 'QUEUED']);
  });

  test('on a hypervisor the moves come first, and the nodes go one at a time while the quorum allows', async () => {
    const nodes = ['a', 'b', 'c'].map((id) => node(id));
    const workloads = [podOn('w', 'a', 1), podOn('x', 'c', 1), podOn('y', 'c', 1)];
    const c = consolidating({ nodes, workloads }, { fit: { by: 'use' } });
    const plan = await c.consolidate();
    expect(plan).toMatchObject({
      migrations: [{ workloadId: 'w', toNodeId: 'c' }],
      removals: [{ nodeId: 'a', after: [0] }, { nodeId: 'b' }],
    });
    const [move, a, b] = (await c.carryOut(plan)).ids;
    await c.dispatch();
    const ending = { status: 'SUCCEEDED', reason: null };
    c.record(engine.endMove(c.context(), c.state.ledger.moves.get(move), ending));
    c.observe({ workloads: [podOn('w', 'c', 1), ...workloads.slice(1)] });
    await c.dispatch();
    expect([a, b].map((id) => c.removal(id).status)).toEqual(['QUEUED', 'AWAITING_CLIENT']);

    c.endRemoval(b, 'SUCCEEDED');
    c.observe({
      nodes: [node('a', { mustStayUp: 'no quorum' }), node('b', { status: 'offline' }), nodes[2]],
    });
    expect(await c.dispatch()).toEqual([expect.stringContaining('must stay up: no quorum')]);
  });

  test('a scale-out buys nothing for a pod while the one that it replaces is stopping', async () => {
    const nodes = [nodeOf('a', 'small'), nodeOf('b', 'small')];
    const own = podOn('old', 'a', 1);
    const c = consolidating(
      oversized({ nodes, workloads: [own, podOn('x', 'b', 1), podOn('y', 'b', 1)] }),
    );
    await c.carryOut(await c.consolidate());
    const pending = ['one', 'two'].map((name) => vm(name, { cpuCores: 1, memoryMiB: GiB }));
    c.observe({ workloads: [{ ...own, stopping: true }, podOn('x', 'b', 4)], pending });
    const plan = await c.scaleOut();
    expect([unhousedBy(plan), plan.orders[0].packing]).toEqual([{ one: 'DRAINING' }, [['two']]]);
    c.observe({}, 600);
    expect((await c.scaleOut()).unhoused).toEqual([]);
  });
});

describe('the schedule', () => {
  /** Gives what a round would plan, once some more seconds have passed. */
  function rounds(inventory, schedule = {}) {
    const policy = { disruptionHours: 4, schedule: { intervalSeconds: 3600, ...schedule } };
    const c = consolidating(inventory, { consolidate: policy });
    let memory = {};
    return async (seconds, changes = {}) => {
      c.observe(changes, seconds);
      const begun = engine.beginConsolidating(c.context(), memory);
      const survey = await c.consolidate(begun.request);
      const round = engine.concludeSurvey(c.context(), begun.memory, survey);
      memory = JSON.parse(JSON.stringify(round.memory));
      return round.request ? removed(await c.consolidate(round.request)) : [];
    };
  }
  const large = (smallPrice) => poolOf([priced('small', smallPrice), priced('large', 4)]);

  test('a long wait for a small saving does not count for a large one', async () => {
    const after = rounds(oversized({ pools: large(3.9) }));
    expect([await after(0), await after(4 * 3600)]).toEqual([[], []]);
    expect(await after(60, { pools: large(1) })).toEqual([]);
    expect(await after(2 * 3600)).toEqual(['a']);
  });

  test('a node goes only for a saving that pays within its wait', async () => {
    const plan = (seconds) =>
      planFor(oversized({ pools: large(3.9) }), {}, { waited: [['a', seconds]] });
    expect([removed(await plan(3600)), removed(await plan(48 * 3600))]).toEqual([[], ['a']]);
  });
});

test("does not price a node that matches no flavor as its pool's only one", async () => {
  const odd = nodeOf('odd', 'small', { flavorId: undefined, matchesNoFlavor: true });
  const pools = [{ id: 'p', flavors: [priced('small', 1)] }];
  const answer = await consolidating({ nodes: [nodeOf('a', 'small'), odd], pools }).consolidate();
  expect(answer).toMatchObject({ costBefore: 1, unpriced: [{ nodeId: 'odd' }] });
});
