import { parseInput, workloadSpecSchema } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { groupsHere } from '../src/index.js';
import { apart, BY_ZONE, guest, node, rules, SOFT, together, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';
import { evacuate, nodes, rebalance, routesOf, sized, strandedOf } from './support/moves.js';

const OUTSIDER = { outsider: true };
const roles = {
  outsider: rules(apart('g', OUTSIDER)),
  'soft outsider': rules(apart('g', { ...OUTSIDER, ...SOFT })),
  member: rules(apart('g')),
  'soft member': rules(apart('g', SOFT)),
  'outsider and member': rules(apart('g', OUTSIDER), apart('g', SOFT)),
};

describe.each([
  ['outsider', 'outsider', 'DECIDED'],
  ['outsider', 'member', 'AFFINITY_APART'],
  ['outsider', 'soft member', 'AFFINITY_APART'],
  ['outsider', 'outsider and member', 'AFFINITY_APART'],
  ['soft outsider', 'member', 'DECIDED'],
])('%s beside %s', (one, other, verdict) => {
  it.each([
    [one, other],
    [other, one],
  ])(`placing the %s by the %s is ${verdict}`, async (comes, isThere) => {
    const running = cluster({ nodes: [node('a')], workloads: [guest('w', 'a', roles[isThere])] });
    expect(await running.verdict(vm('new', roles[comes]))).toBe(verdict);
    const batch = [vm('first', roles[isThere]), vm('second', roles[comes])];
    const { outcome } = await cluster({ nodes: [node('a')] }).place(batch);
    expect(outcome).toBe(verdict === 'DECIDED' ? 'DECIDED' : 'NO_FIT');
  });
});

it('keeps a member out of the zone of an outsider, and not of its own kind', async () => {
  const c = cluster({
    nodes: [node('a', { zone: 'z1' }), node('b', { zone: 'z1' }), node('c', { zone: 'z2' })],
    workloads: [
      guest('shy', 'a', rules(apart('g', { ...OUTSIDER, ...BY_ZONE }))),
      guest('w', 'c', roles['soft member']),
    ],
  });
  expect(await c.nodeFor(vm('new', roles['soft member']))).toBe('c');
});

describe('beside a group that is kept together', () => {
  const beside = (outsider) =>
    cluster({
      nodes: nodes('a', 'b', 'c'),
      workloads: [
        sized('1', 'a', 8, rules(together('g'))),
        sized('2', 'a', 8, rules(together('g'))),
        sized('shy', 'a', 1, outsider),
      ],
    });

  it('a pinned outsider does not hold the group on its node', async () => {
    const answer = await evacuate(beside({ ...roles['soft outsider'], pinned: true }));
    expect(strandedOf(answer)).toEqual(['shy PINNED']);
    expect(routesOf(answer)).toEqual(['1>b', '2>b']);
  });

  it('an evacuation takes an outsider to another node than the group', async () => {
    expect(routesOf(await evacuate(beside(roles.outsider)))).toEqual(['1>b', '2>b', 'shy>c']);
  });

  it('a rebalance mends the breach by moving the outsider alone', async () => {
    const answer = await rebalance(beside(roles.outsider), { threshold: 1 });
    expect(routesOf(answer)).toEqual(['shy>b']);
  });

  it('an outsider on another node is no breach of the group', async () => {
    const c = cluster({
      nodes: nodes('a', 'b'),
      workloads: [
        sized('1', 'a', 8, rules(together('g'))),
        sized('2', 'a', 8, rules(together('g'))),
        sized('shy', 'b', 16, roles.outsider),
      ],
    });
    expect((await rebalance(c)).outcome).toBe('NOTHING_TO_DO');
  });

  it('an outsider does not give the group a place in its cluster', async () => {
    const c = cluster({
      nodes: nodes('a', 'b', 'c'),
      workloads: [sized('shy', 'a', 1, roles.outsider)],
    });
    const member = parseInput(workloadSpecSchema, vm('new', rules(together('g'))));
    expect(groupsHere(c.context(), [member])).toEqual([]);
  });
});
