import { describe, expect, it } from 'vitest';
import { spareNodeWarnings } from '../src/index.js';
import {
  apart,
  disks,
  GiB,
  guest,
  local,
  node,
  rules,
  shared,
  together,
  vm,
  vmOf,
} from './support/builders.js';
import { place, cluster, pluginsOf, spec } from './support/cluster.js';
import { changesOf, evacuate, queue, rebalance, routesOf } from './support/moves.js';
import { keptBy, removed, scaling } from './support/scaling.js';

/** `sizes` gives each node's workloads in GiB. Nodes have 64 GiB unless `fields` say otherwise. */
function running(sizes, policy = { spareNodes: 1 }, fields = {}) {
  const nodes = Object.keys(sizes).map((id) => node(id, fields[id]));
  const workloads = Object.entries(sizes).flatMap(([id, list]) =>
    list.map((size, position) => guest(`${id}${position}`, id, { memoryMiB: size * GiB })),
  );
  return cluster({ nodes, workloads }, policy);
}

describe('spareNodes', () => {
  it('keeps room for the workloads of the largest node', async () => {
    const c = running({ a: [40], b: [10] }, undefined, { a: { memoryMiB: 128 * GiB } });
    expect(await c.verdict(vmOf('at', 14))).toBe('DECIDED');
    expect(await c.verdict(vmOf('past', 14.001))).toBe('SPARE_NODES');
  });

  it('keeps room for as many nodes as it says', async () => {
    const c = running({ a: [20], b: [20], c: [20] }, { spareNodes: 2 });
    expect(await c.verdict(vmOf('at', 4))).toBe('DECIDED');
    expect(await c.verdict(vmOf('past', 4.001))).toBe('SPARE_NODES');
  });

  it('counts reservations', async () => {
    const c = running({ a: [], b: [] }, undefined, { a: { memoryMiB: 128 * GiB } });
    await c.reserve(vmOf('held', 60));
    expect(await c.verdict(vmOf('at', 4))).toBe('DECIDED');
    expect(await c.verdict(vmOf('past', 5))).toBe('SPARE_NODES');
  });

  it('needs a whole node for each workload, not room in sum', async () => {
    expect(await running({ a: [34], b: [30], c: [31] }).verdict(vmOf('new', 1))).toBe('DECIDED');
    expect(await running({ a: [35], b: [30], c: [31] }).verdict(vmOf('new', 1))).toBe(
      'SPARE_NODES',
    );
  });

  it('keeps a workload out of the only gap that a restart could use', async () => {
    const c = running({ a: [50], b: [14], c: [30] });
    expect(await c.place(vm('new'))).toMatchObject({
      placements: [{ nodeId: 'c' }],
      rejections: [{ code: 'SPARE_NODES', exampleIds: ['b'] }],
    });
  });

  it('refuses a workload that could not itself restart, on a node that it makes the busiest', async () => {
    const c = running({ a: [10, 10, 10], b: [10], c: [20] });
    expect(await c.verdict(vmOf('at', 44))).toBe('DECIDED');
    expect(await c.nodeFor(vmOf('past', 45))).toBeNull();
  });

  it('counts no room on a node that is not ready', async () => {
    const c = running({ a: [], b: [] }, undefined, { b: { status: 'draining' } });
    expect(await c.verdict(vm('new'))).toBe('NODE_DRAINING,SPARE_NODES');
  });

  it('keeps room under the ceilings too', async () => {
    const c = running({ a: [1, 1], b: [1] }, { spareNodes: 1, overcommit: { cpu: 1 } });
    expect(await c.verdict(vm('at', { cpuCores: 10 }))).toBe('DECIDED');
    expect(await c.verdict(vm('past', { cpuCores: 11 }))).toBe('SPARE_NODES');
  });
});

const ONE = { spareNodes: 1 };
const big = (id, nodeId, gib, fields = {}) =>
  guest(id, nodeId, { memoryMiB: gib * GiB, ...fields });
const only = (id) => ({ nodeSelector: { is: id } });
const named = (id, { labels = {}, ...fields } = {}) =>
  node(id, { labels: { is: id, ...labels }, ...fields });
const huge = (id) => named(id, { memoryMiB: 256 * GiB });
const roomy = [huge('y'), huge('z')];

describe('spareNodes goes by where a workload could really restart', () => {
  const SSD = { labels: { ssd: 'yes' } };
  const GPU = { extra: { gpu: 1 } };
  const TAINTED = { taints: [{ key: 'other' }] };

  // In each case the workload on a can restart on b alone, however much room y and z have.
  it.each([
    [
      'its selector',
      { nodeSelector: SSD.labels },
      { nodes: [named('a', SSD), named('b', SSD), ...roomy] },
    ],
    ['its GPU', GPU, { nodes: [named('a', GPU), named('b', GPU), ...roomy] }],
    [
      'taints',
      {},
      { nodes: [named('a'), named('b'), ...roomy.map((one) => ({ ...one, ...TAINTED }))] },
    ],
    [
      'its cores',
      { cpuCores: 16 },
      { nodes: [named('a'), named('b'), ...roomy.map((one) => ({ ...one, cpuCores: 8 }))] },
    ],
    ['the backend', { excluded: [{ nodeIds: ['y', 'z'], reason: 'has no bridge' }] }, {}],
    [
      'its storage',
      { disks: [{ sizeGiB: 1, storage: 'nfs' }] },
      { storages: [shared('nfs', 9, { nodeIds: ['a', 'b'] })] },
    ],
    [
      'its group',
      rules(apart('g')),
      { others: ['y', 'z'].map((id) => guest(id, id, { ...rules(apart('g')), pinned: true })) },
    ],
  ])('which %s can limit', async (_, fields, { others = [], ...inventory }) => {
    const workloads = [big('db', 'a', 40, fields), ...others];
    const c = cluster({ nodes: [named('a'), named('b'), ...roomy], workloads, ...inventory }, ONE);
    expect(await c.nodeFor(vmOf('at', 24, only('b')))).toBe('b');
    const { rejections } = await c.place(vmOf('past', 25, only('b')));
    expect(rejections.at(-1).message).toBe(
      'b would leave db nowhere to restart if a failed, with 1 spare node to keep.',
    );
  });

  it('at its full size, unless memory may be promised without limit', async () => {
    const inventory = {
      nodes: [named('a'), named('b')],
      workloads: [big('db', 'a', 40, { usedMemoryMiB: GiB })],
    };
    expect(await cluster(inventory, ONE).verdict(vmOf('new', 25))).toBe(
      'MEMORY_CEILING,SPARE_NODES',
    );
    const lifted = cluster(inventory, { ...ONE, overcommit: { memory: 'unlimited' } });
    expect(await lifted.verdict(vmOf('new', 25))).toBe('DECIDED');
  });

  it('with the partners that must join it', async () => {
    const pair = ['1', '2'].map((id) => big(id, 'a', 20, rules(together('pair'))));
    const inventory = (gib) => ({
      nodes: [named('a'), named('b'), named('c')],
      workloads: [
        ...pair,
        big('3', 'b', gib, { pinned: true }),
        big('4', 'c', 30, { pinned: true }),
      ],
    });
    expect(await cluster(inventory(20), ONE).verdict(vmOf('new', 1))).toBe('DECIDED');
    expect(await cluster(inventory(30), ONE).verdict(vmOf('new', 1))).toBe('SPARE_NODES');
  });

  it('so the last node that a group could restart on is not given to another member', async () => {
    const c = cluster({ nodes: [named('a'), named('b'), named('c')] }, ONE);
    for (const name of ['one', 'two']) await c.reserve(vm(name, rules(apart('g'))));
    expect(await c.verdict(vm('three', rules(apart('g'))))).toBe('AFFINITY_APART,SPARE_NODES');
  });

  it('after the loss of any two nodes, when it says two', async () => {
    const workloads = [big('db', 'a', 8, { nodeSelector: SSD.labels })];
    const c = cluster(
      { nodes: [...'abc'.split('').map((id) => named(id, SSD)), ...roomy], workloads },
      { spareNodes: 2 },
    );
    expect(await c.nodeFor(vmOf('at', 56, only('c')))).toBe('c');
    const { rejections } = await c.place(vmOf('past', 57, only('c')));
    expect(rejections.at(-1).message).toContain('if a, b failed');
  });

  it('when it has grown', async () => {
    const c = cluster(
      {
        nodes: [named('a'), named('b'), named('c')],
        workloads: [big('db', 'a', 30), big('1', 'b', 30), big('2', 'c', 30)],
      },
      ONE,
    );
    const resize = async (gib) =>
      (await place(c.context(), pluginsOf(), [{ ...spec(vmOf('db', gib)), existingId: 'db' }]))
        .answer.outcome;
    expect([await resize(34), await resize(35)]).toEqual(['DECIDED', 'NO_FIT']);
  });
});

describe('a workload that no spare room could help', () => {
  const storages = [local('lvm', 'a', 900), local('lvm', 'b', 900)];

  it('holds nothing up, and is named', async () => {
    const workloads = [
      big('data', 'a', 60, { disks: [{ sizeGiB: 1, storage: 'lvm' }] }),
      guest('wide', 'a', { cpuCores: 32, memoryMiB: GiB }),
    ];
    const c = cluster(
      { nodes: [named('a', { cpuCores: 32 }), named('b'), named('c')], storages, workloads },
      ONE,
    );
    expect(await c.verdict(vmOf('new', 30))).toBe('DECIDED');
    expect(spareNodeWarnings(c.context())).toEqual([
      'spareNodes does not cover these workloads, since each has local disks: data.',
      'spareNodes does not cover these workloads, since their rules allow no other node: wide.',
    ]);
  });

  it('is made only where there is no shared storage, and its placement says so', async () => {
    const ask = async (more) =>
      (
        await cluster(
          { nodes: [named('a'), named('b')], storages: [...storages, ...more] },
          ONE,
        ).place(vm('new', disks(10)))
      ).placements[0];
    expect(await ask([shared('ceph', 100, { usedGiB: 50 })])).toMatchObject({
      disks: [{ storageId: 'ceph' }],
      compromises: [],
    });
    expect((await ask([])).compromises).toEqual([
      'a is the only node that it could restart on, since it has local disks.',
    ]);
  });
});

describe('spareNodes binds', () => {
  const SSD = { labels: { ssd: 'yes' } };
  /** The database can restart on b alone, which is also the emptiest node. */
  const inventory = {
    nodes: [named('a', SSD), named('b', SSD), named('c'), named('d')],
    workloads: [
      big('db', 'a', 40, { nodeSelector: SSD.labels }),
      big('1', 'c', 26),
      big('2', 'c', 30, { pinned: true }),
      big('3', 'd', 10, { pinned: true }),
    ],
  };
  const withoutSpare = () => cluster(inventory);

  it('a rebalance, when it is planned and when it is executed', async () => {
    const plan = await rebalance(withoutSpare(), { maxMigrations: 1 });
    expect(routesOf(plan)).toEqual(['1>b']);
    const c = cluster(inventory, ONE);
    expect(routesOf(await rebalance(c, { maxMigrations: 1 }))).toEqual(['1>d']);
    const changes = changesOf(await queue(c, [{ ...plan.migrations[0], id: 'm' }]));
    expect(changes.m).toContain('would leave db nowhere to restart');
  });

  it('an evacuation, until a workload would be stranded', async () => {
    const workloads = [big('db', 'a', 40, { nodeSelector: SSD.labels }), big('1', 'c', 26)];
    const plan = (nodes, ...more) =>
      evacuate(cluster({ nodes, workloads: [...workloads, ...more] }, ONE), ['c']);
    const tight = await plan(inventory.nodes.slice(0, 3));
    expect([routesOf(tight), tight.summary]).toEqual([
      ['1>b'],
      expect.stringContaining('a limit gives way on b: b would leave 1 nowhere'),
    ]);
    expect(routesOf(await plan(inventory.nodes, big('3', 'd', 10, { pinned: true })))).toEqual([
      '1>d',
    ]);
  });

  it('a scale-in, which leaves room for the work after one more loss', async () => {
    const four = {
      nodes: 'abcd'.split('').map((id) => node(id)),
      workloads: 'abc'.split('').map((id) => big(id, id, 30)),
    };
    expect((await scaling(four).scaleIn(3)).removals).toHaveLength(2);
    for (const requireFit of [true, false]) {
      const answer = await scaling(four, ONE).scaleIn(3, { requireFit });
      expect([removed(answer), keptBy(answer)]).toEqual([['a'], { SPARE_NODES: ['b', 'c', 'd'] }]);
    }
  });

  it('a scale-in of an empty node that alone could take a workload', async () => {
    const c = scaling({ ...inventory, workloads: inventory.workloads.slice(0, 1) }, ONE);
    const answer = await c.scaleIn(4);
    expect([removed(answer), keptBy(answer).SPARE_NODES]).toEqual([
      ['c', 'd'],
      ['a', 'b'],
    ]);
  });

  it('a scale-in that is executed later', async () => {
    const c = scaling({ nodes: 'abc'.split('').map((id) => node(id)) }, ONE);
    const plan = await c.scaleIn();
    c.observe({ workloads: 'bc'.split('').map((id) => big(id, id, 40)) });
    expect((await c.remove(plan)).stale).toEqual([expect.stringContaining('1 spare node')]);
  });
});
