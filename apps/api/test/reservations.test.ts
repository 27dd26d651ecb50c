import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal, reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

/** A cluster with one 4 GiB hold on its first node. */
async function holding(nodes, fields = {}) {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes });
  const { id } = reservationOf(await api.place('c', [vm('web', fields)]));
  const push = (...workloads) => {
    world.skip(1);
    return api.put('c', { nodes, workloads });
  };
  const reserved = async () =>
    (await api.cluster('c')).nodes.map((entry) => entry.reservedMemoryMiB / GiB);
  const status = async () => (await api.reservation(id)).status;
  return { world, api, id, push, reserved, status };
}

const small = (id) => node(id, { memoryMiB: 4 * GiB });

test('a reservation is held, confirmed, follows its workload, and settles after the warm-up', async () => {
  const { world, api, id, push, reserved, status } = await holding([node('a'), node('b')]);
  const running = workload('100', 'b', { usedMemoryMiB: GiB });
  expect(await api.confirm(id, '100')).toMatchObject({ status: 'CONFIRMED', workloadId: '100' });
  expect(await reserved()).toEqual([4, 0]);

  await push(running);
  expect(await reserved()).toEqual([0, 3]);
  world.skip(240);
  await push(running);
  expect(await status()).toBe('CONFIRMED');
  world.skip(60);
  await push(running);
  expect([await status(), await reserved()]).toEqual(['SETTLED', [0, 0]]);
  expect((await world.eventTypes()).filter((type) => type.startsWith('reservation.'))).toEqual(
    ['confirmed', 'running', 'settled'].map((step) => `reservation.${step}`),
  );
  expect(await refusal(api.release(id))).toMatchObject({ code: 'CONFLICT' });
  expect(await api.confirm(id, '100')).toMatchObject({ status: 'SETTLED' });
});

test('before confirmation its workload is known by name', async () => {
  const { push, reserved } = await holding([node('a')]);
  await push(workload('100', 'a', { name: 'web', usedMemoryMiB: 3 * GiB }));
  expect(await reserved()).toEqual([1]);
});

test('confirm and release can be repeated, and a released one cannot be confirmed', async () => {
  const { world, api, id, reserved } = await holding([node('a')]);
  expect(await api.confirm(id, '100')).toEqual(await api.confirm(id, '100'));
  expect(await refusal(api.confirm(id, '101'))).toMatchObject({ code: 'CONFLICT' });
  expect(await api.release(id, { reason: 'cancelled' })).toEqual(
    await api.release(id, { nodeFault: true }),
  );
  expect(await refusal(api.confirm(id, '100'))).toMatchObject({
    code: 'CONFLICT',
    retryable: false,
  });
  expect(await refusal(api.extend(id, 60))).toMatchObject({ code: 'CONFLICT' });
  expect(await reserved()).toEqual([0]);
  expect((await world.eventTypes()).slice(2)).toEqual([
    'reservation.confirmed',
    'reservation.released',
  ]);
});

test('a hold expires by itself, later if it was extended', async () => {
  const { world, api, id, reserved, status } = await holding([node('a')]);
  await api.extend(id, 1200);
  world.skip(900);
  expect(await reserved()).toEqual([4]);
  world.skip(301);
  await expect.poll(status, { timeout: 20_000 }).toBe('EXPIRED');
  expect(await reserved()).toEqual([0]);
  expect(await api.release(id)).toMatchObject({ status: 'RELEASED' });
});

test('a confirm after expiry charges the node again', async () => {
  const { world, api, id, reserved } = await holding([small('a')]);
  world.skip(601);
  expect(await api.confirm(id, '100')).toMatchObject({ status: 'CONFIRMED', overbooked: false });
  expect(await reserved()).toEqual([4]);
});

test('a confirm after its room was given away is flagged, also after a restart', async () => {
  const { world, api, id } = await holding([small('a')]);
  world.skip(601);
  expect((await api.place('c', [vm('other')])).outcome).toBe('DECIDED');
  expect(await api.confirm(id, '100')).toMatchObject({ status: 'CONFIRMED', overbooked: true });
  await api.stop();
  expect((await (await world.serve()).cluster('c')).nodes[0].reservedMemoryMiB).toBe(8 * GiB);
});

test('confirmed but not seen running within an hour, it expires with an event', async () => {
  const { world, api, id, reserved } = await holding([node('a')]);
  await api.confirm(id, '100');
  world.skip(3500);
  expect(await reserved()).toEqual([4]);
  world.skip(101);
  expect(await reserved()).toEqual([0]);
  expect(await api.reservation(id)).toMatchObject({
    status: 'EXPIRED',
    reason: expect.stringContaining('not seen running'),
  });
  expect((await world.eventTypes()).at(-1)).toBe('reservation.expired');
});

test('a node at fault is avoided for five minutes, while another fits', async () => {
  const { world, api, id } = await holding([
    node('a'),
    node('b', { memoryMiB: 8 * GiB, usedCpuCores: 8 }),
  ]);
  await api.release(id, { nodeFault: true, reason: 'clone failed' });
  expect((await api.cluster('c')).cooldowns).toMatchObject([
    { nodeId: 'a', reason: 'clone failed' },
  ]);
  expect(await api.preview('c', [vm('x')])).toMatchObject({
    placements: [{ nodeId: 'b' }],
    rejections: [{ code: 'NODE_COOLDOWN' }],
  });
  expect(nodeOf(await api.preview('c', [vm('x', { memoryMiB: 32 * GiB })]))).toBe('a');
  world.skip(301);
  expect(nodeOf(await api.preview('c', [vm('x')]))).toBe('a');
  expect((await api.cluster('c')).cooldowns).toEqual([]);
});

test('constraints stay with a settled workload, and end with it', async () => {
  const apart = { affinity: [{ group: 'db', mode: 'APART' }] };
  const { world, api, id, push, status } = await holding([node('a')], apart);
  const outcome = async () => (await api.preview('c', [vm('second', apart)])).outcome;
  await api.confirm(id, '100');
  await push(workload('100', 'a'));
  world.skip(300);
  await push(workload('100', 'a'));
  expect([await status(), await outcome()]).toEqual(['SETTLED', 'NO_FIT']);

  await push();
  await push(workload('100', 'a'));
  expect(await outcome()).toBe('DECIDED');
});
