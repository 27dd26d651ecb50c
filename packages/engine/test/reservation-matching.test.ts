import { describe, expect, it } from 'vitest';
import { apart, disks, GiB, guest, local, node, rules, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';

const nodes = [node('a'), node('b')];
/** Uses 1 GiB of its 4. */
const fresh = (id, nodeId, fields = {}) => guest(id, nodeId, { usedMemoryMiB: GiB, ...fields });
const web = (id, nodeId, fields = {}) => fresh(id, nodeId, { name: 'web', ...fields });
const reservedGiB = (c) => ['a', 'b'].map((id) => c.reservedMiB(id) / GiB);

describe('a reservation seen by id', () => {
  it.each([
    ['adds its size less its use', fresh('100', 'a'), [3, 0]],
    ['does so on the node where it really is', fresh('100', 'b'), [0, 3]],
    ['adds nothing when it uses more', fresh('100', 'a', { usedMemoryMiB: 5 * GiB }), [0, 0]],
    ['adds all while its use is unknown', fresh('100', 'a', { usedMemoryMiB: null }), [4, 0]],
    ['is not taken for a namesake', web('101', 'b'), [4, 0]],
  ])('%s', async (_, workload, expected) => {
    const c = cluster({ nodes });
    c.confirm(await c.reserve(vm('web')), '100');
    c.observe({ workloads: [workload] });
    expect(reservedGiB(c)).toEqual(expected);
  });

  it.each([
    ['only a part', GiB, 3],
    ['all', 5 * GiB, 0],
  ])(
    'is credited an assumed use as far as its node reports it: %s',
    async (_, usedMemoryMiB, expected) => {
      const c = cluster({ nodes });
      c.confirm(await c.reserve(vm('web')), '100');
      c.observe({
        nodes: [node('a', { usedMemoryMiB }), node('b')],
        workloads: [guest('100', 'a')],
      });
      expect(reservedGiB(c)).toEqual([expected, 0]);
    },
  );

  it('counts its allocation, extra and disks once', async () => {
    const inventory = {
      nodes: [node('a', { extra: { gpu: 2 } })],
      storages: [local('lvm', 'a', 100)],
    };
    const c = cluster(inventory, { overcommit: { cpu: 0.25 } });
    const half = { extra: { gpu: 1 }, ...disks(50) };
    c.confirm(await c.reserve(vm('web', half)), '100');
    c.observe({
      workloads: [fresh('100', 'a', { ...half, disks: [{ sizeGiB: 50, storage: 'lvm' }] })],
    });
    expect((await c.capacity(vm('next', half))).count).toBe(1);
  });
});

describe('a hold seen by name', () => {
  it('adds its size less its use, where it really is, and stays held', async () => {
    const c = cluster({ nodes });
    const id = await c.reserve(vm('web'));
    c.observe({ workloads: [web('100', 'b')] });
    c.observe({}, 400);
    expect([c.statusOf(id), reservedGiB(c)]).toEqual(['HELD', [0, 3]]);
  });

  it('is not a namesake that was already there', async () => {
    const c = cluster({ nodes, workloads: [web('99', 'b')] });
    await c.reserve(vm('web'));
    c.observe();
    expect(reservedGiB(c)).toEqual([4, 0]);
  });

  it('is neither of two new namesakes', async () => {
    const c = cluster({ nodes });
    await c.reserve(vm('web'));
    c.observe({ workloads: [web('100', 'b'), web('101', 'b')] });
    expect(reservedGiB(c)).toEqual([4, 0]);
  });

  it.each([
    ['acme', [0, 3]],
    ['globex', [4, 0]],
  ])('of acme, with a namesake of %s, reserves %j', async (tenant, expected) => {
    const c = cluster({ nodes });
    await c.reserve(vm('web'), { tenant: 'acme' });
    c.observe({ workloads: [web('100', 'b', { tenant })] });
    expect(reservedGiB(c)).toEqual(expected);
  });

  it('waits for a confirmation when two holds share the name', async () => {
    const c = cluster({ nodes });
    await c.reserve(vm('web'));
    const second = await c.reserve(vm('web'));
    c.observe({ workloads: [web('100', 'b')] });
    expect(reservedGiB(c)).toEqual([4, 4]);
    c.confirm(second, '100');
    expect(reservedGiB(c)).toEqual([4, 3]);
  });

  it('lets go of a workload that another reservation is confirmed as', async () => {
    const c = cluster({ nodes });
    await c.reserve(vm('web'));
    const other = await c.reserve(vm('other'));
    c.observe({ workloads: [web('100', 'b')] });
    c.confirm(other, '100');
    expect(reservedGiB(c)).toEqual([4, 3]);
  });
});

describe('a reused id', () => {
  const earlier = guest('100', 'b', { name: 'old' });

  it('is not the earlier workload in a snapshot from before the hold', async () => {
    const c = cluster({ nodes, workloads: [guest('100', 'b')] });
    c.confirm(await c.reserve(vm('web')), '100');
    expect(reservedGiB(c)).toEqual([4, 0]);
    c.observe({ workloads: [web('100', 'a')] });
    expect(reservedGiB(c)).toEqual([3, 0]);
  });

  it('is not the earlier workload in a snapshot between the hold and the confirmation', async () => {
    const c = cluster({ nodes, workloads: [earlier] });
    const id = await c.reserve(vm('web'));
    c.observe();
    c.wait(5);
    c.confirm(id, '100');
    expect(reservedGiB(c)).toEqual([4, 0]);
    c.observe({ workloads: [fresh('100', 'b', { name: 'renamed' })] });
    expect(reservedGiB(c)).toEqual([0, 3]);
  });

  it.each([
    ['its name', web('100', 'b'), [0, 3]],
    ['no name', fresh('100', 'b'), [0, 3]],
    ['its node', fresh('100', 'a', { name: 'renamed' }), [3, 0]],
  ])('is the new workload in such a snapshot when that has %s', async (_, workload, expected) => {
    const c = cluster({ nodes });
    const id = await c.reserve(vm('web'));
    c.observe({ workloads: [workload] });
    c.confirm(id, '100');
    expect(reservedGiB(c)).toEqual(expected);
  });

  it('belongs to the reservation that was confirmed last', async () => {
    const c = cluster({ nodes });
    const first = await c.reserve(vm('first'));
    c.confirm(first, '100');
    c.confirm(await c.reserve(vm('second')), '100');
    c.observe({ workloads: [fresh('100', 'b')] });
    expect(reservedGiB(c)).toEqual([4, 3]);
    c.release(first);
    expect(reservedGiB(c)).toEqual([0, 3]);
  });
});

describe('the constraints given at placement', () => {
  const db = rules(apart('db'));
  const oneNode = () => cluster({ nodes: [node('a', { extra: { gpu: 1 } })] });

  it('stay with a settled workload, and follow it to another node', async () => {
    const c = cluster({ nodes });
    await c.settle('100', db, { tenant: 'acme' });
    c.observe({
      nodes: [node('a', { usedMemoryMiB: 50 * GiB }), node('b')],
      workloads: [guest('100', 'b')],
    });
    expect(await c.nodeFor(vm('db2', db), { tenant: 'acme' })).toBe('a');
    expect(await c.nodeFor(vm('db2', db), { tenant: 'globex' })).toBe('b');
  });

  it('keep extra that the backend does not report taken, while the workload is live', async () => {
    const c = oneNode();
    const gpu = { extra: { gpu: 1 } };
    await c.settle('100', gpu);
    expect(await c.verdict(vm('next', gpu))).toBe('INSUFFICIENT_EXTRA');
    c.observe({ workloads: [guest('100', 'a', { state: 'stopped' })] });
    expect(await c.verdict(vm('next', gpu))).toBe('DECIDED');
  });

  it('stay with a workload that was created and never started', async () => {
    const c = oneNode();
    c.confirm(await c.reserve(vm('db1', db)), '100');
    c.observe({ workloads: [guest('100', 'a', { state: 'stopped' })] });
    c.wait(3600);
    expect(await c.verdict(vm('db2', db))).toBe('AFFINITY_APART');
  });

  it.each([
    ['was deleted', []],
    ['finished', [guest('100', 'a', { state: 'finished' })]],
  ])('do not pass to the next owner of the id of a workload that %s', async (_, workloads) => {
    const c = oneNode();
    await c.settle('100', db);
    c.observe({ workloads });
    c.observe({ workloads: [guest('100', 'a')] });
    expect(await c.verdict(vm('db2', db))).toBe('DECIDED');
  });

  it('end when the id is confirmed for another workload, with no snapshot between', async () => {
    const c = oneNode();
    await c.settle('100', db);
    c.confirm(await c.reserve(vm('web')), '100');
    expect(await c.verdict(vm('db2', db))).toBe('DECIDED');
  });
});
