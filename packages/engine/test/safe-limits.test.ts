import { describe, expect, it } from 'vitest';
import { storedPolicy } from '../src/index.js';
import { GiB, guest, node, nodeWithFree, vm, vmOf } from './support/builders.js';
import { cluster } from './support/cluster.js';
import {
  changesOf,
  dispatch,
  end,
  evacuate,
  nodes,
  plain,
  queue,
  rebalance,
  routesOf,
  show,
  strandedOf,
} from './support/moves.js';

const LIFTED = { overcommit: { memory: 'unlimited' }, loadLimit: 'none' };
const idle = (id, nodeId, gib, fields = {}) =>
  guest(id, nodeId, { memoryMiB: gib * GiB, usedMemoryMiB: GiB, usedCpuCores: 0, ...fields });
const busy = (id, nodeId, gib, fields = {}) =>
  guest(id, nodeId, { memoryMiB: gib * GiB, usedCpuCores: 0, ...fields });
const PINNED = { pinned: true };
const withIds = ({ migrations }) => migrations.map((one) => ({ ...one, id: one.workloadId }));

/** Sends the first workload on offer to the last node, if the engine lets it. */
const pushy = {
  name: 'pushy',
  migrate({ whatIf, snapshot }, { movables }) {
    const move = { workload: movables.workload[0], node: snapshot.nodes.length - 1 };
    const fits = whatIf.fits({ type: 'move', ...move });
    return {
      moves: fits
        ? [move]
        : [...whatIf.targets(move.workload)].slice(0, 1).map((to) => ({ ...move, node: to })),
    };
  },
};
const pushed = { strategy: pushy };

describe('a placement', () => {
  it('never promises memory twice, and the nearest miss names the setting', async () => {
    const c = cluster({ nodes: [node('a')], workloads: [idle('1', 'a', 56)] });
    await c.reserve(vmOf('held', 4));
    expect(await c.verdict(vmOf('at', 4))).toBe('DECIDED');
    const { outcome, nearestMiss } = await c.place(vmOf('past', 6));
    expect(outcome).toBe('NO_FIT');
    expect(nearestMiss.message).toMatch(
      /^a would fit with 2 GiB more memory to promise .*overcommit.memory/,
    );
  });

  it('names only the lack of memory where that is all that there is to say', async () => {
    const c = cluster({ nodes: [node('a')], workloads: [busy('1', 'a', 60)] });
    expect((await c.place(vmOf('new', 6))).nearestMiss.message).toBe(
      'a would fit with 2 GiB more memory',
    );
  });

  it('counts a reserved workload in full while it is stopped, and once when it runs', async () => {
    const c = cluster({ nodes: [node('a')], workloads: [idle('1', 'a', 30)] });
    c.confirm(await c.reserve(vmOf('new', 30)), '2');
    for (const state of ['stopped', 'running']) {
      c.observe({ workloads: [idle('1', 'a', 30), idle('2', 'a', 30, { name: 'new', state })] });
      expect((await c.capacity(vmOf('one', 1))).count).toBe(4);
    }
  });

  it('keeps to the load limits while any node does, whatever the strategy prefers', async () => {
    const first = {
      name: 'first',
      place: (_, { candidates }) => ({ scores: Array.from(candidates, (n: number) => 1 - n / 10) }),
    };
    const full = [nodeWithFree('a', 10), node('b', { usedCpuCores: 15 })];
    const ask = (more, policy = {}) =>
      cluster({ nodes: [...full, ...more] }, policy).place(vm('new'), { strategy: first });
    expect(await ask([node('c')])).toMatchObject({
      placements: [{ nodeId: 'c', compromises: [] }],
      rejections: [{ code: 'MEMORY_LOAD_LIMIT' }, { code: 'CPU_LOAD_LIMIT' }],
    });
    expect((await ask([])).placements).toMatchObject([
      {
        nodeId: 'b',
        compromises: ['b would have 106.3% of its CPU in use, and loadLimit is 100%.'],
      },
    ]);
    expect((await ask([node('c')], LIFTED)).placements[0].nodeId).toBe('a');
    expect((await ask([node('c')], { loadLimit: { memory: 0.95 } })).placements[0].nodeId).toBe(
      'a',
    );
  });
});

describe('a rebalance', () => {
  const moved = async (workloads, policy = {}) =>
    routesOf(await rebalance(cluster({ nodes: nodes('a', 'b'), workloads }, policy), {}, pushed));

  it('overcommits a node only to relieve one that is more overcommitted', async () => {
    const from = (gib) => [
      busy('1', 'a', 16),
      idle('2', 'a', gib, PINNED),
      idle('3', 'b', 56, PINNED),
      busy('4', 'a', 20, PINNED),
    ];
    expect(await moved(from(36))).toEqual([]);
    expect(await moved(from(37))).toEqual(['1>b']);
    expect(await moved(from(36), LIFTED)).toEqual(['1>b']);
  });

  it('takes a node past a load limit only to relieve one that is fuller in that resource', async () => {
    const from = (gib) => [
      busy('1', 'a', 2, { usedCpuCores: 2 }),
      busy('2', 'a', gib, { ...PINNED, cpuCores: 12, usedCpuCores: 12 }),
      busy('3', 'b', 57, PINNED),
    ];
    expect(await moved(from(57))).toEqual([]);
    expect(await moved(from(58))).toEqual(['1>b']);
    expect(await moved(from(57), LIFTED)).toEqual(['1>b']);
  });

  it('mends no rule at the price of a limit', async () => {
    const c = cluster({
      nodes: [node('a'), node('b', { labels: { ssd: 'yes' } })],
      workloads: [busy('1', 'a', 16, { nodeSelector: { ssd: 'yes' } }), idle('2', 'b', 56)],
    });
    const { stranded } = await rebalance(c, { threshold: 1 });
    expect(stranded).toMatchObject([
      { workloadId: '1', reason: expect.stringContaining('112.5% of its memory promised') },
    ]);
  });

  it('is held to the limits again when it is executed', async () => {
    const c = cluster({
      nodes: nodes('a', 'b'),
      workloads: [
        busy('1', 'a', 16),
        busy('2', 'a', 16, PINNED),
        idle('3', 'b', 56, { state: 'stopped' }),
      ],
    });
    const plan = await rebalance(c);
    show(c, { 3: { state: 'running' } });
    expect(changesOf(await queue(c, withIds(plan)))[1]).toContain('of its memory promised');
  });
});

describe('an evacuation', () => {
  const leaving = busy('1', 'a', 16);

  it('keeps to the limits while it can, whatever the strategy prefers', async () => {
    for (const other of [idle('2', 'c', 56), busy('2', 'c', 44)]) {
      const c = cluster({ nodes: nodes('a', 'b', 'c'), workloads: [leaving, other] });
      expect(await evacuate(c, ['a'], pushed)).toMatchObject({
        summary: '1 migration will empty a.',
        migrations: [{ toNodeId: 'b' }],
      });
    }
  });

  it('fails a strategy that passes a limit without need', async () => {
    const strategy = { name: 'deaf', migrate: () => ({ moves: [{ workload: 0, node: 2 }] }) };
    const c = cluster({ nodes: nodes('a', 'b', 'c'), workloads: [leaving, idle('2', 'c', 56)] });
    expect((await evacuate(c, ['a'], { strategy })).outcome).toBe('STRATEGY_FAILED');
  });

  it('lets them give way rather than strand a workload, says so, and is carried out', async () => {
    const c = cluster({ nodes: nodes('a', 'b'), workloads: [leaving, idle('2', 'b', 56)] });
    const plan = await evacuate(c);
    const admission =
      'b would have 112.5% of its memory promised, and overcommit.memory is not set.';
    expect(plan.outcome).toBe('DECIDED');
    expect(plan.summary).toContain(`a limit gives way on b: ${admission}`);
    expect(plan.migrations[0].rationale).toContain(admission);
    await queue(c, withIds(plan));
    expect(await dispatch(c)).toEqual({ 1: 'RUNNING' });
  });

  it('lets them give way for an earlier workload, if a later one needs its room', async () => {
    const ssd = { ssd: 'yes' };
    const c = cluster({
      nodes: [node('a', { labels: ssd }), node('b', { labels: ssd }), node('c')],
      workloads: [
        leaving,
        busy('2', 'a', 12, { nodeSelector: ssd }),
        busy('3', 'b', 40),
        idle('4', 'c', 56),
      ],
    });
    expect(routesOf(await evacuate(c))).toEqual(['1>c', '2>b']);
  });

  it('never passes physical memory', async () => {
    const c = cluster({ nodes: nodes('a', 'b'), workloads: [leaving, busy('2', 'b', 49)] });
    expect(strandedOf(await evacuate(c))).toEqual(['1 NO_HOME']);
  });

  it('is stale if it would now promise memory twice without having said so', async () => {
    const c = cluster({
      nodes: nodes('a', 'b'),
      workloads: [leaving, idle('2', 'b', 56, { state: 'stopped' })],
    });
    const plan = await evacuate(c);
    show(c, { 2: { state: 'running' } });
    expect(changesOf(await queue(c, withIds(plan)))[1]).toContain('of its memory promised');
  });
});

describe('a balancing move that no longer helps', () => {
  const working = (id, nodeId, usedCpuCores) => guest(id, nodeId, { cpuCores: 8, usedCpuCores });
  async function duringSpike(policy = {}) {
    const workloads = '1234'
      .split('')
      .map((id) => working(id, 'a', 4))
      .concat('5678'.split('').map((id) => working(id, 'b', 0.1)));
    const c = cluster({ nodes: nodes('a', 'b'), workloads }, policy);
    const plan = await rebalance(c);
    expect(routesOf(plan).slice(0, 1)).toEqual(['1>b']);
    return { c, moves: withIds(plan) };
  }
  const calm = Object.fromEntries('1234'.split('').map((id) => [id, { usedCpuCores: 0.1 }]));

  it('is cancelled when its plan is executed', async () => {
    const { c, moves } = await duringSpike();
    show(c, calm);
    expect(changesOf(await queue(c, moves))[1]).toMatch(
      /would no longer lower the imbalance, which would go from 0.00 to 0.25/,
    );
  });

  it('is cancelled in the queue, and goes ahead while its cause lasts', async () => {
    const [passed, lasting] = [await duringSpike(), await duringSpike()];
    for (const { c, moves } of [passed, lasting]) await queue(c, moves);
    show(passed.c, calm);
    expect((await dispatch(passed.c))[1]).toContain('no longer lower');
    expect(new Set(Object.values(await dispatch(lasting.c, 'client')))).toEqual(
      new Set(['AWAITING_CLIENT']),
    );
  });

  it('takes along a step that only prepared for it', async () => {
    const c = cluster({
      nodes: nodes('a', 'b'),
      workloads: [busy('1', 'a', 24), busy('2', 'a', 16, PINNED), busy('3', 'b', 16)],
    });
    const strategy = {
      ...plain,
      migrate: () => ({
        moves: [
          { workload: 2, node: 0 },
          { workload: 0, node: 1 },
        ],
      }),
    };
    const plan = await rebalance(c, {}, { strategy });
    show(c, { 1: { lock: 'backup' } });
    expect(changesOf(await queue(c, withIds(plan)))[3]).toContain('would only prepare');
  });

  it('still follows a partner that has left', async () => {
    const pair = { affinity: [{ group: 'pair', mode: 'together' }] };
    const c = cluster(
      {
        nodes: nodes('a', 'b'),
        workloads: [busy('1', 'a', 8, pair), busy('2', 'a', 8, pair), busy('3', 'a', 16, PINNED)],
      },
      { migration: { maxParallel: 1 } },
    );
    await queue(c, withIds(await rebalance(c)));
    await dispatch(c);
    end(c, '1');
    show(c, { 1: { nodeId: 'b' }, 3: { usedMemoryMiB: 0 } });
    expect(await dispatch(c)).toEqual({ 2: 'RUNNING' });
  });
});

it('a policy that 0.1.0 stored still means no limits, and one of today keeps its own', () => {
  expect(storedPolicy({ overcommit: {} })).toMatchObject(LIFTED);
  expect(storedPolicy({ overcommit: { memory: 2 } }).overcommit.memory).toBe(2);
  const { policy } = cluster({});
  expect(storedPolicy(JSON.parse(JSON.stringify(policy)))).toEqual(policy);
});

it('keeps to the limits in an evacuation where going by size lets it', async () => {
  const workloads = [
    busy('busy', 'a', 16),
    idle('idle', 'a', 32),
    idle('b1', 'b', 32, PINNED),
    idle('c1', 'c', 48, { ...PINNED, usedMemoryMiB: 20 * GiB }),
  ];
  const plan = await evacuate(cluster({ nodes: nodes('a', 'b', 'c'), workloads }));
  expect(routesOf(plan).sort()).toEqual(['busy>c', 'idle>b']);
});

it('passes the load limit before it goes back to a node that has just failed', async () => {
  const c = cluster({ nodes: [node('a'), node('b', { usedCpuCores: 15 })] });
  c.release(await c.reserve(vm('first')), { nodeFault: true });
  expect(await c.nodeFor(vm('again'))).toBe('b');
});
