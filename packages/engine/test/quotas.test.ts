import { parseInput } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import * as engine from '../src/index.js';
import { ask, askAndConfirm, forget, replace, sizeOf } from './support/altering.js';
import { disks, GiB, guest, node, shared, vm, vmOf, vms } from './support/builders.js';
import { cluster, place, pluginsOf, spec } from './support/cluster.js';

const T = { tenant: 't' };
const withQuota = (quota, workloads = [], policy = {}) =>
  cluster(
    {
      nodes: ['a', 'b'].map((id) => node(id, { extra: { gpu: 8 } })),
      storages: [shared('ceph', 1000)],
      workloads,
    },
    { tenants: { t: { quota } }, ...policy },
  );
const usedGiB = (c, tenant = 't') => (c.state.tenantUse.of(tenant).memoryMiB ?? 0) / GiB;
const own = (id, memoryGiB, fields = {}) =>
  guest(id, 'a', { name: `vm-${id}`, memoryMiB: memoryGiB * GiB, ...fields });

describe('a placement', () => {
  it.each([
    [{ cpuCores: 4 }, '4 cores in this cluster, has 4 cores, and asks for another 2 cores'],
    [
      { memoryMiB: 9 * GiB },
      '9 GiB of memory in this cluster, has 8 GiB of memory, and asks for another 4 GiB of memory',
    ],
    [
      { diskGiB: 20 },
      '20 GiB of disk in this cluster, has 20 GiB of disk, and asks for another 10 GiB of disk',
    ],
    [
      { workloads: 2 },
      '2 workloads in this cluster, has 2 workloads, and asks for another 1 workload',
    ],
    [{ extra: { gpu: 2 } }, '2 gpu in this cluster, has 2 gpu, and asks for another 1 gpu'],
  ])(
    'stops at the quota %j, with a stopped workload and a hold counted',
    async (quota, numbers) => {
      const size = { ...disks(10), extra: { gpu: 1 } };
      const c = withQuota(quota, [guest('1', 'a', { ...size, ...T, state: 'stopped' })]);
      expect((await c.capacity(vm('x', size), T)).count).toBe(1);
      expect(await c.reserve(vm('x', size), T)).not.toBeNull();
      const message = `The tenant "t" may have ${numbers}.`;
      expect(await c.place(vm('y', size), T)).toMatchObject({
        outcome: 'NO_FIT',
        summary: message,
        rejections: [{ workload: 'y', code: 'QUOTA_EXCEEDED', message }],
      });
      expect(await c.capacity(vm('y', size), T)).toMatchObject({
        count: 0,
        limitedBy: 'QUOTA_EXCEEDED',
        nodes: [{ count: 0 }, { count: 0 }],
      });
      expect(await c.verdict(vm('y', size), { tenant: 'other' })).toBe('DECIDED');
      expect(await c.verdict(vm('y', size))).toBe('DECIDED');
    },
  );

  it('takes a batch whole or not at all, and fractions reach the quota exactly', async () => {
    const c = withQuota({ cpuCores: 0.3 });
    expect(await c.verdict(vms(3, { cpuCores: 0.1 }), T)).toBe('DECIDED');
    expect((await c.capacity(vm('x', { cpuCores: 0.1 }), T)).count).toBe(3);
    expect(await c.place(vms(5, { cpuCores: 0.1 }), T)).toMatchObject({
      placements: [],
      rejections: [{ workload: 'vm3', code: 'QUOTA_EXCEEDED' }],
    });
  });

  it('goes by the default for each resource that the tenant does not name', async () => {
    const tenantQuota = { cpuCores: 2, workloads: 2 };
    const c = withQuota({ cpuCores: 'unlimited' }, [], { tenantQuota });
    const fits = async (tenant) => (await c.capacity(vm('x'), { tenant })).count;
    expect([await fits('t'), await fits('constructor')]).toEqual([2, 1]);
  });

  it('adds what is used elsewhere for a quota across clusters', async () => {
    const c = withQuota({}, [own('1', 4, T)]);
    const totalQuotas = [{ tenant: 't', limits: { cpuCores: 8 }, usedElsewhere: { cpuCores: 5 } }];
    const context = { ...c.context('t'), totalQuotas };
    expect((await place(context, pluginsOf(), [spec(vm('x'))])).answer.summary).toBe(
      'The tenant "t" may have 8 cores in all clusters together, has 7 cores, and asks for another 2 cores.',
    );
  });

  it.each([{ cpuCores: -1 }, { workloads: 1.5 }, { memory: 1 }, { extra: { gpu: 'many' } }])(
    'has no policy with the quota %j',
    (quota) => {
      expect(() => parseInput(engine.policySchema, { tenantQuota: quota })).toThrow(/tenantQuota/);
    },
  );
});

describe('a resize', () => {
  it("takes only its growth, from the owner's quota whoever asks", async () => {
    const c = withQuota({ memoryMiB: 10 * GiB, workloads: 1 }, [own('1', 4, T)]);
    expect((await ask(c, sizeOf('1', 11))).codes).toEqual(['QUOTA_EXCEEDED']);
    await ask(c, sizeOf('1', 8));
    await askAndConfirm(c, sizeOf('1', 10), T);
    expect(usedGiB(c)).toBe(10);
    replace(c, [own('1', 10, T)]);
    expect(usedGiB(c)).toBe(10);
  });

  it('may shrink or start over quota, and frees nothing until the backend shows it', async () => {
    const workloads = [own('1', 8, T), own('2', 8, { ...T, state: 'stopped' })];
    const c = withQuota({ memoryMiB: GiB, workloads: 0 }, workloads);
    expect((await ask(c, [sizeOf('1', 4), sizeOf('2', 8)], T)).outcome).toBe('DECIDED');
    expect((await ask(c, [sizeOf('1', 2), sizeOf('2', 9)], T)).outcome).toBe('NO_FIT');
    expect(usedGiB(c)).toBe(16);
    replace(c, [own('1', 4, T), workloads[1]]);
    expect(usedGiB(c)).toBe(12);
  });

  it("that hands nobody's workload to a tenant takes all of it", async () => {
    const c = withQuota({ memoryMiB: 6 * GiB }, [own('1', 8), own('2', 6)]);
    expect((await ask(c, sizeOf('1', 1), T)).codes).toEqual(['QUOTA_EXCEEDED']);
    await ask(c, sizeOf('2', 6), T);
    expect(usedGiB(c)).toBe(6);
  });
});

describe('the count', () => {
  it.each([{}, T])('has a workload once through its life, shown with %j', async (shown) => {
    const c = withQuota({});
    const expected = { cpuCores: 2, memoryMiB: 4 * GiB, diskGiB: 10, workloads: 1, 'extra.gpu': 1 };
    const id = await c.reserve(vm('vm-1', { ...disks(10), extra: { gpu: 1 } }), T);
    for (const step of [
      () => c.extend(id, 900),
      () => replace(c, [own('1', 4, { ...shown, state: 'stopped' })]),
      () => c.confirm(id, '1'),
      () => replace(c, [own('1', 4, shown)]),
      () => replace(c, [own('1', 4, shown)], 300),
      () => ask(c, sizeOf('1', 4), T),
      () => replace(c, [own('1', 4, { ...shown, nodeId: 'b' })]),
      () => c.wait(600),
      () => replace(c, [guest('1', 'b', { ...shown, cpuCores: null, memoryMiB: null })]),
    ]) {
      await step();
      expect(c.state.tenantUse.of('t')).toEqual(expected);
    }
    expect(c.statusOf(id)).toBe('SETTLED');
    replace(c, []);
    expect(c.state.tenantUse.tenants()).toEqual([]);
  });

  it('has the real size of a workload that is bigger than its hold', async () => {
    const c = withQuota({ memoryMiB: 8 * GiB });
    c.confirm(await c.reserve(vmOf('vm-1', 1), T), '1');
    replace(c, [own('1', 32)]);
    expect(usedGiB(c)).toBe(32);
  });

  it('keeps a workload whose id a smaller hold is confirmed with, until a snapshot tells them apart', async () => {
    const c = withQuota({});
    await c.settle('1', {}, T);
    c.confirm(await c.reserve(vmOf('next', 1), T), '1');
    expect(usedGiB(c)).toBe(5);
    replace(c, [own('1', 1, { name: 'next' })]);
    expect(usedGiB(c)).toBe(1);
  });

  it.each([
    ['forgotten', (c) => forget(c, '1')],
    ['released', (c) => c.release('r1')],
  ])('keeps a %s workload while snapshots show it', async (_, letGo) => {
    for (const isSeenFirst of [true, false]) {
      const c = withQuota({});
      c.confirm(await c.reserve(vm('vm-1'), T), '1');
      if (isSeenFirst) replace(c, [own('1', 4)]);
      letGo(c);
      expect(usedGiB(c)).toBe(isSeenFirst ? 4 : 0);
      replace(c, [own('1', 4)]);
      expect(forget(c, '1')).toEqual([]);
      expect(usedGiB(c)).toBe(4);
      // Another workload has got the id.
      replace(c, [own('1', 4, { name: 'other' })]);
      expect([usedGiB(c), c.state.ledger.lingering.size]).toEqual([0, 0]);
    }
  });

  async function claiming() {
    const c = withQuota({});
    const held = c.reservations.get(await c.reserve(vm('vm-1'), T));
    c.now += 1000;
    c.record(engine.confirmAsTenant(c.context('t'), held, '1', 'token'));
    return c;
  }
  const withdraw = (c) => c.record(engine.withdrawClaims(c.context('t'), '1', undefined, 'Gone'));

  it.each([
    ['forgets', withdraw],
    ['releases', (c) => c.release('r1')],
  ])('has a workload whose claim its tenant %s before a snapshot verifies it', async (_, letGo) => {
    const c = await claiming();
    letGo(c);
    // The backend is slow to list it, and then gives it no name while it is being made.
    replace(c, []);
    replace(c, [own('1', 8, { name: '1' })], 600);
    expect(usedGiB(c)).toBe(0);
    replace(c, [own('1', 8)]);
    expect(usedGiB(c)).toBe(8);
  });

  it.each([
    ['never comes', []],
    ["is another's", [own('1', 8, { name: 'other' })]],
  ])('lets go of a withdrawn claim whose workload %s', async (_, workloads) => {
    const c = await claiming();
    withdraw(c);
    replace(c, workloads, 61);
    expect([usedGiB(c), c.state.ledger.lingering.size]).toEqual([0, 0]);
  });

  it.each([
    ['released', (c) => c.release('r1')],
    ['left to expire', (c) => c.wait(600)],
  ])('keeps the workload of a hold that is %s, if it is shown as placed', async (_, letGo) => {
    for (const [nodeId, used] of [
      ['a', 8],
      ['b', 0],
    ]) {
      const c = withQuota({});
      await c.reserve(vm('vm-1'), T);
      replace(c, [own('1', 8, { nodeId })]);
      expect(usedGiB(c)).toBeGreaterThan(0);
      letGo(c);
      expect(usedGiB(c)).toBe(used);
    }
  });

  it('starts from nothing in a cluster that was deleted', async () => {
    const c = withQuota({});
    await c.settle('1', {}, { ...T, shown: { name: 'vm-1' } });
    forget(c, '1');
    expect(usedGiB(c)).toBe(4);
    for (const step of engine.CLEARING_STEPS) c.record(step(c.context()));
    expect(usedGiB(c)).toBe(0);
  });
});
