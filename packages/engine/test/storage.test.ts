import { describe, expect, it } from 'vitest';
import { disks, guest, local, node, nodeWithFree, shared, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';

const nodes = [node('a'), nodeWithFree('b', 32)];
const onOneNode = (...storages) => cluster({ nodes: [node('a')], storages });
const storagesFor = async (c, fields) =>
  (await c.place(vm('new', fields))).placements[0]?.disks.map(({ storageId }) => storageId);

describe('a disk', () => {
  it('may fill a storage to the brim', async () => {
    const c = onOneNode(local('lvm', 'a', 100, { usedGiB: 60 }));
    expect(await c.verdict(vm('at', disks(40)))).toBe('DECIDED');
    expect(await c.verdict(vm('past', disks(40.001)))).toBe('INSUFFICIENT_STORAGE');
  });

  it('goes to the storage with the largest free fraction that has room', async () => {
    const c = onOneNode(local('big', 'a', 1000, { usedGiB: 500 }), local('small', 'a', 50));
    expect(await storagesFor(c, disks(50))).toEqual(['small']);
    expect(await storagesFor(c, disks(51))).toEqual(['big']);
  });

  it('goes to the storage that it names, or nowhere', async () => {
    const c = onOneNode(local('hdd', 'a', 1000), local('ssd', 'a', 100, { usedGiB: 90 }));
    const on = (storage, sizeGiB) => ({ disks: [{ storage, sizeGiB }] });
    expect(await storagesFor(c, on('ssd', 10))).toEqual(['ssd']);
    expect(await c.verdict(vm('new', on('ssd', 11)))).toBe('INSUFFICIENT_STORAGE');
    expect(await c.verdict(vm('new', on('nvme', 1)))).toBe('STORAGE_UNREACHABLE');
  });

  it.each([
    ['its size is unknown', { totalGiB: null }],
    ['its use is unknown', { usedGiB: null }],
    ['it takes containers only', { accepts: ['container'] }],
  ])('cannot use a storage when %s', async (_, fields) => {
    const c = onOneNode(local('lvm', 'a', 100, fields));
    expect(await c.verdict(vm('new', disks(1)))).toBe('STORAGE_UNREACHABLE');
  });

  it('of a container goes to a storage that takes containers', async () => {
    const c = onOneNode(
      local('images', 'a', 100, { accepts: ['vm'] }),
      local('rootfs', 'a', 100, { accepts: ['container'] }),
    );
    expect(await storagesFor(c, { kind: 'container', ...disks(1) })).toEqual(['rootfs']);
  });

  it('is not checked on a cluster that lists no storages, unless it names one', async () => {
    expect(await storagesFor(onOneNode(), disks(1e6))).toEqual([null]);
    const named = vm('new', { disks: [{ sizeGiB: 1, storage: 'ceph' }] });
    expect(await onOneNode().verdict(named)).toBe('STORAGE_UNREACHABLE');
  });

  it('of a stopped workload still takes room', async () => {
    const stopped = guest('1', 'a', { state: 'stopped', disks: [{ sizeGiB: 70, storage: 'lvm' }] });
    const c = cluster({ nodes, storages: [local('lvm', 'a', 100)], workloads: [stopped] });
    expect(await c.nodeFor(vm('at', disks(30)))).toBe('a');
    expect(await c.nodeFor(vm('past', disks(31)))).toBeNull();
  });
});

describe('several disks', () => {
  it('count together against one storage', async () => {
    const c = onOneNode(local('lvm', 'a', 100));
    expect(await storagesFor(c, disks(40, 60))).toEqual(['lvm', 'lvm']);
    expect(await c.verdict(vm('past', disks(41, 60)))).toBe('INSUFFICIENT_STORAGE');
  });

  it('are rearranged when the first choice leaves one out, and keep their order', async () => {
    const c = onOneNode(local('x', 'a', 100), local('y', 'a', 60));
    expect(await storagesFor(c, disks(50, 60, 50))).toEqual(['x', 'y', 'x']);
  });

  it('leave a named storage to the disk that names it', async () => {
    const c = onOneNode(local('x', 'a', 100), local('y', 'a', 100, { usedGiB: 10 }));
    const fields = { disks: [{ sizeGiB: 90 }, { sizeGiB: 20, storage: 'x' }] };
    expect(await storagesFor(c, fields)).toEqual(['y', 'x']);
  });
});

describe('a reservation’s disks', () => {
  it('take shared room from every node', async () => {
    const c = cluster({ nodes, storages: [shared('ceph', 100)] });
    await c.reserve(vm('held', disks(60)));
    expect((await c.place(vm('new', disks(41)))).rejections).toMatchObject([
      { code: 'INSUFFICIENT_STORAGE', count: 2 },
    ]);
  });

  it('take local room from their own node alone, though the ids repeat', async () => {
    const c = cluster({ nodes, storages: [local('lvm', 'a', 100), local('lvm', 'b', 100)] });
    await c.reserve(vm('held', disks(60)));
    expect(await c.nodeFor(vm('new', disks(100)))).toBe('b');
  });

  it('keep their shared room when their node leaves the cluster', async () => {
    const c = cluster({ nodes, storages: [shared('ceph', 100)] });
    await c.reserve(vm('held', disks(60)));
    c.observe({ nodes: [node('b')] });
    expect(await c.verdict(vm('new', disks(41)))).toBe('INSUFFICIENT_STORAGE');
  });
});
