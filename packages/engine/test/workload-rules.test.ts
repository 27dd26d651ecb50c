import { parseInput, z } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import * as engine from '../src/index.js';
import { apart, BY_ZONE, guest, node, rules, together, vm } from './support/builders.js';
import { cluster, figuresOf, place, pluginsOf, spec } from './support/cluster.js';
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

const ONLY_MEND = { threshold: 1 };
const on = (...workloads) => cluster({ nodes: nodes('a', 'b', 'c'), workloads });
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Gives what became of the moves. */
function set(c, workloadIds, given) {
  const input = parseInput(z.object(engine.setRulesFields), { workloadIds, ...given });
  const { events, positions } = engine.setRules(c.context(), input);
  c.record(events);
  return changesOf(c.record(engine.cancelForbidden(c.context(), positions)));
}

const clear = (c, workloadIds, given = {}) =>
  c.record(engine.clearRules(c.context(), { workloadIds, ...given }).events);

const listed = (c, filter = {}, tenant = null) =>
  engine.listWorkloads(c.context(tenant), filter).workloads;
const rulesOf = (c, id) =>
  listed(c)
    .find((one) => one.id === id)
    .rules.map(({ description }) => description);

describe('a rule for an existing workload', () => {
  it('is mended by a rebalance, binds a placement, and goes when it is cleared', async () => {
    const c = on(sized('1', 'a', 8), sized('2', 'a', 4), sized('3', 'b', 1), sized('4', 'c', 40));
    set(c, ['1', '2'], rules(apart('g')));
    set(c, ['3'], { allowedNodeIds: ['a', 'c'] });
    expect(routesOf(await rebalance(c, ONLY_MEND))).toEqual(['3>a', '2>b']);
    const kept = vm('new', rules(apart('g')));
    expect((await c.place(kept)).rejections).toMatchObject([{ exampleIds: ['a'] }]);

    clear(c, ['1', '2', '3'], { group: 'g' });
    expect((await c.place(kept)).rejections).toEqual([]);
    expect(routesOf(await rebalance(c, ONLY_MEND))).toEqual(['3>a']);
    expect(clear(c, ['1'])).toEqual([]);
  });

  it('binds an evacuation, and so do its partners', async () => {
    const c = on(...['1', '2', '3', '4'].map((id) => sized(id, 'a', 4)), sized('5', 'c', 30));
    set(c, ['1', '2'], rules(together('t')));
    set(c, ['1'], { pinned: true });
    set(c, ['3'], { allowedNodeIds: ['a'] });
    set(c, ['4'], { allowedNodeIds: ['a', 'c'] });
    const plan = await evacuate(c);
    const kept = ['1 PINNED', '2 PARTNER_STAYS', '3 NO_HOME'];
    expect([routesOf(plan), strandedOf(plan)]).toEqual([['4>c'], kept]);
    expect(listed(c).flatMap(({ id, keptBy }) => (keptBy ? `${id} ${keptBy.code}` : []))).toEqual(
      kept,
    );
  });

  it('is listed as keeping a workload when a group or an exclusion leaves it no other node', () => {
    const excluded = [{ nodeIds: ['b', 'c'], reason: 'has no bridge vmbr1' }];
    const c = on(guest('1', 'a'), guest('2', 'b'), guest('3', 'c'), guest('4', 'a', { excluded }));
    const homeless = () =>
      listed(c).flatMap(({ id, keptBy }) => (keptBy?.code === 'NO_HOME' ? id : []));
    set(c, ['1', '2'], rules(apart('g')));
    expect(homeless()).toEqual(['4']);
    set(c, ['3'], rules(apart('g')));
    expect(homeless()).toEqual(['1', '2', '3', '4']);
  });

  it('cancels the queued moves that it forbids, and follows the others to their targets', async () => {
    const c = on(...['1', '2', '3', '4'].map((id) => guest(id, 'a')), guest('5', 'b'));
    await queue(c, steps('1:a>b', '2:a>b', '3:a>b', '4:a>c'));
    expect(set(c, ['1'], { pinned: true })).toEqual({ 1: 'A new rule forbids it: 1 is pinned.' });
    expect(Object.keys(set(c, ['2'], { allowedNodeIds: ['a', 'c'] }))).toEqual(['2']);
    expect(set(c, ['3'], rules(apart('g')))).toEqual({});
    expect(Object.keys(set(c, ['5'], rules(apart('g'))))).toEqual(['3']);
    expect(set(c, ['4'], rules(apart('h')))).toEqual({});
    expect(await c.nodeFor(vm('new', rules(apart('h'))))).toBe('b');
    expect(await dispatch(c)).toEqual({ 4: 'RUNNING' });
  });

  it('goes along with a resize that moves its workload', async () => {
    const c = on(sized('1', 'a', 8), sized('2', 'a', 50));
    set(c, ['1'], { allowedNodeIds: ['a', 'c'], ...rules(apart('g')) });
    const wanted = { ...spec(vm('1', { memoryMiB: 20_000 })), existingId: '1', allowMove: true };
    const [placement] = (await place(c.context(), pluginsOf(), [wanted])).answer.placements;
    c.record([
      engine.hold(c.context(), { ...placement, id: 'r', decisionId: 'd', workload: wanted }),
    ]);
    expect(placement.nodeId).toBe('c');
    expect((await c.place(vm('new', rules(apart('g'))))).placements[0].candidateCount).toBe(1);
  });

  it('leaves a state that equals one rebuilt from its checkpoint, also after a change of zone', async () => {
    const c = on(guest('1', 'a'), guest('2', 'b'), guest('3', 'c'));
    await c.settle('4', rules(apart('g')), { tenant: 't' });
    await queue(c, steps('3:c>b'));
    set(c, ['1', '3'], rules(apart('h', BY_ZONE)));
    set(c, ['2'], rules(together('g')));
    clear(c, ['3']);
    c.record(engine.configureNode(c.context(), 'a', { labels: {}, taints: [], zone: 'z' }));
    const ledger = new engine.Ledger(throughJson(c.state.ledger.checkpoint()));
    // A schedule stores its snapshot with the rules applied, and a replay applies them again.
    const applied = new engine.SnapshotIndex(throughJson(c.state.snapshot));
    for (const index of [c.state.reported, applied])
      expect(figuresOf(new engine.ClusterState(index, c.now, ledger))).toEqual(figuresOf(c.state));
    const { rejections } = await c.place(vm('new', rules(apart('h', BY_ZONE))));
    expect(rejections).toMatchObject([{ code: 'AFFINITY_APART', exampleIds: ['a'] }]);
  });
});

describe('groups and tenants', () => {
  it("a group is its owner's, also where only Berth knows the owner", async () => {
    const c = cluster({ nodes: [node('a')] });
    await c.settle('1', {}, { tenant: 't' });
    set(c, ['1'], rules(apart('g')));
    const wanted = vm('new', rules(apart('g')));
    expect([await c.verdict(wanted, { tenant: 't' }), await c.verdict(wanted)]).toEqual([
      'AFFINITY_APART',
      'DECIDED',
    ]);
  });

  it('two tenants share a group only on request, and neither is shown it', async () => {
    const c = on(guest('1', 'a', { tenant: 't' }), guest('2', 'a', { tenant: 'u' }));
    expect(() => set(c, ['1', '2'], rules(apart('g')))).toThrow(/^acrossTenants: is needed/);
    set(c, ['1', '2'], { ...rules(apart('g')), acrossTenants: true });
    expect((await rebalance(c, ONLY_MEND)).migrations).toHaveLength(1);
    expect(listed(c, {}, 't')).toMatchObject([{ id: '1', rules: [] }]);
    expect(listed(c, { hasRules: true }, 't')).toEqual([]);
  });
});

describe('a request is refused', () => {
  const manyRules = (from) => Array.from({ length: 40 }, (_, at) => apart(`g${from + at}`));
  it.each([
    ['with no rule', ['1'], {}, /pinned: is missing/],
    ['for an unknown workload', ['9'], { pinned: true }, /no workload "9"/],
    ['for a name that two have', ['twin'], { pinned: true }, /one of the ids 3, 4/],
    ['for an unknown node', ['1'], { allowedNodeIds: ['x'] }, /no node "x"/],
    ['for partners that are to be apart', ['1', '2'], rules(apart('g')), /1 and 2 would have to/],
    ['for a partner of a partner', ['2', '3'], rules(together('u')), /"h" keeps them apart/],
    ["against the backend's rule", ['3'], rules(together('h')), /both together and apart/],
    ['against the other members', ['4'], rules(apart('t')), /"t" keeps them apart/],
    ['for partners with no node in common', ['2'], { allowedNodeIds: ['b'] }, /no node would meet/],
    ['past the limit of rules', ['4'], rules(...manyRules(40)), /more than 64 rules/],
  ])('%s', (_, ids, given, message) => {
    const c = on(
      guest('1', 'a', rules(apart('h'))),
      guest('2', 'a'),
      guest('3', 'b', { name: 'twin', ...rules(apart('h')) }),
      guest('4', 'b', { name: 'twin' }),
    );
    set(c, ['1', '2'], rules(together('t')));
    set(c, ['1'], { allowedNodeIds: ['a', 'c'] });
    set(c, ['4'], rules(...manyRules(0)));
    expect(() => set(c, ids, given)).toThrow(message);
  });
});

describe('a reused id', () => {
  const web = (fields = {}) => guest('100', 'a', { name: 'web', ...fields });
  const MISSING = null;
  const NAMELESS = { name: undefined, memoryMiB: null, cpuCores: null, state: 'pending' };

  function see(c, fields, seconds = 30) {
    const previous = c.state.index;
    c.now += seconds * 1000;
    const workloads = fields === MISSING ? [] : [web(fields)];
    const { reported } = cluster({ nodes: nodes('a', 'b', 'c'), workloads }).state;
    c.state = new engine.ClusterState(reported, c.now, c.state.ledger);
    c.record(engine.observeSnapshot(c.context(), previous));
  }

  it.each([
    ['is briefly missing', true, [MISSING, MISSING, {}]],
    ['is renamed, and later missing', true, [{ name: 'www' }, MISSING, { name: 'www' }]],
    ['is resized and moved', true, [{ memoryMiB: 1, nodeId: 'b' }]],
    ['has its node go down', true, [NAMELESS, {}]],
    ['keeps its uid', true, [{ uid: 'x' }, MISSING, { uid: 'x', name: 'db', cpuCores: 1 }]],
    ['returns under another name', false, [MISSING, { name: 'db' }]],
    ['returns with no name yet', false, [MISSING, NAMELESS]],
    ["returns as another tenant's", false, [MISSING, { tenant: 't' }]],
    ['is replaced between two snapshots', false, [{ name: 'db', cpuCores: 1 }]],
    ['is replaced by one that is still being made', false, [NAMELESS, { name: 'db' }]],
    ['has another uid', false, [{ uid: 'x' }, { uid: 'y' }]],
  ])('a workload that %s has the rules: %s', (_, isKept, snapshots) => {
    const c = on(web());
    set(c, ['web'], { pinned: true });
    for (const fields of snapshots) see(c, fields);
    expect(rulesOf(c, '100')).toEqual(isKept ? ['pinned'] : []);
  });

  it('rules are dropped after a day of absence', () => {
    const c = on(web());
    set(c, ['web'], { pinned: true });
    see(c, MISSING);
    see(c, MISSING, 86_401);
    expect(c.state.ledger.settings.workloads).toEqual([]);
  });

  it('a confirmation drops the rules of the earlier holder, but not those of its own workload', async () => {
    const c = on(web());
    set(c, ['web'], { pinned: true });
    c.wait(1);
    c.confirm(await c.reserve(vm('web')), '100');
    expect(rulesOf(c, '100')).toEqual([]);

    const late = await c.reserve(vm('db'));
    c.observe({ workloads: [guest('101', 'a', { name: 'db' })] });
    set(c, ['db'], { pinned: true });
    c.confirm(late, '101');
    expect(rulesOf(c, '101')).toEqual(['pinned']);
  });

  it("a tenant is not shown the earlier holder of its new workload's id", async () => {
    const c = on(web());
    c.confirm(await c.reserve(vm('mine'), { tenant: 't' }), '100');
    expect(listed(c, {}, 't')).toEqual([]);
  });
});

it('a dump reads back with its cordons and with the rules of every source', async () => {
  const c = cluster({
    nodes: ['a', 'b', 'c'].map((id) => node(id, { labels: { ssd: String(id !== 'b') } })),
    storages: [{ id: 's', totalGiB: 100, thin: true, allocatedGiB: null }],
    workloads: [guest('1', 'a', rules(apart('g'))), guest('2', 'a', { state: 'stopped' })],
  });
  const placed = { nodeSelector: { ssd: 'true' }, disks: [{ sizeGiB: 5 }], ...rules(apart('g')) };
  await c.settle('3', placed, { tenant: 't', shown: rules(apart('g')) });
  set(c, ['2', '3'], { ...rules(together('h')), acrossTenants: true });
  set(c, ['1'], { pinned: true, allowedNodeIds: ['a'] });
  c.cordon('b', 'firmware');

  const { document, warnings } = engine.dumpInventory(c.context());
  const copy = cluster(throughJson(document));
  const seenIn = (one) => ({
    figures: figuresOf(one.state),
    // A dump writes Berth's cordon as the node's own status.
    nodes: engine
      .listNodes(one.state)
      .map((node) => ({ ...node, backendStatus: null, cordoned: null, cordonReason: null })),
    storages: one.state.snapshot.storages,
    workloads: listed(one).map((workload) => ({
      ...workload,
      rules: workload.rules.map(({ description, tenant }) => `${description} ${tenant}`).sort(),
    })),
  });
  expect([seenIn(copy), warnings]).toEqual([seenIn(c), []]);
  expect(await rebalance(copy)).toEqual(await rebalance(c));
});
