import { describe, expect, it } from 'vitest';
import { occupancyChecks } from '../src/plan/removal-rules.js';
import { ask, askAndConfirm, heldDiskGiB, heldGiB, sizeOf } from './support/altering.js';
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
  vmOf,
} from './support/builders.js';
import { cluster, figuresOf } from './support/cluster.js';
import { ballast, evacuate, nodes, queue, show, steps, strandedOf } from './support/moves.js';

const WARM_UP = 300;
const memory = (gib, usedGiB = gib) => ({ memoryMiB: gib * GiB, usedMemoryMiB: usedGiB * GiB });
const STOPPED = { state: 'stopped' };

/** Workload 1, of 8 GiB, is on a beside `besideGiB` of others. Node b is empty. */
const world = (besideGiB, fields = {}, { policy = {}, ...more } = {}) =>
  cluster(
    {
      nodes: nodes('a', 'b'),
      workloads: [guest('1', 'a', { memoryMiB: 8 * GiB, ...fields }), ballast('a', besideGiB)],
      ...more,
    },
    policy,
  );

describe('a resize', () => {
  it('holds only the difference, on its own node although another is emptier', async () => {
    const c = world(52);
    expect(await ask(c, sizeOf('1', 12, { cpuCores: 6, allowMove: true }))).toMatchObject({
      nodeId: 'a',
      summary: '"vm-1" fits on a, where it is.',
    });
    expect([heldGiB(c), heldGiB(c, 'b')]).toEqual([4, 0]);
    expect(c.state.load.allocatedCpuCores.charged(0)).toBe(4);
  });

  it('is refused when the difference does not fit, with what is missing', async () => {
    const c = world(52);
    const answer = await ask(c, sizeOf('1', 13));
    expect(answer).toMatchObject({ outcome: 'NO_FIT', codes: ['INSUFFICIENT_MEMORY'] });
    expect(answer.summary).toMatch(/^"vm-1" does not fit where it is: a .*1 GiB more memory/);
    expect(heldGiB(c)).toBe(0);
  });

  it.each([
    ['CPU_CEILING', { cpuCores: 7 }, { overcommit: { cpu: 1 } }],
    ['INSUFFICIENT_CPU', { cpuCores: 17 }, {}],
    ['INSUFFICIENT_EXTRA', { extra: { gpu: 1 } }, {}],
  ])('meets %s', async (code, fields, policy) => {
    expect((await ask(world(40, {}, { policy }), sizeOf('1', 8, fields))).codes).toEqual([code]);
  });

  it('settles on the new size after a warm-up, and never on presence', async () => {
    const c = world(40, memory(8, 2));
    const id = await askAndConfirm(c, sizeOf('1', 12));
    show(c, {});
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldGiB(c)]).toEqual(['CONFIRMED', 4]);
    show(c, { 1: memory(12, 3) });
    expect([c.statusOf(id), heldGiB(c)]).toEqual(['CONFIRMED', 3]);
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldGiB(c)]).toEqual(['SETTLED', 0]);
  });

  it('keeps its room through the stop that applies it', async () => {
    const c = world(52);
    await askAndConfirm(c, sizeOf('1', 12));
    show(c, { 1: STOPPED });
    expect(heldGiB(c)).toBe(12);
  });

  it('holds the difference for a workload whose use is unknown', async () => {
    const c = world(
      0,
      { usedMemoryMiB: null },
      { nodes: [node('a', { usedMemoryMiB: 60 * GiB })] },
    );
    await askAndConfirm(c, sizeOf('1', 12));
    expect(heldGiB(c)).toBe(4);
    show(c, { 1: { memoryMiB: 12 * GiB } });
    expect(heldGiB(c)).toBe(4);
  });

  it("during the first warm-up, adds to the workload's own hold", async () => {
    const c = cluster({ nodes: nodes('a') });
    const first = await c.reserve(vmOf('vm-1', 8));
    c.confirm(first, '1');
    c.observe({ workloads: [guest('1', 'a', memory(8, 1))] });
    const second = await askAndConfirm(c, sizeOf('1', 12));
    expect(heldGiB(c)).toBe(11);
    show(c, { 1: memory(12, 1) }, 100);
    show(c, {}, 200);
    expect([c.statusOf(first), c.statusOf(second), heldGiB(c)]).toEqual([
      'SETTLED',
      'CONFIRMED',
      11,
    ]);
  });

  it('asked for twice holds the larger size once, and the smaller when that is released', async () => {
    const c = world(40, memory(8, 2));
    const [larger, smaller] = [await ask(c, sizeOf('1', 16)), await ask(c, sizeOf('1', 12))];
    expect(heldGiB(c)).toBe(8);
    c.release(larger.id);
    expect(heldGiB(c)).toBe(4);
    c.confirm(smaller.id, '1');
    show(c, { 1: memory(12, 2) });
    expect(heldGiB(c)).toBe(4);
  });

  it('made while the last one warms up, ends that and keeps its room', async () => {
    const c = world(40, memory(8, 2));
    const first = await askAndConfirm(c, sizeOf('1', 16));
    show(c, { 1: memory(16, 2) });
    await askAndConfirm(c, sizeOf('1', 20));
    expect([c.statusOf(first), heldGiB(c)]).toEqual(['SETTLED', 12]);
  });

  it('keeps the rules and the tenant, and is not kept apart from itself', async () => {
    const c = cluster({ nodes: nodes('a') });
    await c.settle('1', rules(apart('g')), { tenant: 't' });
    const id = await askAndConfirm(c, sizeOf('1', 8));
    show(c, { 1: memory(8) });
    show(c, {}, WARM_UP);
    expect(c.reservations.get(id)).toMatchObject({ status: 'SETTLED', tenant: 't' });
    expect(await c.verdict(vmOf('twin', 1, rules(apart('g'))), { tenant: 't' })).toBe(
      'AFFINITY_APART',
    );
  });

  it('is confirmed only with its own id', async () => {
    const c = world(40);
    const { id } = await ask(c, sizeOf('1', 12));
    expect(() => c.confirm(id, '2')).toThrow('Confirm it with that id');
  });

  it("of a missing workload or another tenant's is not found", async () => {
    const c = world(40, { tenant: 'owner' });
    const notFound = { code: 'NOT_FOUND', field: 'workloads[0].existingId' };
    await expect(ask(c, sizeOf('2', 4))).rejects.toMatchObject(notFound);
    await expect(ask(c, sizeOf('1', 4), { tenant: 'other' })).rejects.toMatchObject(notFound);
  });

  it('and a migration exclude each other', async () => {
    const [moving, resizing] = [world(40), world(40)];
    await queue(moving, steps('1:a>b'));
    expect((await ask(moving, sizeOf('1', 12))).codes).toEqual(['MIGRATING']);
    await ask(resizing, sizeOf('1', 12));
    expect(strandedOf(await evacuate(resizing))).toContain('1 ALTERING');
  });
});

describe('shrinking', () => {
  it('works on a cordoned node that is over its limits, and frees nothing until it shows', async () => {
    const c = world(60, {}, { policy: { overcommit: { cpu: 0.5, memory: 1 }, spareNodes: 1 } });
    c.cordon('a');
    const before = figuresOf(c.state);
    const id = await askAndConfirm(c, sizeOf('1', 4));
    expect(figuresOf(c.state)).toEqual(before);
    expect((await ask(c, sizeOf('1', 9))).codes).toEqual(['NODE_CORDONED']);
    show(c, { 1: memory(4) });
    show(c, {}, WARM_UP);
    expect(c.statusOf(id)).toBe('SETTLED');
  });

  it('works where a rule that it was placed with is broken already', async () => {
    const c = cluster({ nodes: [node('a', { labels: { rack: '1' } })] });
    await c.settle('1', { nodeSelector: { rack: '1' } });
    c.observe({ nodes: nodes('a') });
    expect((await ask(c, sizeOf('1', 2))).outcome).toBe('DECIDED');
  });
});

describe('a start', () => {
  it('holds the whole size, and none of the ceiling that it counts toward already', async () => {
    const c = world(56, STOPPED, { policy: { overcommit: { cpu: 1, memory: 1 } } });
    expect((await ask(c, sizeOf('1', 8))).nodeId).toBe('a');
    expect([heldGiB(c), c.state.load.allocatedMemoryMiB.charged(0)]).toEqual([8, 0]);
  });

  it.each([undefined, null])('is refused once its room is taken, at a use of %s', async (use) => {
    const full = [node('a', { usedMemoryMiB: 57 * GiB })];
    const c = world(0, { ...STOPPED, usedMemoryMiB: use }, { nodes: full });
    expect((await ask(c, sizeOf('1', 8))).codes).toEqual(['INSUFFICIENT_MEMORY']);
  });

  it('settles on the running state, and never on presence', async () => {
    const c = world(40, STOPPED);
    const id = await askAndConfirm(c, sizeOf('1', 8));
    show(c, {});
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldGiB(c)]).toEqual(['CONFIRMED', 8]);
    show(c, { 1: { state: 'running', ...memory(8, 1) } });
    expect(heldGiB(c)).toBe(7);
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldGiB(c)]).toEqual(['SETTLED', 0]);
  });

  it('needs back the GPU that it was placed with', async () => {
    const c = cluster({ nodes: [node('a', { extra: { gpu: 1 } })] });
    await c.settle('1', { extra: { gpu: 1 } });
    show(c, { 1: STOPPED });
    const rival = await c.reserve(vmOf('rival', 1, { extra: { gpu: 1 } }));
    expect((await ask(c, sizeOf('1', 4))).codes).toEqual(['INSUFFICIENT_EXTRA']);
    c.release(rival);
    expect((await ask(c, sizeOf('1', 4))).outcome).toBe('DECIDED');
    expect(figuresOf(c.state).gpus).toEqual([1]);
  });

  it('is not needed for a resize of a stopped workload to settle', async () => {
    const c = world(40, STOPPED);
    const id = await askAndConfirm(c, sizeOf('1', 12));
    show(c, { 1: { memoryMiB: 12 * GiB } });
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldGiB(c)]).toEqual(['SETTLED', 0]);
  });
});

describe('allowMove', () => {
  const moved = (gib, fields = {}) => sizeOf('1', gib, { allowMove: true, ...fields });

  it('gives another node, and the hold follows the workload there', async () => {
    const c = world(56);
    const { id, summary, codes } = await ask(c, moved(16));
    expect(summary).toMatch('does not fit on a; move it to b');
    expect(codes).toEqual(['INSUFFICIENT_MEMORY']);
    c.confirm(id, '1');
    expect([heldGiB(c), heldGiB(c, 'b')]).toEqual([0, 16]);
    show(c, { 1: { nodeId: 'b' } });
    expect(heldGiB(c, 'b')).toBe(8);
    show(c, { 1: memory(16) });
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldGiB(c, 'b')]).toEqual(['SETTLED', 0]);
  });

  it('takes a workload of unknown use at its whole size', async () => {
    const full = [node('a', { usedMemoryMiB: 64 * GiB }), node('b')];
    const c = world(0, { usedMemoryMiB: null }, { nodes: full });
    await ask(c, moved(16));
    expect(heldGiB(c, 'b')).toBe(16);
  });

  it('says why a workload cannot move', async () => {
    const answer = await ask(world(56, { pinned: true }), moved(16));
    expect(answer.codes).toEqual(['INSUFFICIENT_MEMORY', 'PINNED']);
    expect(answer.summary).toMatch('has nowhere to move');
  });

  it('does not part a workload from its TOGETHER group', async () => {
    const group = rules(together('g'));
    const workloads = [guest('1', 'a', group), guest('2', 'a', group), ballast('a', 56)];
    const { codes } = await ask(world(0, {}, { workloads }), moved(16));
    expect(codes).toEqual(['INSUFFICIENT_MEMORY', 'AFFINITY_TOGETHER']);
  });

  it('for a new selector alone, settles only once it has moved', async () => {
    const c = world(8, {}, { nodes: [node('a'), node('b', { labels: { rack: '2' } })] });
    const id = await askAndConfirm(c, moved(8, { nodeSelector: { rack: '2' } }));
    show(c, {});
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldGiB(c, 'b')]).toEqual(['CONFIRMED', 8]);
    show(c, { 1: { nodeId: 'b' } });
    show(c, {}, WARM_UP);
    expect(c.statusOf(id)).toBe('SETTLED');
  });

  it('keeps the target from being removed or taken for empty', async () => {
    const c = world(56);
    await ask(c, moved(16));
    expect(strandedOf(await evacuate(c, ['b']))).toEqual(['1 RESERVED']);
    expect(occupancyChecks(c.context()).every((check) => check.passes(1))).toBe(false);
  });

  it('once confirmed, puts off the next resize until the move shows', async () => {
    const c = world(56);
    await askAndConfirm(c, moved(16));
    expect((await ask(c, sizeOf('1', 4))).codes).toEqual(['MIGRATING']);
  });

  it('needs room for local disks whole, and for shared ones only their growth', async () => {
    const storages = [shared('ceph', 100), local('lvm', 'a', 100), local('lvm', 'b', 100)];
    const own = {
      disks: [
        { sizeGiB: 10, storage: 'ceph' },
        { sizeGiB: 30, storage: 'lvm' },
      ],
    };
    const c = world(56, own, { storages, policy: { migration: { localDisks: true } } });
    await ask(c, moved(16, disks(15, 30)));
    expect(heldDiskGiB(c)).toEqual([5, 0, 30]);
  });
});

describe('growing a disk', () => {
  const onCeph = (...sizes) => ({ disks: sizes.map((sizeGiB) => ({ sizeGiB, storage: 'ceph' })) });
  const withDisk = () =>
    world(56, onCeph(60), { storages: [shared('ceph', 100), shared('nfs', 1000)] });

  it("holds the growth on the disk's own storage, or is refused", async () => {
    const c = withDisk();
    expect((await ask(c, sizeOf('1', 8, disks(101)))).codes).toEqual(['INSUFFICIENT_STORAGE']);
    const { placements } = await ask(c, sizeOf('1', 8, disks(100)));
    expect(placements[0].disks).toEqual([{ sizeGiB: 100, storageId: 'ceph' }]);
    expect([heldDiskGiB(c), heldGiB(c)]).toEqual([[40, 0], 0]);
  });

  it('finds a storage for a further disk', async () => {
    const c = withDisk();
    await ask(c, sizeOf('1', 8, disks(60, 200)));
    expect(heldDiskGiB(c)).toEqual([0, 200]);
  });

  it('settles once the disk has grown, and not before', async () => {
    const c = withDisk();
    const id = await askAndConfirm(c, sizeOf('1', 8, disks(80)));
    show(c, {});
    show(c, {}, WARM_UP);
    expect([c.statusOf(id), heldDiskGiB(c)]).toEqual(['CONFIRMED', [20, 0]]);
    show(c, { 1: onCeph(80) });
    expect(heldDiskGiB(c)).toEqual([0, 0]);
    show(c, {}, WARM_UP);
    expect(c.statusOf(id)).toBe('SETTLED');
  });

  it('stays held when another resize follows before it shows', async () => {
    const c = withDisk();
    await askAndConfirm(c, sizeOf('1', 8, disks(80)));
    await askAndConfirm(c, sizeOf('1', 4));
    expect(heldDiskGiB(c)).toEqual([20, 0]);
  });
});

describe('a batch', () => {
  const pair = () =>
    world(
      0,
      {},
      { workloads: [guest('1', 'a'), guest('2', 'a'), ballast('a', 48), ballast('b', 56)] },
    );

  it('counts its resizes against each other, and holds all or none', async () => {
    const c = pair();
    const before = figuresOf(c.state);
    expect((await ask(c, [sizeOf('1', 8), sizeOf('2', 9)])).outcome).toBe('NO_FIT');
    expect(figuresOf(c.state)).toEqual(before);
    await ask(c, [sizeOf('1', 8), sizeOf('2', 8)]);
    expect(heldGiB(c)).toBe(8);
  });

  it('arranges new workloads around the existing ones', async () => {
    const { placements } = await ask(pair(), [vmOf('new', 8), sizeOf('1', 8)]);
    expect(placements.map(({ nodeId }) => nodeId)).toEqual(['b', 'a']);
  });

  it.each([
    ['workloads[1].existingId', [sizeOf('1', 8), sizeOf('1', 9, { name: 'again' })]],
    ['workloads[0].allowMove', [vmOf('new', 8, { allowMove: true })]],
  ])('with a bad %s is refused', async (field, workloads) => {
    await expect(ask(pair(), workloads)).rejects.toMatchObject({ field });
  });
});

describe('an expired resize', () => {
  it.each([
    [0, false],
    [1, true],
  ])(
    'is charged again on confirmation; with %i GiB given away, overbooked is %s',
    async (gib, overbooked) => {
      const c = world(52, {}, { nodes: nodes('a') });
      const { id } = await ask(c, sizeOf('1', 12));
      c.wait(600);
      expect([c.statusOf(id), heldGiB(c)]).toEqual(['EXPIRED', 0]);
      await c.reserve(vmOf('rival', gib));
      c.confirm(id, '1');
      expect(c.reservations.get(id)).toMatchObject({ status: 'CONFIRMED', overbooked });
      expect(heldGiB(c)).toBe(4 + gib);
    },
  );

  it('that was confirmed and never made leaves the workload as it was placed', async () => {
    const c = cluster({ nodes: nodes('a') });
    await c.settle('1');
    const id = await askAndConfirm(c, sizeOf('1', 12));
    c.wait(3600);
    expect([c.statusOf(id), heldGiB(c)]).toEqual(['EXPIRED', 0]);
    expect(c.state.ledger.remembered.get('1').workload.memoryMiB).toBe(4 * GiB);
  });

  it("cannot be confirmed once its id is another tenant's", async () => {
    const c = cluster({ nodes: nodes('a') });
    await c.settle('1', {}, { tenant: 'first' });
    const { id } = await ask(c, sizeOf('1', 12));
    c.wait(600);
    c.observe({ workloads: [] });
    await c.settle('1', {}, { tenant: 'second' });
    expect(() => c.confirm(id, '1')).toThrow('is gone');
  });
});
