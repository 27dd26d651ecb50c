import { describe, expect, it } from 'vitest';
import { whyNot } from '../src/index.js';
import { guest, local, node, shared } from './support/builders.js';
import { pluginsOf } from './support/cluster.js';
import { keptBy, removed, scaling } from './support/scaling.js';

describe('a workload that keeps its node', () => {
  const on = (storage, sizeGiB = 100) => ({ disks: [{ sizeGiB, storage }] });
  const LOCAL = [local('lvm', 'a', 500), local('lvm', 'b', 150)];
  const COPYING = { migration: { localDisks: true } };
  const holding = (workloads, policy = {}, storages = LOCAL) =>
    scaling(
      {
        nodes: [node('a'), node('b', { protected: true })],
        storages,
        workloads: workloads.map((fields, at) => guest(`w${at}`, 'a', fields)),
      },
      policy,
    );

  it.each([
    ['LOCKED', { lock: 'PCI passthrough' }, {}],
    ['LOCKED', { lock: 'backup', state: 'stopped' }, {}],
    ['PINNED', { pinned: true, state: 'stopped' }, {}],
    ['LOCAL_DISKS', on('lvm'), {}],
    ['LOCAL_DISKS', { ...on('lvm'), state: 'stopped' }, COPYING],
    ['LOCAL_DISKS', on(undefined), COPYING],
    ['LOCAL_DISKS', on('unlisted'), COPYING],
  ])('is %s with %j under %j, with or without requireFit', async (code, fields, policy) => {
    for (const requireFit of [true, false])
      expect(keptBy(await holding([fields], policy).scaleIn(1, { requireFit }))[code]).toEqual([
        'a',
      ]);
  });

  it.each([
    { ...on('lvm'), state: 'finished', lock: 'backup' },
    { ...on('lvm'), system: true },
    { state: 'stopped' },
  ])('is not %j', async (fields) => {
    expect(removed(await holding([fields]).scaleIn())).toEqual(['a']);
  });

  it('is one whose local disks may move and have no room, and room that is found is held', async () => {
    const both = await holding([on('lvm'), on('lvm')], COPYING).scaleIn();
    expect(keptBy(both).WORK_DOES_NOT_FIT).toEqual(['a']);
    const c = holding([on('lvm')], COPYING);
    await c.remove(await c.scaleIn());
    expect([...c.state.load.storageUsedGiB.values]).toEqual([100, 100]);
  });

  it('is one whose shared storage no other node reaches', async () => {
    const reaching = (...nodeIds) =>
      holding([on('nfs')], {}, [shared('nfs', 500, { nodeIds })]).scaleIn();
    expect(removed(await reaching('a', 'b'))).toEqual(['a']);
    expect((await reaching('a')).summary).toContain('b, reaches no storage "nfs"');
  });

  it('is one that has been locked since the plan', async () => {
    const c = holding([{}]);
    const plan = await c.scaleIn();
    c.observe({ workloads: [guest('w0', 'a', { lock: 'backup' })] });
    expect((await c.remove(plan)).stale).toEqual([expect.stringContaining('is locked (backup)')]);
  });
});

it.each([
  [undefined, 1],
  [[{ id: 'p' }], 1],
  [[{ id: 'p', minNodes: 0 }], 2],
])('a pool of 2 that is listed as %j loses %i', async (pools, count) => {
  const c = scaling({ pools, nodes: ['a', 'b'].map((id) => node(id, { poolId: 'p' })) });
  expect((await c.scaleIn(2)).removals).toHaveLength(count);
});

describe('among equals', () => {
  const scored = (scoreOf) => ({
    name: 'scored',
    scaleIn: (_, { candidates }) => ({
      nodes: Array.from(candidates, (at) => ({ node: at, reason: 'is next', score: scoreOf(at) })),
    }),
  });
  const zoned = (ids, workloads = []) =>
    scaling({ nodes: ids.map((id) => node(id, { zone: id[0] })), workloads });
  const strategy = scored(() => 0);

  it('the zone with the most nodes gives first', async () => {
    const c = zoned(['a1', 'a2', 'b1', 'b2', 'b3']);
    const answer = await c.scaleIn(3, { strategy });
    expect(removed(answer)).toEqual(['b1', 'a1', 'b2']);
    const plan = { kind: 'SCALE_IN', request: { clusterId: 'c', count: 3 }, answer };
    const [verdict] = await whyNot(c.context(), pluginsOf({ strategy }), plan, { node: 1 });
    expect(verdict).toMatchObject({ code: 'LOWER_RANK', rank: 4, chosenNodeId: 'b2' });
  });

  it('a node that has to stay still counts in its zone', async () => {
    const stuck = ['b1', 'b2'].map((nodeId) =>
      guest(nodeId, nodeId, { nodeSelector: { no: 'such' } }),
    );
    expect(
      removed(await zoned(['a1', 'a2', 'b1', 'b2', 'b3'], stuck).scaleIn(1, { strategy })),
    ).toEqual(['b3']);
  });

  it.each([(at) => at, () => undefined])(
    "the strategy's order stands for nodes that are not equal",
    async (scoreOf) => {
      expect(
        removed(await zoned(['a1', 'b1', 'b2']).scaleIn(1, { strategy: scored(scoreOf) })),
      ).toEqual(['a1']);
    },
  );
});

it('finds no room on a node whose memory is really in use', async () => {
  const c = scaling({
    nodes: [node('a'), node('b', { protected: true, usedMemoryMiB: 63_000 })],
    workloads: [guest('w', 'a')],
  });
  expect(keptBy(await c.scaleIn(1)).WORK_DOES_NOT_FIT).toEqual(['a']);
});
