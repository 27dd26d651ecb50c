import { expect, it } from 'vitest';
import { groupsHere, offerOf, rankOffers } from '../src/index.js';
import { apart, nodeWithFree, rules, SOFT, together, vm, vmOf } from './support/builders.js';
import { cluster, spec } from './support/cluster.js';

const offer = (clusterId, fields = {}) => ({
  clusterId,
  compromises: 0,
  score: 0.5,
  scale: 'same',
  room: 0.5,
  ...fields,
});

it.each([
  ['MORE_COMPROMISES', { compromises: 1, score: 1, room: 1 }],
  ['LOWER_SCORE', { score: 0.4, room: 1 }],
  ['LESS_ROOM', { room: 0.4 }],
  ['LESS_ROOM', { scale: 'other', score: 1, room: 0.4 }],
  ['LESS_ROOM', { scale: undefined, score: 1, room: 0.4 }],
  ['TIE', { clusterId: 'z' }],
])('a cluster loses with %s for %o', (code, fields) => {
  const [loser, winner] = [offer('a', fields), offer('m')];
  const { ranked, whyLost } = rankOffers([loser, winner]);
  expect(ranked).toEqual([winner, loser]);
  expect(whyLost(loser, winner)).toMatchObject({ clusterId: loser.clusterId, code });
});

it("an offer's room is what the whole batch leaves", async () => {
  const c = cluster({ nodes: [nodeWithFree('a', 32)] });
  const workloads = [vmOf('x', 8), vmOf('y', 8)];
  expect(offerOf(c.context(), await c.place(workloads), workloads.map(spec)).room).toBe(0.25);
});

it("only a tenant's own strict TOGETHER group binds a workload to a cluster", async () => {
  const c = cluster({ nodes: [nodeWithFree('a', 32)] });
  const groups = rules(together('strict'), together('soft', SOFT), apart('apart'));
  await c.reserve(vm('first', groups), { tenant: 't' });
  const next = [spec(vm('next', groups))];
  expect(groupsHere(c.context('t'), next)).toEqual(['strict']);
  expect(groupsHere(c.context('other'), next)).toEqual([]);
});
