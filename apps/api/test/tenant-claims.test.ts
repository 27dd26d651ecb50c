// How a workload comes to be a tenant's, and the ways in which it must not.
import { platformAcl } from '@berth/connector-proxmox/test-server';
import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { proxmoxApi } from '../../../packages/client/test/support/platform.js';
import { refusal, reservationOf } from './support/client.js';
import { expectIntactHistory, forget, ledgerOf, tokenFor } from './support/platform.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const nodes = ['a', 'b'].map((id) => node(id, { labels: { node: id } }));
const db = (nodeId = 'a', fields = {}) => workload('400', nodeId, { name: 'db', ...fields });
const codeOf = async (call) => (await refusal(call)).code;
const hold = async (client, name = 'db', nodeId = 'a', more = {}) =>
  reservationOf(await client.place('c', [vm(name, { nodeSelector: { node: nodeId } })], more)).id;
const mayResize = (client, existingId = '400', clusterId = 'c') =>
  client.preview(clusterId, [vm('x', { existingId })]).then(
    () => true,
    (error) => (error.code === 'NOT_FOUND' ? false : Promise.reject(error)),
  );

/** The tenant `o` makes the workloads, and `t` is after them. */
async function twoTenants() {
  const world = await newWorld();
  const api = await world.serve();
  const [o, t] = [
    api.as(await tokenFor(api, { tenant: 'o' })),
    api.as(await tokenFor(api, { tenant: 't' })),
  ];
  const show = async (...workloads) => {
    world.skip(1);
    await api.put('c', { nodes, workloads });
    world.skip(1);
  };
  const owners = async () => [
    ...((await mayResize(o)) ? ['o'] : []),
    ...((await mayResize(t)) ? ['t'] : []),
  ];
  const settle = async (client, shown = db()) => {
    await client.confirm(await hold(client, shown.name), '400');
    await show(shown);
    world.skip(300);
    await show(shown);
  };
  await show();
  return { world, api, o, t, show, owners, settle };
}

test.each([
  ['the backend names its tenant', 'a', db('a', { tenant: 'o' })],
  ['it is on the node that its tenant was given', 'b', db('b')],
])('confirming an id first does not take a workload when %s', async (_, nodeId, shown) => {
  const { api, o, t, show, owners } = await twoTenants();
  const [real, early] = [await hold(o, 'db', nodeId), await hold(t)];
  await t.confirm(early, '400');
  await show(shown);
  expect([await mayResize(t), await forget(t, '400')]).toEqual([false, false]);
  await o.confirm(real, '400');
  await show(shown);
  expect(await owners()).toEqual(['o']);
  expect(await t.reservation(early)).toMatchObject({
    status: 'EXPIRED',
    reason: "Its id is another workload's",
  });
  expect(await codeOf(t.confirm(early, '400'))).toBe('CONFLICT');
  await expectIntactHistory(api);
});

test.each([
  ['has confirmed too', true],
  ['lets its hold run out', false],
])(
  "a workload that could be either's is neither's when its tenant %s, until the platform says",
  async (_, confirms) => {
    const { world, api, o, t, show, owners } = await twoTenants();
    const [real, early, spare] = [
      await hold(o),
      await hold(t),
      await hold(t, 'db', 'a', { ttlSeconds: 1 }),
    ];
    await t.confirm(early, '400');
    await show(db());
    if (confirms) await o.confirm(real, '400');
    expect(await owners()).toEqual([]);

    world.skip(3600);
    await show(db());
    for (const id of [early, spare]) expect(await codeOf(t.confirm(id, '400'))).toBe('CONFLICT');
    expect((await t.reservation(early)).reason).toMatch('cannot tell');
    await api.confirm(real, '400');
    expect(await owners()).toEqual(['o']);
    await expectIntactHistory(api);
  },
);

test('a dispute ends when one side releases, or the platform confirms the other', async () => {
  const { api, o, t, show } = await twoTenants();
  const isUnverified = async (id) =>
    (await api.send(`{ reservation(id: "${id}") { unverified } }`)).unverified;
  const [first, second, rival] = [await hold(o), await hold(o), await hold(t)];
  await o.confirm(first, '400');
  await o.confirm(second, '401');
  await show(db(), db('a', { id: '401' }));
  await o.confirm(first, '400');
  expect([await isUnverified(first), await isUnverified(second)]).toEqual([true, true]);
  await api.confirm(first, '400');
  expect([await mayResize(o, '400'), await mayResize(o, '401')]).toEqual([true, false]);
  await t.release(rival);
  expect([await isUnverified(second), await mayResize(o, '401')]).toEqual([false, true]);
});

test("a hold on another node delays a stopped workload's claim, and cannot end it", async () => {
  const { world, o, t, show, owners } = await twoTenants();
  await hold(t, 'db', 'b');
  await o.confirm(await hold(o), '400');
  await show(db('a', { state: 'stopped' }));
  expect(await owners()).toEqual([]);
  world.skip(600);
  await show(db('a', { state: 'stopped' }));
  expect(await owners()).toEqual(['o']);
});

test("a workload that is nobody's stays so", async () => {
  const { world, api, t, show } = await twoTenants();
  const strangers = [
    ['named otherwise', 'x', 'a', { name: 'other' }],
    ['without a name', 'x', 'a', {}],
    ['on another node', 'x', 'b', { name: 'x' }],
    ['in the making', 'in the making', 'a', { state: 'stopped', memoryMiB: null }],
  ].map(([id, name, nodeId, fields]) => ({ id, name, shown: workload(id, nodeId, fields) }));
  const old = [
    workload('old', 'a', { name: 'old' }),
    workload('moved', 'b', { name: 'elsewhere' }),
  ];
  await show(...old);
  for (const { id, name } of strangers) await t.confirm(await hold(t, name), id);
  const later = {
    old: await hold(t, 'old'),
    moved: await hold(t, 'elsewhere'),
    large: await hold(t, 'big', 'a', { ttlSeconds: 1 }),
    'named otherwise': await hold(t, 'y'),
    'on another node': await hold(t, 'x'),
  };
  const all = [
    ...strangers.map(({ shown }) => shown),
    ...old.map((one) => ({ ...one, nodeId: 'a' })),
    workload('large', 'a', { name: 'big', memoryMiB: 8 * GiB }),
  ];
  await show(...all);
  for (const [workloadId, id] of Object.entries(later))
    expect([workloadId, await codeOf(t.confirm(id, workloadId))]).toEqual([workloadId, 'CONFLICT']);
  for (const seconds of [0, 3600]) {
    world.skip(seconds);
    await show(...all);
    for (const { id } of all) expect([id, await mayResize(t, id)]).toEqual([id, false]);
  }
  expect(await ledgerOf(api)).toEqual([]);
});

test("a hold is not taken for a stranger's workload of its name on another node", async () => {
  const { api, t, show } = await twoTenants();
  await hold(t);
  await show(db('b'));
  expect((await api.evacuate('c', ['b'])).migrations).toMatchObject([{ workloadId: '400' }]);
});

test("a deleted workload's id gives its tenant no hold on the next one", async () => {
  const { world, t, show, owners, settle } = await twoTenants();
  await settle(t);
  const resize = reservationOf(
    await t.place('c', [vm('db', { existingId: '400' })], { ttlSeconds: 1 }),
  );
  await t.confirm(await hold(t, 'again'), '400');
  await show();
  await show(db('a', { name: 'stranger' }));
  expect(await codeOf(t.confirm(resize.id, '400'))).toBe('CONFLICT');
  world.skip(300);
  await show(db('a', { name: 'stranger' }));
  expect(await owners()).toEqual([]);
});

test('an id passes to another tenant only when the backend shows a new workload under it', async () => {
  const { api, o, t, show, owners } = await twoTenants();
  // The platform knows it by another name than the backend does.
  const [ordered, guess] = [await hold(o, 'order-1'), await hold(t)];
  await api.confirm(ordered, '400');
  await show(db('a', { uid: 'first' }));
  expect(await codeOf(t.confirm(guess, '400'))).toBe('CONFLICT');

  const renamed = await hold(t, 'renamed');
  await show(db('a', { name: 'renamed', uid: 'first' }));
  expect(await codeOf(t.confirm(renamed, '400'))).toBe('CONFLICT');
  expect(await owners()).toEqual(['o']);

  const heir = await hold(t, 'heir');
  await show(db('a', { name: 'heir' }));
  await t.confirm(heir, '400');
  expect(await owners()).toEqual(['t']);
});

test("the backend's word goes over what Berth remembers", async () => {
  const { t, show, owners, settle } = await twoTenants();
  await settle(t);
  expect(await owners()).toEqual(['t']);
  await show(db('a', { tenant: 'o' }));
  expect([await owners(), await forget(t, '400'), await ledgerOf(t)]).toEqual([['o'], false, []]);
});

test('a workload that is deleted before any snapshot shows it frees its room, and only its own', async () => {
  const { api, o, t } = await twoTenants();
  for (const client of [o, t]) await client.confirm(await hold(client), '400');
  expect([await forget(t, '400', { name: 'other' }), await forget(t, '400')]).toEqual([
    false,
    true,
  ]);
  expect(await ledgerOf(api)).toMatchObject([{ tenant: 'o' }]);
});

test('on Proxmox, tenants get their VMs of one name, whether they confirm before or after a poll', async () => {
  const { proxmox, config } = await proxmoxBackend({
    ...clusterOf([host('pve1')]),
    acl: platformAcl(),
  });
  const api = await (await newWorld()).serve(config);
  const call = proxmoxApi(proxmox);
  const tenants = [];
  for (const [tenant, vmid] of Object.entries({ early: '100', late: '101' })) {
    const client = api.as(await tokenFor(api, { tenant }));
    tenants.push({ client, vmid, id: reservationOf(await client.place('demo', [vm('db')])).id });
  }
  const [early, late] = tenants;
  await early.client.confirm(early.id, early.vmid);
  for (const { vmid } of tenants)
    await call('POST', '/nodes/pve1/qemu', { vmid, name: 'db', cores: 2, memory: 4 * GiB });
  await eventually(() => mayResize(api, late.vmid, 'demo')).toBe(true);
  await late.client.confirm(late.id, late.vmid);

  for (const { client, vmid } of tenants)
    await eventually(() => mayResize(client, vmid, 'demo')).toBe(true);
  expect(await mayResize(early.client, late.vmid, 'demo')).toBe(false);
});
