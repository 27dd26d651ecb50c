import { describe, expect, test } from 'vitest';
import {
  byId,
  connect,
  disksOn,
  guest,
  serve,
  setUpGuests,
  skipSeconds,
  smallCluster,
  takePaths,
} from './support.js';

const only = (type, settings = {}) => ({
  storages: [{ id: 'it', type, settings, content: ['images', 'rootdir'], totalGiB: 100 }],
});

describe('thin storage', () => {
  test.each([
    ['lvmthin', {}, true],
    ['rbd', {}, true],
    ['lvm', {}, false],
    ['zfspool', {}, false],
    ['zfspool', { sparse: 1 }, true],
    ['nfs', {}, true],
    ['dir', { preallocation: 'falloc' }, false],
    ['a-vendors-own', { sparse: 1 }, false],
  ])('%s with %j: %s', async (type, settings, thin) => {
    const { read } = await setUpGuests([], only(type, settings));
    expect((await read()).storages[0]).toMatchObject({ thin, labels: { type } });
  });

  test('settings are seldom read, and until they are nothing rests on them', async () => {
    const { server, read } = await setUpGuests([], only('nfs'));
    const poll = async () => [
      (await read()).storages[0].thin,
      takePaths(server, '/storage').length,
    ];
    server.faults.push({ path: '/storage', status: 500, times: 1 });
    expect([await poll(), await poll()]).toEqual([
      [false, 1],
      [false, 0],
    ]);
    skipSeconds(61);
    expect([await poll(), await poll()]).toEqual([
      [true, 1],
      [true, 0],
    ]);
  });
});

describe('allocation', () => {
  const disk = (storage, sizeGiB) => ({ storage, sizeGiB, writtenGiB: 1 });

  async function tracking(guests) {
    const server = await serve({ cluster: smallCluster(guests) });
    const { read } = await connect({ urls: [server.url], token: server.token, trackDisks: true });
    /** Of ceph, then of lvm on a and on b. */
    async function allocated() {
      const { storages } = await read();
      const lvmOn = (node) =>
        storages.find(({ id, nodeIds }) => id === 'lvm' && nodeIds[0] === node);
      return [byId(storages, 'ceph'), lvmOn('a'), lvmOn('b')].map((each) => each.allocatedGiB);
    }
    return { server, allocated };
  }

  test('sums guests and templates by pool, and is never below the use', async () => {
    const { server, allocated } = await tracking([
      guest(100, { disks: [disk('ceph', 300), disk('lvm', 500)] }),
      guest(101, { node: 'b', status: 'stopped', disks: [disk('ceph', 40), disk('lvm', 7)] }),
      guest(900, { template: true, disks: [disk('ceph', 8)] }),
    ]);
    expect(await allocated()).toEqual([348, 500, 7]);
    server.cluster.storages[1].otherUsedGiB = 50;
    expect(await allocated()).toEqual([348, 500, 51]);
  });

  test('is unknown wherever an unread guest, or a disk with no size, could be', async () => {
    const { server, allocated } = await tracking([guest(100, { config: { scsi0: 'ceph:x' } })]);
    server.faults.push({ path: /config$/, status: 500, times: 1 });
    expect(await allocated()).toEqual([undefined, undefined, 0]);
    skipSeconds(61);
    expect(await allocated()).toEqual([undefined, 0, 0]);
  });

  test('a later poll reads at most eight guests, and new ones first', async () => {
    const guests = Array.from({ length: 10 }, (_, at) =>
      guest(100 + at, { disks: [disk('ceph', 10)] }),
    );
    const { server, allocated } = await tracking(guests);
    const poll = async () => [(await allocated())[0], takePaths(server, '/config').length];
    expect([await poll(), await poll()]).toEqual([
      [100, 10],
      [100, 0],
    ]);
    skipSeconds(301);
    guests.push(guest(200, { disks: [disk('ceph', 5)] }));
    expect([await poll(), await poll()]).toEqual([
      [105, 8],
      [105, 3],
    ]);
  });

  test('is left out without trackDisks, even after a survey', async () => {
    const { read, survey } = await setUpGuests([guest(100, { disks: disksOn('ceph') })]);
    await survey();
    expect(byId((await read()).storages, 'ceph').allocatedGiB).toBeUndefined();
  });
});

describe('linked clones', () => {
  test.each([
    ['qemu', 'lvmthin', 'base-900-disk-0', true],
    ['qemu', 'lvmthin', 'vm-900-disk-0', false],
    ['qemu', 'lvm', 'base-900-disk-0', false],
    ['qemu', 'nfs', '900/base-900-disk-0.qcow2', true],
    ['qemu', 'dir', '900/base-900-disk-0.raw', true],
    ['lxc', 'dir', '900/base-900-disk-0.raw', false],
    ['lxc', 'zfspool', 'basevol-900-disk-0', true],
  ])('of a %s template on %s as %s: %s', async (type, storageType, name, allowed) => {
    const config = { [type === 'lxc' ? 'rootfs' : 'scsi0']: `it:${name},size=8G` };
    const { read } = await setUpGuests(
      [guest(900, { type, template: true, config })],
      only(storageType),
    );
    expect((await read()).templates[0].storageIds).toEqual(allowed ? ['it'] : undefined);
  });

  test('storages come in disk order, without firmware, images or detached disks', async () => {
    const config = {
      efidisk0: 'lvm:base-900-disk-2,size=4M',
      tpmstate0: 'lvm:vm-900-disk-3,size=4M',
      ide0: 'lvm:vm-900-cloudinit,media=cdrom',
      ide2: 'isos:iso/debian.iso,media=cdrom',
      scsi10: 'lvm:base-900-disk-1,size=8G',
      scsi2: 'ceph:base-900-disk-0,size=8G',
      unused0: 'lvm:vm-900-disk-4',
    };
    const { read } = await setUpGuests([guest(900, { template: true, config })]);
    expect((await read()).templates[0].storageIds).toEqual(['ceph', 'lvm']);
  });

  test.each([
    ['lvm', 'a linked clone on local storage (scsi0)'],
    ['ceph', undefined],
  ])('one on %s has the lock %s', async (storage, lock) => {
    const disks = [{ storage, sizeGiB: 8, base: 'base-900-disk-0' }];
    const { read, survey } = await setUpGuests([guest(100, { disks })]);
    await survey();
    expect((await read()).workloads[0].lock).toBe(lock);
  });
});
