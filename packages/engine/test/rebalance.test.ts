import { describe, expect, it } from 'vitest';
import { GiB, guest, node } from './support/builders.js';
import { cluster, figuresOf } from './support/cluster.js';
import { ballast, evacuate, nodes, plain, rebalance, routesOf, sized } from './support/moves.js';

const near = (value) => expect.closeTo(value, 12);

/** Loads of 0.75 and 0.25: an imbalance of 0.5 and a spread of 0.25, which the one move halves. */
const skewed = (policy = {}) =>
  cluster(
    { nodes: nodes('a', 'b'), workloads: [sized('1', 'a', 8), ballast('a', 40), ballast('b', 16)] },
    { rebalance: policy },
  );

describe('a rebalance', () => {
  it('reports its gain, its cost and each node’s loads', async () => {
    expect(await rebalance(skewed())).toMatchObject({
      outcome: 'DECIDED',
      summary: '1 migration: the imbalance goes from 0.500 to 0.250.',
      objective: 'blended',
      before: { blended: near(0.5), cpu: near(0.5), memory: near(0.5) },
      after: { blended: near(0.25), cpu: near(0.25), memory: near(0.25) },
      nodes: [
        { nodeId: 'a', cpuBefore: 0.75, cpuAfter: 0.625, memoryBefore: 0.75, memoryAfter: 0.625 },
        { nodeId: 'b', cpuBefore: 0.25, cpuAfter: 0.375, memoryBefore: 0.25, memoryAfter: 0.375 },
      ],
      migrations: [
        {
          step: 1,
          fromNodeId: 'a',
          gain: near(0.25),
          rationale:
            'The imbalance falls from 0.500 to 0.250. It copies 8 GiB of memory and no disk.',
        },
      ],
    });
  });

  it.each([
    [{ threshold: 0.49 }, true, 1],
    [{ threshold: 0.5 }, false, 0],
    [{ threshold: 1, spread: 0.24 }, true, 1],
    [{ threshold: 1, spread: 0.25 }, false, 0],
    [{ margin: 0.5 }, true, 1],
    [{ margin: 0.51 }, true, 0],
    [{ maxMigrations: 0 }, true, 0],
  ])('with %j is triggered: %s, and plans %i', async (request, triggered, count) => {
    const plan = await rebalance(skewed(), request);
    expect([plan.triggered, plan.migrations.length, plan.after.blended]).toEqual([
      triggered,
      count,
      near(count ? 0.25 : 0.5),
    ]);
  });

  it('gives a limit of no moves as its reason', async () => {
    expect((await rebalance(skewed(), { maxMigrations: 0 })).summary).toContain(
      'maxMigrations is 0',
    );
  });

  it('is not triggered by float noise in the spread', async () => {
    const at = (id, used) => node(id, { cpuCores: 10, usedCpuCores: used });
    const c = cluster({ nodes: [at('a', 8), at('b', 2)] });
    expect((await rebalance(c, { threshold: 1, spread: 0.3 })).triggered).toBe(false);
  });

  it.each([
    ['threshold', 0.6, 0],
    ['margin', 0.6, 0],
    ['maxMigrations', 0, 1],
  ])('takes %s from the policy, unless it is asked for', async (key, usual, asked) => {
    const c = skewed({ [key]: usual });
    expect(routesOf(await rebalance(c))).toEqual([]);
    expect(routesOf(await rebalance(c, { [key]: asked }))).toEqual(['1>b']);
  });

  it('balances what is used, or the sizes of the live workloads', async () => {
    const quiet = { usedCpuCores: 1, usedMemoryMiB: 4 * GiB };
    const workloads = [
      sized('1', 'a', 16, quiet),
      sized('2', 'a', 24, quiet),
      sized('3', 'b', 8),
      sized('4', 'b', 32, { state: 'stopped' }),
    ];
    const c = cluster({ nodes: nodes('a', 'b'), workloads });
    expect((await rebalance(c)).outcome).toBe('NOTHING_TO_DO');
    const plan = await rebalance(c, { usage: 'allocated' });
    expect([routesOf(plan), plan.before.blended, plan.after.blended]).toEqual([
      ['1>b'],
      near(2 / 3),
      near(0),
    ]);
  });

  it('measures as its strategy says', async () => {
    const c = cluster({
      nodes: [
        node('a', { usedCpuCores: 14.4, usedMemoryMiB: 6.4 * GiB }),
        node('b', { usedCpuCores: 1.6, usedMemoryMiB: 57.6 * GiB }),
      ],
    });
    const under = (cpuWeight, objective) =>
      rebalance(
        c,
        { threshold: 0.3 },
        { strategy: { ...plain, measure: () => ({ cpuWeight, memoryWeight: 1, objective }) } },
      );
    expect((await under(1, 'blended')).triggered).toBe(false);
    expect(await under(3, 'blended')).toMatchObject({
      triggered: true,
      before: { blended: near(0.4) },
    });
    expect(await under(1, 'per-resource')).toMatchObject({
      triggered: true,
      before: { perResource: near(0.8) },
    });
  });

  it('leaves one VM on two equal nodes, even if the strategy would move it', async () => {
    const c = cluster({ nodes: nodes('a', 'b'), workloads: [guest('1', 'a')] });
    const restless = { ...plain, migrate: () => ({ moves: [{ workload: 0, node: 1 }] }) };
    expect((await rebalance(c)).outcome).toBe('NOTHING_TO_DO');
    expect(await rebalance(c, {}, { strategy: restless })).toMatchObject({
      outcome: 'NOTHING_TO_DO',
      summary: 'The plan of plain would take the imbalance of 1.00 to 1.00, which is no gain.',
    });
  });

  it('of no nodes has nothing to do', async () => {
    expect((await rebalance(cluster({}))).outcome).toBe('NOTHING_TO_DO');
  });
});

describe('a strategy fails, and leaves nothing behind, when it', () => {
  const crowded = () =>
    cluster({
      nodes: nodes('a', 'b', 'c'),
      workloads: [sized('1', 'a', 8), sized('2', 'a', 8), ballast('a', 8), ballast('c', 60)],
    });
  const moving = (...moves) => ({
    migrate: () => ({ moves: moves.map(([workload, target]) => ({ workload, node: target })) }),
  });
  const throwing = ({ whatIf }) => {
    whatIf.apply({ type: 'move', workload: 0, node: 1 });
    throw new Error('boom');
  };

  it.each([
    ['throws in a trial', { migrate: throwing }, 'threw: boom'],
    ['returns nothing', { migrate: () => null }, 'threw'],
    ['returns a promise', { migrate: async () => ({ moves: [] }) }, 'must be synchronous'],
    [
      'has no weights',
      { ...plain, measure: () => ({ cpuWeight: 0, memoryWeight: 0, objective: 'blended' }) },
      'both weights are 0',
    ],
    ['moves a pinned workload', moving([2, 1]), 'on-a to node b, which is not allowed'],
    ['overfills a node', moving([0, 2]), 'not allowed'],
    ['moves a workload twice', moving([0, 1], [0, 1]), 'not allowed'],
    ['moves a workload to its own node', moving([0, 0]), 'not allowed'],
    ['gives a node as text', moving([0, '0']), 'not allowed'],
    ['names no node', moving([0, 9]), 'not allowed'],
    ['plans too much', moving([0, 1], [1, 1]), 'planned more than 1 migration'],
  ])('%s', async (_, methods, problem) => {
    const c = crowded();
    const before = figuresOf(c.state);
    const plan = await rebalance(
      c,
      { maxMigrations: 1 },
      { strategy: { name: 'bad', ...methods } },
    );
    expect(plan).toMatchObject({ outcome: 'STRATEGY_FAILED', migrations: [], after: plan.before });
    expect(plan.summary).toContain(problem);
    expect(figuresOf(c.state)).toEqual(before);
  });

  it('gives no node for a workload that has to go', async () => {
    const { summary } = await evacuate(crowded(), ['a'], {
      strategy: { name: 'bad', ...moving() },
    });
    expect(summary).toBe('The strategy "bad" 1.0.0 gave no node for a workload that has to move');
  });
});
