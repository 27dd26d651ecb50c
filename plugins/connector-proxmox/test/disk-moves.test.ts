import { describe, expect, test } from 'vitest';
import { byId, connect, disksOn, guest, serve, smallCluster } from './support.js';

const CONTAINER = { type: 'lxc', status: 'stopped' };
const ROOTFS = { kind: 'container', diskId: 'rootfs' };
const MOVE = { method: 'POST', path: /\/move_\w+$/ };

async function setUp(fields = {}, options = {}) {
  const vm = guest(100, { disks: disksOn('ceph'), ...fields });
  const cluster = smallCluster([vm]);
  cluster.storages.push({
    id: 'nfs',
    type: 'nfs',
    content: ['images', 'rootdir'],
    shared: true,
    totalGiB: 100,
  });
  cluster.storages[0].content.push('rootdir');
  const server = await serve({ cluster, migrationMs: 0 });
  const connection = await connect({ urls: [server.url], token: server.token, ...options });
  const useOf = async () => {
    const { storages } = await connection.read();
    return ['ceph', 'nfs'].map((id) => byId(storages, id).usedGiB);
  };
  const post = async (call, values) => {
    const reply = await fetch(`${server.url}/api2/json/nodes/a/${vm.type ?? 'qemu'}/100/${call}`, {
      method: 'POST',
      headers: { authorization: `PVEAPIToken=${server.token}` },
      body: new URLSearchParams(values),
    });
    return `${reply.status} ${await reply.text()}`;
  };
  return { server, vm, useOf, post, ...connection, ...connection.disk };
}

describe('a disk move', () => {
  test.each([
    [{}, {}],
    [{ config: { hostpci0: '0000:01:00' }, ha: true }, {}],
    [CONTAINER, ROOTFS],
  ])('of a guest with %j frees the source only at its end', async (fields, order) => {
    const { vm, obstacle, start, progress, useOf } = await setUp({
      ...fields,
      migrationMs: Infinity,
    });
    expect(await obstacle(order)).toBeUndefined();
    const request = await start(order);
    expect([await progress(request, order), await useOf()]).toEqual([{ state: 'running' }, [8, 8]]);
    expect(await obstacle(order)).toMatch(/running qmmove task|locked \(disk\)/);
    vm.migrationMs = 0;
    expect([await progress(request, order), await useOf()]).toEqual([
      { state: 'succeeded' },
      [0, 8],
    ]);
  });

  test('is found after a lost reply, is absent after a lost request, and is never sent twice', async () => {
    const { server, start, progress } = await setUp();
    server.faults.push(
      { ...MOVE, connection: 'drop', times: 1 },
      { ...MOVE, connection: 'lose-reply', times: 1 },
    );
    await expect(start()).rejects.toThrow('move_disk');
    expect(await progress({})).toEqual({ state: 'absent' });
    await expect(start()).rejects.toThrow('move_disk');
    expect(await progress({})).toEqual({ state: 'succeeded' });
    await expect(start()).rejects.toThrow('on nfs already');
    expect(server.diskMoves).toEqual([
      { vmid: 100, disk: 'scsi0', from: 'ceph', to: 'nfs', done: true },
    ]);
  });

  test("does not take the task of its guest's last disk for its own", async () => {
    const { start, progress } = await setUp({ disks: disksOn('ceph', 'ceph') });
    await start();
    expect(await progress({}, { diskId: 'scsi1' })).toEqual({ state: 'absent' });
  });

  test('that is held up until the configuration has changed is refused', async () => {
    const { server, vm, start, post } = await setUp();
    server.faults.push({ ...MOVE, connection: 'drop', times: 1 });
    await start().catch(() => {});
    const late = server.requests.at(-1).body;
    vm.disks[0].sizeGiB = 9;
    expect(await post('move_disk', late)).toContain('detected modified configuration');
  });

  test.each([
    ['keep-original', {}, {}, /on nfs now, .* ceph:vm-100-disk-0, .*pvesm free/, true, [8, 8]],
    ['keep-original', CONTAINER, ROOTFS, /did not delete .* remove unused0/, true, [8, 8]],
    ['abort', {}, {}, /No space left on device; scsi0 is on ceph$/, false, [8, 0]],
    [
      'abort-dirty',
      {},
      {},
      /nfs:100\/vm-100-disk-0.qcow2, which may be the unfinished copy/,
      true,
      [8, 8],
    ],
  ])(
    'says what %s leaves, for %j',
    async (diskMoveFault, fields, order, reason, uncertain, use) => {
      const { start, progress, useOf } = await setUp({ ...fields, diskMoveFault });
      expect(await progress(await start(order), order)).toEqual({
        state: 'failed',
        reason: expect.stringMatching(reason),
        uncertain,
        leftOriginal: diskMoveFault === 'keep-original' || undefined,
      });
      expect(await useOf()).toEqual(use);
    },
  );

  test('finds an original that stays under a name of any form', async () => {
    const config = { scsi1: 'ceph:vm-100-data,size=8G' };
    const { start, progress } = await setUp({ config, diskMoveFault: 'keep-original' });
    const order = { diskId: 'scsi1', volumeId: 'ceph:vm-100-data' };
    expect(await progress(await start(order), order)).toMatchObject({ leftOriginal: true });
  });

  test('says so when it cannot see whether the original is gone', async () => {
    const { server, start, progress } = await setUp();
    server.faults.push({ path: /content$/, status: 500 });
    expect((await progress(await start())).note).toContain('check that the original is gone');
  });

  test.each([
    ['the guest is on b now', ({ vm }) => (vm.node = 'b')],
    ['locked (backup)', ({ vm }) => (vm.lock = 'backup')],
    ['has snapshots', ({ vm }) => (vm.config = { parent: 'before' })],
    ['has been resized', ({ vm }) => (vm.disks[0].sizeGiB = 9)],
    ['has been replaced', ({ vm }) => (vm.disks[0].number = 3)],
    ['no active storage nfs', ({ server }) => (server.cluster.storages[3].diedOn = ['a'])],
    ['nfs takes no disks', ({ server }) => (server.cluster.storages[3].content = ['rootdir'])],
    ['no quorum', ({ server }) => (server.cluster.quorate = false)],
    [
      'lacks Datastore.AllocateSpace on /storage/nfs',
      ({ server }) => (server.acl['/storage/nfs'] = { privileges: ['Datastore.Audit'] }),
    ],
  ])('has an obstacle: %s', async (text, spoil) => {
    const world = await setUp();
    spoil(world);
    expect(await world.obstacle()).toContain(text);
  });
});

test('a survey says which disks cannot move, and that a device holds only the guest', async () => {
  const config = {
    hostpci0: '0000:01:00',
    scsi1: 'ceph:vm-200-disk-0,size=8G',
    efidisk0: 'ceph:vm-100-disk-5,size=4M',
    tpmstate0: 'ceph:vm-100-disk-6,size=4M',
    unused0: 'ceph:vm-100-disk-7',
  };
  const { survey, read } = await setUp({ config });
  await survey();
  const [{ disks, disksMayMove }] = (await read()).workloads;
  expect(disksMayMove).toBe(true);
  expect(Object.fromEntries(disks.map(({ id, lock }) => [id, lock]))).toEqual({
    scsi0: undefined,
    scsi1: expect.stringContaining('another guest'),
    efidisk0: undefined,
    tpmstate0: expect.stringContaining('stopped'),
    unused0: expect.stringContaining('detached'),
  });
});

test.each([
  ["500 .*can't move a cdrom", {}, { disk: 'ide2' }],
  ["500 .*disk 'scsi5' does not exist", {}, { disk: 'scsi5' }],
  ['500 .*same storage with same format', {}, { disk: 'scsi0', storage: 'ceph' }],
  ['400 .*does not support vm images', {}, { disk: 'scsi0', storage: 'isos' }],
  ['500 .*snapshots and delete', { otherSnapshot: 'old' }, { disk: 'scsi0', delete: '1' }],
  ['500 .*VM is locked', { lock: 'backup' }, { disk: 'scsi0' }],
  ['500 .*running container', { type: 'lxc' }, { volume: 'rootfs' }],
  ['500 .*only configured volumes', CONTAINER, { volume: 'unused0' }],
])('the test server answers %s', async (reply, fields, values) => {
  const { server, post } = await setUp(fields);
  expect(
    await post(values.volume ? 'move_volume' : 'move_disk', { storage: 'nfs', ...values }),
  ).toMatch(new RegExp(reply));
  expect(server.diskMoves).toEqual([]);
});

test('without delete, the test server keeps the original as an unused disk', async () => {
  const { vm, post, useOf } = await setUp();
  await post('move_disk', { disk: 'scsi0', storage: 'nfs' });
  expect([await useOf(), vm.config]).toEqual([[8, 8], { unused0: 'ceph:vm-100-disk-0' }]);
});

describe('a migration to a storage of another name', () => {
  const storageMap = [{ fromStorageId: 'lvm', toStorageId: 'other' }];

  async function unlike(fields, type) {
    const vm = guest(100, { disks: disksOn('lvm'), ...fields });
    const cluster = smallCluster([vm]);
    cluster.storages[1].nodes = ['a'];
    cluster.storages.push({
      id: 'other',
      type,
      content: ['images', 'rootdir'],
      totalGiB: 100,
      nodes: ['b'],
    });
    const server = await serve({ cluster, migrationMs: 0 });
    const connection = await connect({
      urls: [server.url],
      token: server.token,
      storageGroups: { local: ['lvm', 'other'] },
    });
    await connection.survey();
    const { workloads, storages } = await connection.read();
    expect(byId(storages, 'other').group).toBe('local');
    const kind = vm.type === 'lxc' ? 'container' : 'vm';
    const order = { storageMap, kind, copyLocalDisks: true, wasRunning: vm.status !== 'stopped' };
    const excluded = workloads[0].excluded.find(({ nodeIds }) => nodeIds.includes('b'))?.reason;
    return { vm, order, excluded, ...connection };
  }

  test.each([
    [{}, 'zfspool'],
    [CONTAINER, 'lvm'],
  ])('takes a guest with %j to %s', async (fields, type) => {
    const { vm, order, excluded, obstacle, start, progress } = await unlike(fields, type);
    expect([excluded, await obstacle(order)]).toEqual([undefined, undefined]);
    expect(await progress(await start(order), order)).toEqual({ state: 'succeeded' });
    expect(vm).toMatchObject({ node: 'b', disks: [{ storage: 'other' }] });
  });

  test.each([
    [{ ha: true }, 'HA would not send'],
    [{ status: 'stopped' }, 'cannot copy scsi0 from the type lvmthin to zfspool'],
    [{ config: { ide2: 'lvm:vm-100-cloudinit,media=cdrom' } }, 'cannot copy ide2 from the type'],
  ])('is neither planned nor started for a guest with %j', async (fields, reason) => {
    const { order, excluded, obstacle } = await unlike(fields, 'zfspool');
    expect([excluded, await obstacle(order)]).toEqual(
      Array(2).fill(expect.stringContaining(reason)),
    );
  });
});
