import { describe, expect, it } from 'vitest';
import { apart, BY_ZONE, node, rules, SOFT, together } from './support/builders.js';
import { cluster } from './support/cluster.js';
import {
  ballast,
  heldOf,
  nodes,
  queue,
  rebalance,
  routesOf,
  sized,
  steps,
  strandedOf,
} from './support/moves.js';

const ONLY_MEND = { threshold: 1 };
const APART = rules(apart('g'));
const TOGETHER = rules(together('g'));
const on = (workloads, all = nodes('a', 'b', 'c', 'd')) => cluster({ nodes: all, workloads });
const rivals = (first = {}, second = {}) => [
  sized('1', 'a', 8, { ...APART, ...first }),
  sized('2', 'a', 4, { ...APART, ...second }),
];

describe('a broken strict rule', () => {
  it('is mended by its smallest member, whatever the threshold, margin and balance', async () => {
    const c = on([...rivals(), ballast('b', 12)], nodes('a', 'b'));
    const plan = await rebalance(c, { threshold: 1, margin: 1 });
    expect(plan).toMatchObject({ outcome: 'DECIDED', triggered: true });
    expect(plan.migrations).toMatchObject([{ workloadId: '2', gain: expect.closeTo(-1 / 3, 12) }]);
    expect(plan.migrations[0].rationale).toContain('It mends a strict rule: a has a member of "g"');
  });

  it('is mended first, and within maxMigrations', async () => {
    const c = on([...rivals(), sized('3', 'a', 20), sized('4', 'a', 20)]);
    expect(routesOf(await rebalance(c, { maxMigrations: 1 }))).toEqual(['2>b']);
    expect(routesOf(await rebalance(c, { maxMigrations: 2 }))).toEqual(['2>b', '3>c']);
    const none = await rebalance(c, { maxMigrations: 0 });
    expect([none.outcome, strandedOf(none)]).toEqual([
      'NO_FIT',
      ['2 MAX_MIGRATIONS', '1 MAX_MIGRATIONS'],
    ]);
  });

  it('is mended by the other member when one is pinned', async () => {
    const plan = await rebalance(on(rivals({}, { pinned: true })), ONLY_MEND);
    expect([routesOf(plan), plan.stranded]).toEqual([['1>b'], []]);
  });

  it('is PARTIAL when some are left in breach', async () => {
    const plan = await rebalance(on([...rivals(), sized('3', 'a', 1, APART)], nodes('a', 'b')));
    expect([plan.outcome, routesOf(plan), strandedOf(plan)]).toEqual([
      'PARTIAL',
      ['3>b'],
      ['2 NO_HOME', '1 NO_HOME'],
    ]);
  });

  it('may be a selector, but not a taint or a preference', async () => {
    const soft = rules(apart('g', SOFT));
    const c = on(
      [
        sized('1', 'a', 4, { nodeSelector: { ssd: '1' } }),
        sized('2', 'a', 4, soft),
        sized('3', 'a', 4, soft),
      ],
      [node('a', { taints: [{ key: 'x' }] }), node('b'), node('c', { labels: { ssd: '1' } })],
    );
    expect(routesOf(await rebalance(c, ONLY_MEND))).toEqual(['1>c']);
  });

  it('outweighs a preference for staying together', async () => {
    const torn = rules(apart('g'), together('h', SOFT));
    expect(routesOf(await rebalance(on(rivals(torn, torn)), ONLY_MEND))).toEqual(['2>b']);
  });

  it('is not mended twice while the first mend is under way', async () => {
    const c = on(rivals());
    await queue(c, steps('2:a>b'));
    expect(await rebalance(c, ONLY_MEND)).toMatchObject({
      outcome: 'NOTHING_TO_DO',
      triggered: false,
    });
  });

  it('is not seen in partners that are on their way', async () => {
    const c = on([sized('1', 'a', 4, TOGETHER), sized('2', 'a', 4, TOGETHER)]);
    await queue(c, steps('1,2:a>b'));
    expect((await rebalance(c)).outcome).toBe('NOTHING_TO_DO');
  });
});

describe('a split TOGETHER group', () => {
  const spreadOut = (rule) =>
    ['a', 'b', 'c', 'd'].map((nodeId, at) => sized(`${at + 1}`, nodeId, Math.min(at + 2, 4), rule));

  it('ends on one node, however many it is on', async () => {
    const plan = await rebalance(on(spreadOut(TOGETHER)), ONLY_MEND);
    expect(routesOf(plan)).toEqual(['1>b', '3>b', '4>b']);
  });

  it('ends in one zone, although each member has company in its own', async () => {
    const zoned = ['a', 'b', 'c', 'd'].map((id, at) => node(id, { zone: at < 2 ? 'z1' : 'z2' }));
    const plan = await rebalance(on(spreadOut(rules(together('g', BY_ZONE))), zoned), ONLY_MEND);
    expect(routesOf(plan).join()).toMatch(/^1>[cd],2>[cd]$/);
  });

  it('keeps its other members where they are while one joins them', async () => {
    const c = on([sized('1', 'a', 1, TOGETHER), sized('2', 'b', 8, TOGETHER), ballast('b', 32)]);
    await queue(c, steps('1:a>b'));
    const plan = await rebalance(c);
    expect([routesOf(plan), heldOf(plan).GROUP_MOVING]).toEqual([[], ['2']]);
  });
});
