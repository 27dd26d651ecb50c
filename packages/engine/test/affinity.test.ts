import { describe, expect, it } from 'vitest';
import {
  apart,
  BY_ZONE,
  guest,
  node,
  nodeWithFree,
  rules,
  SOFT,
  together,
  vm,
  vmOf,
} from './support/builders.js';
import { cluster } from './support/cluster.js';

/** Without rules the order of choice is a1, a2, b. */
const nodes = [
  nodeWithFree('a1', 30, { zone: 'a' }),
  nodeWithFree('a2', 20, { zone: 'a' }),
  nodeWithFree('b', 12, { zone: 'b' }),
];
const withMemberOn = (nodeId, rule, fields = {}) =>
  cluster({ nodes, workloads: [guest('1', nodeId, { ...rules(rule), ...fields })] });

describe('affinity', () => {
  const cases = [
    [apart('g'), 'a1', 'a2', 'AFFINITY_APART'],
    [apart('g', BY_ZONE), 'a1', 'b', 'AFFINITY_APART'],
    [together('g'), 'a2', 'a2', 'AFFINITY_TOGETHER'],
    [together('g', BY_ZONE), 'a2', 'a1', 'AFFINITY_TOGETHER'],
    [together('g', BY_ZONE), 'b', 'b', 'AFFINITY_TOGETHER'],
  ] as const;

  it.each(cases)('strict %j with a member on %s chooses %s', async (rule, home, nodeId, code) => {
    expect(await withMemberOn(home, rule).place(vm('new', rules(rule)))).toMatchObject({
      placements: [{ nodeId }],
      rejections: [{ code }],
    });
  });

  it.each(cases)('soft %j with a member on %s chooses %s', async (strict, home, nodeId, code) => {
    const rule = { ...strict, ...SOFT };
    expect(await withMemberOn(home, rule).place(vm('new', rules(rule)))).toMatchObject({
      placements: [{ nodeId, compromises: [] }],
      rejections: [{ code: `SOFT_${code}` }],
    });
  });

  it('a strict rule refuses where a soft one gives way', async () => {
    const big = (rule) => withMemberOn('a1', rule).place(vmOf('big', 21, rules(rule)));
    expect((await big(apart('g'))).outcome).toBe('NO_FIT');
    expect((await big(apart('g', SOFT))).placements).toMatchObject([
      { nodeId: 'a1', compromises: ['a1 has a member of "g", which is kept apart.'] },
    ]);
  });

  it('the first member of a group goes anywhere', async () => {
    const c = withMemberOn('b', together('other'));
    expect(await c.nodeFor(vm('new', rules(together('g'))))).toBe('a1');
  });

  it('a member’s strict rule binds a newcomer whose own is soft', async () => {
    const c = withMemberOn('a1', apart('g'));
    expect(await c.nodeFor(vmOf('big', 21, rules(apart('g', SOFT))))).toBeNull();
  });

  it('a member’s wider scope binds a newcomer too', async () => {
    const c = withMemberOn('a1', apart('g', BY_ZONE));
    expect(await c.nodeFor(vm('new', rules(apart('g'))))).toBe('b');
  });

  it('a group can share a zone on separate nodes', async () => {
    const both = rules(together('g', BY_ZONE), apart('g'));
    const c = cluster({ nodes, workloads: [guest('1', 'a1', both)] });
    expect(await c.reserve(vm('second', both))).not.toBeNull();
    expect(await c.verdict(vm('third', both))).toBe('AFFINITY_APART,AFFINITY_TOGETHER');
  });

  it('nodes without a zone count as one', async () => {
    const byZone = rules(apart('g', BY_ZONE));
    const c = cluster({ nodes: [node('a'), node('b')], workloads: [guest('1', 'a', byZone)] });
    expect(await c.verdict(vm('new', byZone))).toBe('AFFINITY_APART');
  });

  it.each([
    ['pending', 'a2'],
    ['stopped', 'a2'],
    ['finished', 'a1'],
  ])('a %s member sends the next to %s', async (state, nodeId) => {
    const c = withMemberOn('a1', apart('g'), { state });
    expect(await c.nodeFor(vm('new', rules(apart('g'))))).toBe(nodeId);
  });

  it('two tenants’ groups never meet', async () => {
    const c = withMemberOn('a1', apart('db'), { tenant: 'acme' });
    const db = vm('db', rules(apart('db')));
    expect(await c.nodeFor(db, { tenant: 'acme' })).toBe('a2');
    expect(await c.nodeFor(db, { tenant: 'globex' })).toBe('a1');
    expect(await c.nodeFor(db)).toBe('a1');
    await c.reserve(db, { tenant: 'globex' });
    expect(await c.nodeFor(db, { tenant: 'globex' })).toBe('a2');
  });

  it('soft rules that conflict are settled by group, not by the order they were written in', async () => {
    const [g, h] = [together('g', SOFT), together('h', SOFT)];
    const c = cluster({
      nodes,
      workloads: [guest('1', 'b', rules(g)), guest('2', 'a2', rules(h))],
    });
    expect(await c.nodeFor(vm('new', rules(g, h)))).toBe('b');
    expect(await c.nodeFor(vm('new', rules(h, g)))).toBe('b');
  });
});
