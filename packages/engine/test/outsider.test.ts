import { describe, expect, it } from 'vitest';
import { apart, BY_ZONE, guest, node, rules, SOFT, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';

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
