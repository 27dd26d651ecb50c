import { expect, it } from 'vitest';
import { withDeclaredSettings } from '../src/index.js';
import { ask, configure, sizeOf } from './support/altering.js';
import { apart, BY_ZONE, guest, node, rules, shared, vm, vms } from './support/builders.js';
import { cluster } from './support/cluster.js';
import {
  changesOf,
  dispatch,
  evacuate,
  nodes,
  queue,
  rebalance,
  routesOf,
  sized,
  steps,
  strandedOf,
} from './support/moves.js';

const DEDICATED = { taints: [{ key: 'dedicated', value: 'acme', effect: 'NoSchedule' }] };
const TOLERANT = { tolerations: [{ key: 'dedicated', value: 'acme' }] };

function declared(inventory, policy) {
  const c = cluster(inventory, policy);
  withDeclaredSettings(c.context());
  return c;
}

it("the API's settings go over the policy's, and those over the backend's, across snapshots", () => {
  const labels = (by, ...keys) => Object.fromEntries(keys.map((key) => [key, by]));
  const c = declared(
    { nodes: [node('a', { labels: labels('backend', 'x', 'y', 'z'), zone: 'z1' })] },
    { nodes: [{ id: 'a', labels: labels('policy', 'y', 'z'), zone: 'z2' }] },
  );
  configure(c, 'a', { labels: labels('api', 'z'), zone: 'z3' });
  c.observe();
  expect(c.state.snapshot.nodes[0]).toMatchObject({
    labels: { x: 'backend', y: 'policy', z: 'api' },
    zone: 'z3',
  });
  configure(c, 'a');
  expect(c.state.snapshot.nodes[0]).toMatchObject({ labels: { z: 'policy' }, zone: 'z2' });
});

it('setting the same again records nothing, and a node that has gone can still be cleared', () => {
  const c = cluster({ nodes: nodes('a', 'b') });
  expect(configure(c, 'b', DEDICATED)).toHaveLength(1);
  expect(configure(c, 'b', DEDICATED)).toEqual([]);
  c.observe({ nodes: nodes('a') });
  expect(configure(c, 'b')).toHaveLength(1);
  expect(() => configure(c, 'b', DEDICATED)).toThrow('no node "b"');
});

it('a taint keeps newcomers out, and lets a resident grow', async () => {
  const c = cluster({ nodes: nodes('a'), workloads: [guest('1', 'a')] });
  configure(c, 'a', DEDICATED);
  expect(await c.verdict(vm('x'))).toBe('TAINT');
  expect(await c.verdict(vm('x', TOLERANT))).toBe('DECIDED');
  expect((await ask(c, sizeOf('1', 8))).outcome).toBe('DECIDED');
});

it('zones count for affinity at once', async () => {
  const c = cluster({ nodes: nodes('a', 'b') });
  const pair = vms(2, rules(apart('g', BY_ZONE)));
  for (const id of ['a', 'b']) configure(c, id, { zone: 'z1' });
  expect(await c.verdict(pair)).toBe('AFFINITY_APART');
  configure(c, 'b', { zone: 'z2' });
  expect(await c.verdict(pair)).toBe('DECIDED');
});

it("the policy's labels on a storage are selected on", async () => {
  const c = declared(
    { nodes: nodes('a'), storages: [shared('ceph', 100), shared('nfs', 100)] },
    { storages: [{ id: 'nfs', labels: { tier: 'hdd' } }] },
  );
  const answer = await c.place(
    vm('x', { disks: [{ sizeGiB: 1, storageSelector: { tier: 'hdd' } }] }),
  );
  expect(answer.placements[0].disks[0].storageId).toBe('nfs');
});

const crowded = () => ({
  nodes: nodes('a', 'b'),
  workloads: [sized('1', 'a', 16), sized('2', 'a', 8, TOLERANT), sized('3', 'a', 8)],
});
function configured() {
  const c = cluster(crowded());
  configure(c, 'b', DEDICATED);
  return c;
}

it.each([
  ['the API', configured],
  ['the policy', () => declared(crowded(), { nodes: [{ id: 'b', ...DEDICATED }] })],
])('only those who tolerate a taint from %s are moved onto it', async (_, make) => {
  expect(routesOf(await rebalance(make()))).toEqual(['2>b']);
  const plan = await evacuate(make());
  expect([routesOf(plan), strandedOf(plan)]).toEqual([['2>b'], ['1 NO_HOME', '3 NO_HOME']]);
  expect(changesOf(await queue(make(), steps('1:a>b')))[1]).toMatch('untolerated taint');
  expect((await ask(make(), sizeOf('1', 60, { allowMove: true }))).codes).toContain('TAINT');
});

it('a queued move is cancelled when its target is tainted', async () => {
  const c = cluster(crowded());
  await queue(c, steps('1:a>b'));
  configure(c, 'b', DEDICATED);
  expect((await dispatch(c))[1]).toMatch('untolerated taint');
});

it('a workload that was placed on a dedicated host stays on such hosts', async () => {
  const c = cluster({ nodes: nodes('a', 'b', 'c') });
  const host = { ...DEDICATED, labels: { owner: 'acme' } };
  configure(c, 'a', host);
  for (const id of ['1', '2']) await c.settle(id, { ...TOLERANT, nodeSelector: { owner: 'acme' } });
  expect(routesOf(await rebalance(c))).toEqual([]);
  configure(c, 'c', host);
  expect(routesOf(await evacuate(c))).toEqual(['1>c', '2>c']);
});
