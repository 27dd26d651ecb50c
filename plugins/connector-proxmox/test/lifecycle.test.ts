import { expect, test } from 'vitest';
import { platformAcl } from '../src/test-server/index.js';
import { byId, disksOn, guest, setUpGuests, skipSeconds } from './support.js';

const template = (vmid, storage) => guest(vmid, { template: true, disks: disksOn(storage) });

async function setUpPlatform(guests, serverOptions = {}) {
  const world = await setUpGuests(guests, {}, { acl: platformAcl(), ...serverOptions });
  const { url, token, cluster } = world.server;
  cluster.storages.push({
    id: 'san',
    type: 'lvm',
    content: ['images'],
    shared: true,
    totalGiB: 99,
  });

  /** Gives the reply's data, its task's exit status, or the refusal. */
  async function call(line, values = {}) {
    const [method, path] = line.split(' ');
    const reply = await fetch(`${url}/api2/json${path}`, {
      method,
      headers: { authorization: `PVEAPIToken=${token}` },
      ...(method.startsWith('P') && { body: new URLSearchParams(values) }),
    });
    const { data } = await reply.json();
    if (!reply.ok) return `${reply.status} ${reply.statusText}`;
    if (!String(data).startsWith('UPID')) return data;
    return (await call(`GET /nodes/${data.split(':')[1]}/tasks/${data}/status`)).exitstatus;
  }
  const shown = async (id) => byId((await world.read()).workloads, id);
  return { ...world, call, shown };
}

test('a VM is created, started, stopped and deleted, and its id is given out again', async () => {
  const { call, shown } = await setUpPlatform([guest(100), guest(102)]);
  const vm = { vmid: await call('GET /cluster/nextid'), name: 'web', cores: 2, memory: 1024 };
  expect(await call('POST /nodes/b/qemu', { ...vm, scsi0: 'lvm:20' })).toBe('OK');
  expect(await call('POST /nodes/c/qemu', vm)).toMatch(/^500 .*101 already exists/);
  expect(await call('GET /cluster/nextid')).toBe('103');
  expect(await call('GET /cluster/nextid?vmid=101')).toMatch(/^400/);
  expect(await shown('101')).toMatchObject({ nodeId: 'b', state: 'stopped', memoryMiB: 1024 });

  expect(await call('POST /nodes/b/qemu/101/status/start')).toBe('OK');
  expect(await call('POST /nodes/b/qemu/101/status/start')).toMatch(/already running/);
  expect((await shown('101')).state).toBe('running');
  expect(await call('DELETE /nodes/b/qemu/101')).toMatch(/^500 .*is running/);
  expect(await call('POST /nodes/b/qemu/101/status/stop')).toBe('OK');
  expect(await call('DELETE /nodes/b/qemu/101')).toBe('OK');
  expect([await shown('101'), await call('GET /cluster/nextid')]).toEqual([undefined, '101']);
});

test('an auditor can change nothing', async () => {
  const { call } = await setUpPlatform([guest(100)], {
    acl: { '/': { privileges: ['Sys.Audit', 'VM.Audit', 'Datastore.Audit'] } },
  });
  const replies = await Promise.all([
    call('POST /nodes/a/qemu', { vmid: 101 }),
    call('POST /nodes/a/qemu/100/clone', { newid: 101 }),
    call('PUT /nodes/a/qemu/100/config', { cores: 1 }),
    call('PUT /nodes/a/qemu/100/resize', { disk: 'scsi0', size: '9G' }),
    call('POST /nodes/a/qemu/100/status/stop'),
    call('DELETE /nodes/a/qemu/100'),
  ]);
  expect(new Set(replies.map((reply) => parseInt(reply)))).toEqual(new Set([403]));
});

test.each([
  ['ceph', { storage: 'ceph' }, "'storage' not allowed for linked clones"],
  ['ceph', { format: 'raw' }, "'format' not allowed for linked clones"],
  ['ceph', { full: 1, target: 'b', storage: 'lvm' }, 'non-shared storage'],
  ['ceph', { full: 1, storage: 'isos' }, 'does not support vm images'],
  ['ceph', { newid: 900 }, 'config file already exists'],
  ['lvm', { target: 'b' }, 'VM uses local storage'],
  ['lvm', { full: 1, target: 'b', storage: 'ceph' }, 'VM uses local storage'],
  ['san', {}, 'Linked clone feature is not supported'],
])('a clone from %s with %j is refused: %s', async (storage, values, reason) => {
  const { server, call } = await setUpPlatform([template(900, storage)]);
  expect(await call('POST /nodes/a/qemu/900/clone', { newid: 100, ...values })).toContain(reason);
  expect(server.cluster.guests).toHaveLength(1);
});

test('a linked clone takes no room and keeps its template, unlike a full one', async () => {
  const { call, read, shown } = await setUpPlatform([template(900, 'ceph')]);
  const usedGiB = async (id) => byId((await read()).storages, id).usedGiB;
  await call('POST /nodes/a/qemu/900/clone', { newid: 100, target: 'b' });
  await call('POST /nodes/a/qemu/900/clone', { newid: 101, full: 1, storage: 'san' });
  expect([await usedGiB('ceph'), await usedGiB('san')]).toEqual([8, 8]);
  expect([(await shown('100')).nodeId, (await shown('101')).nodeId]).toEqual(['b', 'a']);
  expect(await call('DELETE /nodes/a/qemu/900')).toMatch(/in use by linked clones/);
  await call('DELETE /nodes/b/qemu/100');
  expect(await call('DELETE /nodes/a/qemu/900')).toBe('OK');
});

test('a clone that is being made is locked, and its disks are known once it is done', async () => {
  const { call, shown, survey } = await setUpPlatform([template(900, 'ceph')], {
    creationMs: 9000,
  });
  await call('POST /nodes/a/qemu/900/clone', { newid: 100, target: 'b' });
  await survey();
  expect(await shown('100')).toMatchObject({ state: 'pending', lock: 'clone', disks: [] });
  expect(await call('PUT /nodes/a/qemu/100/config', { cores: 1 })).toMatch(/locked \(clone\)/);
  skipSeconds(10);
  await survey();
  expect(await shown('100')).toMatchObject({ nodeId: 'b', disks: disksOn('ceph') });
});

test('a running VM takes a new size at its next start, unless it can hot-plug', async () => {
  const hot = guest(101, { config: { hotplug: 'disk,memory' } });
  const { call, shown } = await setUpPlatform([guest(100), hot]);
  for (const id of [100, 101])
    await call(`PUT /nodes/a/qemu/${id}/config`, { cores: 6, memory: 9216 });
  expect(await shown('100')).toMatchObject({ cpuCores: 4, memoryMiB: 8192 });
  expect(await shown('101')).toMatchObject({ cpuCores: 4, memoryMiB: 9216 });
  await call('POST /nodes/a/qemu/100/status/reboot');
  expect(await shown('100')).toMatchObject({ state: 'running', cpuCores: 6, memoryMiB: 9216 });
});

test('a disk only grows, and the next survey sees it though the row does not', async () => {
  const { call, shown, survey } = await setUpPlatform([
    guest(100, { disks: disksOn('ceph', 'lvm') }),
  ]);
  const resize = (size) => call('PUT /nodes/a/qemu/100/resize', { disk: 'scsi1', size });
  await survey();
  expect([await resize('4G'), await resize('+2G')]).toEqual([
    'shrinking disks is not supported',
    'OK',
  ]);
  await survey();
  expect((await shown('100')).disks.map((disk) => disk.sizeGiB)).toEqual([8, 10]);
});
