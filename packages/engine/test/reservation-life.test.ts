import { describe, expect, it } from 'vitest';
import { disks, GiB, guest, local, node, vm, vmOf } from './support/builders.js';
import { cluster } from './support/cluster.js';

const CONFLICT = expect.objectContaining({ code: 'CONFLICT' });
const running = { workloads: [guest('100', 'a', { usedMemoryMiB: GiB })] };
const stopped = { workloads: [guest('100', 'a', { state: 'stopped' })] };

async function held(options?) {
  const c = cluster({ nodes: [node('a')] });
  return { c, id: await c.reserve(vm('web'), options) };
}

async function confirmed() {
  const { c, id } = await held();
  c.confirm(id, '100');
  return { c, id };
}

describe('a hold', () => {
  it.each([
    [undefined, 600],
    [30, 30],
  ])('with a TTL of %s lasts %d seconds', async (ttlSeconds, seconds) => {
    const { c, id } = await held({ ttlSeconds });
    c.wait(seconds - 0.001);
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['HELD', 4 * GiB]);
    c.wait(0.001);
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['EXPIRED', 0]);
    expect(c.wait(1)).toEqual([]);
  });

  it.each([900, 10])('can be extended to %d seconds from now', async (seconds) => {
    const { c, id } = await held();
    c.wait(100);
    c.extend(id, seconds);
    expect(c.wait(seconds - 1)).toEqual([]);
    expect(c.wait(1)).toMatchObject([{ type: 'reservation.expired' }]);
    expect(() => c.extend(id, 60)).toThrow(CONFLICT);
  });

  it('frees its room once, however often it is released', async () => {
    const { c, id } = await held();
    c.release(id, { reason: 'cancelled' });
    expect(c.release(id, { nodeFault: true })).toEqual([]);
    expect(c.reservations.get(id)).toMatchObject({ status: 'RELEASED', reason: 'cancelled' });
    expect(c.reservedMiB('a')).toBe(0);
    expect(() => c.confirm(id, '100')).toThrow(CONFLICT);
  });

  it('frees nothing more when it is released after it expired', async () => {
    const { c, id } = await held();
    c.wait(600);
    await c.reserve(vm('next'));
    c.release(id);
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['RELEASED', 4 * GiB]);
  });
});

describe('a confirmed reservation', () => {
  it('can be confirmed again, but not as another workload', async () => {
    const { c, id } = await confirmed();
    expect(c.confirm(id, '100')).toEqual([]);
    expect(() => c.confirm(id, '101')).toThrow(CONFLICT);
  });

  it('expires when its workload is not seen running within an hour', async () => {
    const { c, id } = await confirmed();
    expect(c.extend(id, 60)).toEqual([]);
    expect(c.wait(3599)).toEqual([]);
    expect(c.wait(1)).toMatchObject([{ reason: 'Its workload was not seen running in time' }]);
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['EXPIRED', 0]);
  });

  it('can be given longer to start', async () => {
    const { c, id } = await confirmed();
    c.extend(id, 7200);
    expect(c.wait(7199)).toEqual([]);
  });

  it('settles once snapshots have shown five minutes of running', async () => {
    const { c, id } = await confirmed();
    c.observe(running);
    c.observe(running, 299);
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['CONFIRMED', 3 * GiB]);
    c.observe(running, 1);
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['SETTLED', 0]);
  });

  it('neither settles nor expires by the clock alone once it runs', async () => {
    const { c, id } = await confirmed();
    c.observe(running);
    c.wait(86_400);
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['CONFIRMED', 3 * GiB]);
  });

  it('starts its warm-up afresh after a stop, and holds its full size meanwhile', async () => {
    const { c, id } = await confirmed();
    c.observe(running);
    c.observe(stopped, 200);
    expect(c.reservedMiB('a')).toBe(4 * GiB);
    c.observe(running);
    c.observe(running, 299);
    expect(c.statusOf(id)).toBe('CONFIRMED');
    c.observe(running, 1);
    expect(c.statusOf(id)).toBe('SETTLED');
  });

  it('expires an hour after a stop', async () => {
    const { c } = await confirmed();
    c.observe(running);
    c.observe(stopped);
    expect(c.wait(3599)).toEqual([]);
    expect(c.wait(1)).toMatchObject([{ type: 'reservation.expired', workloadExists: true }]);
  });

  it.each([
    ['is deleted', []],
    ['finishes', [guest('100', 'a', { state: 'finished' })]],
  ])('ends at once when its workload runs and then %s', async (_, workloads) => {
    const { c, id } = await confirmed();
    c.observe(running);
    c.observe({ workloads });
    expect([c.statusOf(id), c.reservedMiB('a')]).toEqual(['EXPIRED', 0]);
  });

  it('cannot be released or extended once settled', async () => {
    const c = cluster({ nodes: [node('a')] });
    const id = await c.settle('100');
    expect(c.confirm(id, '100')).toEqual([]);
    expect(() => c.release(id)).toThrow(CONFLICT);
    expect(() => c.extend(id, 60)).toThrow(CONFLICT);
  });
});

describe('a confirmation after expiry', () => {
  const gpu = { extra: { gpu: 1 } };

  async function lateAfter(rival, policy = {}) {
    const inventory = { nodes: [node('a', gpu)], storages: [local('lvm', 'a', 100)] };
    const c = cluster(inventory, policy);
    const id = await c.reserve(vm('late', { ...gpu, ...disks(50) }));
    c.wait(600);
    await c.reserve(rival);
    c.confirm(id, '100');
    return { c, reservation: c.reservations.get(id) };
  }

  it('charges the node again, and is no overbooking while all still fits', async () => {
    const { c, reservation } = await lateAfter(vmOf('rival', 60, disks(50)));
    expect(reservation).toMatchObject({ status: 'CONFIRMED', overbooked: false, reason: null });
    expect(c.reservedMiB('a')).toBe(64 * GiB);
  });

  it.each([
    ['memory', vmOf('rival', 61), {}],
    ['storage', vm('rival', disks(51)), {}],
    ['extra', vm('rival', gpu), {}],
    ['a ceiling', vm('rival', { cpuCores: 15 }), { overcommit: { cpu: 1 } }],
  ])('flags an overbooking of %s', async (_, rival, policy) => {
    expect((await lateAfter(rival, policy)).reservation.overbooked).toBe(true);
  });

  it('does not count a workload that was slow to start against itself', async () => {
    const c = cluster({ nodes: [node('a', gpu)] });
    const id = await c.reserve(vmOf('slow', 64, gpu));
    c.confirm(id, '100');
    c.observe(stopped);
    c.wait(3600);
    c.observe(running);
    c.confirm(id, '100');
    expect(c.reservations.get(id).overbooked).toBe(false);
  });
});
