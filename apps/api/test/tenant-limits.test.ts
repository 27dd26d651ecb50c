// What the policy allows a tenant's token: its tolerations, and how long and how much it holds.
import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal, reservationOf } from './support/client.js';
import {
  create,
  expectIntactHistory,
  ledgerOf,
  placeAnywhere,
  tokenFor,
} from './support/platform.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const HOUR = 3600;
const WEEK = 7 * 24 * HOUR;
const dedicated = { key: 'dedicated', value: 'o' };
const codeOf = async (call) => (await refusal(call)).code;
const hold = async (client, name, more = {}) =>
  reservationOf(await client.place('c', [vm(name)], more));

async function served(config = {}, nodes = [node('a')]) {
  const world = await newWorld();
  const api = await world.serve(config);
  const show = async (...workloads) => {
    world.skip(1);
    await api.put('c', { nodes, workloads });
  };
  await show();
  const { secret, token } = await api.createToken({ name: 't', role: 'PLACER', tenant: 't' });
  const heldGiB = async () => (await api.cluster('c')).nodes[0].reservedMemoryMiB / GiB;
  return { world, api, show, token, heldGiB, t: api.as(secret) };
}

test("a tenant's token has only the tolerations that the policy grants", async () => {
  const policy = {
    tenants: {
      o: { tolerations: [dedicated, { key: 'gpu', operator: 'Exists', effect: 'NoSchedule' }] },
    },
  };
  const nodes = [node('own', { taints: [dedicated] })];
  const { api, t } = await served(
    { clusters: [{ id: 'c', connector: 'inventory', policy }] },
    nodes,
  );
  const o = api.as(await tokenFor(api, { tenant: 'o' }));
  const tolerating = (toleration) => [vm('x', { tolerations: [toleration] })];

  for (const [client, toleration] of [
    [t, { operator: 'Exists' }],
    [t, dedicated],
    [api.as(await tokenFor(api, { tenant: 'constructor' })), dedicated],
    [o, { operator: 'Exists' }],
    [o, { key: 'dedicated', operator: 'Exists' }],
    [o, { key: 'dedicated', value: 't' }],
    [o, { key: 'gpu', value: 'any' }],
  ])
    for (const ask of [client.place, client.preview])
      expect(await refusal(ask('c', tolerating(toleration)))).toMatchObject({
        code: 'FORBIDDEN',
        field: 'workloads[0].tolerations',
      });
  expect(nodeOf(await o.place('c', tolerating({ ...dedicated, effect: 'NoSchedule' })))).toBe(
    'own',
  );
  expect(
    (await o.place('c', tolerating({ key: 'gpu', value: 'any', effect: 'NoSchedule' }))).outcome,
  ).toBe('NO_FIT');
  expect(nodeOf(await api.place('c', tolerating(dedicated), { tenant: 't' }))).toBe('own');

  // Each cluster of a selector goes by its own policy.
  await api.put('d', { nodes });
  expect(await placeAnywhere(o, {}, tolerating(dedicated))).toMatchObject({
    clusterId: 'c',
    otherClusters: [{ clusterId: 'd', code: 'FORBIDDEN' }],
  });
  expect(await codeOf(placeAnywhere(t, {}, tolerating(dedicated)))).toBe('FORBIDDEN');
});

test('nor does it move a workload with those of an earlier placement', async () => {
  const nodes = [
    node('a'),
    node('own', { taints: [dedicated], memoryMiB: 128 * GiB, usedCpuCores: 15 }),
  ];
  const { api, t, show } = await served({}, nodes);
  await create(api, vm('db', { tolerations: [{ operator: 'Exists' }] }), '1', { tenant: 't' });
  await show(workload('1', 'a', { name: 'db' }));
  const grown = vm('db', { existingId: '1', memoryMiB: 100 * GiB, allowMove: true });
  expect(await codeOf(t.place('c', [grown]))).toBe('FORBIDDEN');
  expect((await t.place('c', [vm('db', { existingId: '1' })])).outcome).toBe('DECIDED');
});

test("whatever a tenant's token does, its holds end an hour after they were made", async () => {
  const { world, api, t, show, heldGiB } = await served();
  const own = (state) => workload('1', 'a', { name: 'own', state, memoryMiB: GiB });
  const [long, extended, unseen, revived, toggled] = [
    await hold(t, 'long', { ttlSeconds: WEEK }),
    await hold(t, 'extended'),
    await hold(t, 'unseen', { ttlSeconds: HOUR }),
    await hold(t, 'revived', { ttlSeconds: 1 }),
    await hold(t, 'own', { ttlSeconds: HOUR }),
  ];
  await t.extend(extended.id, WEEK);
  await show(own('stopped'));
  await t.confirm(toggled.id, '1');
  const grown = vm('own', { existingId: '1', memoryMiB: 8 * GiB });
  const resize = reservationOf(await t.place('c', [grown], { ttlSeconds: WEEK }));
  await hold(api, 'platform', { tenant: 't', ttlSeconds: WEEK });

  world.skip(HOUR - 200);
  await t.confirm(unseen.id, 'never');
  await t.confirm(revived.id, 'nor this');
  await t.confirm(resize.id, '1');
  for (const { id } of [long, extended, unseen, revived, toggled, resize]) await t.extend(id, WEEK);
  for (const state of ['running', 'stopped']) await show(own(state));
  expect(await heldGiB()).toBeGreaterThanOrEqual(24);

  world.skip(201);
  expect(await heldGiB()).toBe(4);
  for (const [{ id }, workloadId] of [
    [long, 'new'],
    [unseen, 'never'],
    [resize, '1'],
  ])
    expect(await codeOf(t.confirm(id, workloadId))).toBe('CONFLICT');

  // A workload that does exist can still be confirmed.
  await show(workload('2', 'a', { name: 'long', usedMemoryMiB: GiB }));
  expect(await t.confirm(long.id, '2')).toMatchObject({ status: 'CONFIRMED', expiresAt: null });
  await expectIntactHistory(api);
});

test("a tenant's token holds only so many, and the policy can say otherwise for one tenant", async () => {
  const defaultPolicy = { tenants: { few: { holds: { maxCount: 2, maxSeconds: 60 } } } };
  const { world, api, t, show } = await served({ defaultPolicy });
  const batch = Array.from({ length: 500 }, (_, at) =>
    vm(`vm-${at}`, { cpuCores: 0, memoryMiB: 0 }),
  );
  await t.send('mutation ($input: PlaceInput!) { place(input: $input) { id } }', {
    input: { clusterId: 'c', workloads: batch },
  });
  for (const call of [() => hold(t, 'more'), () => placeAnywhere(t, {}, [vm('more')])])
    expect(await refusal(call())).toMatchObject({
      code: 'OVERLOADED',
      message: expect.stringContaining('may have 500'),
    });
  expect((await t.place('c', [vm('more')], { reserve: false })).outcome).toBe('DECIDED');

  const few = api.as(await tokenFor(api, { tenant: 'few' }));
  const expired = await hold(few, 'expired', { ttlSeconds: 1 });
  world.skip(2);
  const first = await hold(few, 'first');
  await hold(few, 'second');
  await few.confirm(first.id, '1');
  expect(await codeOf(hold(few, 'third'))).toBe('OVERLOADED');
  expect(await codeOf(few.confirm(expired.id, '2'))).toBe('OVERLOADED');
  await show(workload('1', 'a', { name: 'first' }));
  expect((await hold(few, 'third')).status).toBe('HELD');
  world.skip(60);
  expect((await ledgerOf(few)).map((entry) => entry.workload)).toEqual(['first']);
});

test('revoking a token frees what it holds unconfirmed, which its successor can still confirm', async () => {
  const { world, api, t, token, show } = await served();
  const other = await api.createToken({ name: 'other', role: 'PLACER', tenant: 't' });
  const held = await hold(t, 'held');
  await create(t, vm('unseen'), '1');
  await create(t, vm('real'), '2');
  await hold(api.as(other.secret), 'kept');
  await show(workload('2', 'a', { name: 'real' }));
  const names = async () => (await ledgerOf(api)).map((entry) => entry.workload);

  await api.revokeToken(token.id);
  expect(await names()).toEqual(['kept', 'real']);
  expect(await api.reservation(held.id)).toMatchObject({
    status: 'EXPIRED',
    reason: 'Its token was revoked',
  });
  await api.as(other.secret).confirm(held.id, '3');
  await api.revokeToken(token.id);
  expect(await names()).toEqual(['held', 'kept', 'real']);
  await expectIntactHistory(api);

  // A replica stopped right after it had revoked this one.
  await world.sql('UPDATE api_tokens SET revoked_at = now() WHERE id = $1', [other.token.id]);
  await eventually(names).toEqual(['real']);
});

test("revoking frees a tenant's resize that never came, and no hold of a platform's", async () => {
  const { api, t, token, show } = await served();
  await show(workload('1', 'a', { tenant: 't' }));
  const resize = vm('grown', { existingId: '1', memoryMiB: 32 * GiB });
  await t.confirm(reservationOf(await t.place('c', [resize])).id, '1');
  const platform = await api.createToken({ name: 'platform', role: 'PLACER' });
  await hold(api.as(platform.secret), 'being-built');

  await api.revokeToken(token.id);
  await api.revokeToken(platform.token.id);
  expect((await ledgerOf(api)).map((entry) => entry.workload)).toEqual(['being-built']);
});
