import { expect, test } from 'vitest';
import { guest, setUp, skipSeconds, smallCluster, takePaths } from './support.js';

function template(vmid, storages, fields = {}) {
  const disks = storages.map((storage) => ({ storage, sizeGiB: 8 }));
  return guest(vmid, { template: true, disks, ...fields });
}

const setUpWith = (...guests) => setUp({ cluster: smallCluster(guests) });
const reachOf = ({ templates }) => templates[0].nodeIds.join('');

test('templates count for nothing', async () => {
  const { read } = await setUpWith(template(900, ['ceph'], { memoryMiB: 65536 }));
  const { nodes, workloads, templates } = await read();
  expect(workloads).toEqual([]);
  expect(nodes[0]).toMatchObject({ memoryMiB: 32768, usedMemoryMiB: 0 });
  expect(templates).toMatchObject([{ id: '900', name: 'guest-900', sourceNodeId: 'a' }]);
});

test.each([
  ['qemu', ['ceph'], 'abc'],
  ['qemu', ['ceph', 'lvm'], 'a'],
  ['lxc', ['ceph'], 'abc'],
  ['lxc', ['ceph', 'lvm'], 'a'],
])('a %s template on %j reaches %s', async (type, storages, reach) => {
  const { read } = await setUpWith(template(900, storages, { type }));
  expect(reachOf(await read())).toBe(reach);
});

test.each([
  [{ virtio1: 'size=8G,file=ceph:base-900-disk-1' }, 'abc'],
  [{ unused0: 'lvm:vm-900-disk-1' }, 'abc'],
  [{ efidisk0: 'lvm:base-900-disk-1,efitype=4m' }, 'a'],
  [{ ide2: 'isos:iso/debian.iso,media=cdrom' }, 'a'],
  [{ sata0: '/dev/disk/by-path/pci-0000:00:1f.2' }, 'a'],
])('a shared template that also has %j reaches %s', async (more, reach) => {
  const { server, read } = await setUpWith(template(900, ['ceph']));
  const body = JSON.stringify({ data: { scsi0: 'ceph:base-900-disk-0', ...more } });
  server.faults.push({ path: /config$/, status: 200, body });
  expect(reachOf(await read())).toBe(reach);
});

test('a template reaches only the nodes that have its storage', async () => {
  const { server, read } = await setUpWith(template(900, ['ceph']));
  server.cluster.storages[0].nodes = ['a', 'c'];
  expect(reachOf(await read())).toBe('ac');
});

test.each([{ status: 403 }, { status: 501 }, { connection: 'hang' }])(
  'after %j for its configuration, a template reaches its own node until the next try',
  async (fault) => {
    const { server, read } = await setUpWith(template(900, ['ceph']));
    server.faults.push({ path: /config$/, times: 1, ...fault });
    expect(reachOf(await read())).toBe('a');
    skipSeconds(61);
    expect(reachOf(await read())).toBe('abc');
  },
);

test('a template on a dead node reaches none, and stays a template once its sample is gone', async () => {
  const { server, read } = await setUpWith(template(900, ['ceph']));
  await read();
  Object.assign(server.cluster.nodes[0], { status: 'offline', sampleExpired: true });
  expect(await read()).toMatchObject({ templates: [{ id: '900', nodeIds: [] }], workloads: [] });
});

test('configurations are all read at first, then refreshed a few at a time', async () => {
  const templates = Array.from({ length: 6 }, (_, i) => template(900 + i, ['ceph']));
  const { server, read } = await setUpWith(...templates);
  const configCalls = () => read().then(() => takePaths(server, '/config').length);
  expect([await configCalls(), await configCalls()]).toEqual([6, 0]);

  templates[0].disks[0].storage = 'lvm';
  skipSeconds(601);
  expect([await configCalls(), await configCalls(), await configCalls()]).toEqual([4, 2, 0]);
  expect(reachOf(await read())).toBe('a');
});

test('a reused id is read afresh', async () => {
  const { server, read } = await setUpWith(template(900, ['ceph']));
  await read();
  server.cluster.guests[0] = template(900, ['lvm'], { name: 'another' });
  expect(reachOf(await read())).toBe('a');
});

test('a template reaches only nodes of its own architecture', async () => {
  const disks = [{ storage: 'ceph', sizeGiB: 8 }];
  const cluster = smallCluster([guest(900, { template: true, disks })]);
  cluster.nodes[1].arch = 'aarch64';
  const { templates } = await (await setUp({ cluster })).read();
  expect(templates[0].nodeIds).toEqual(['a', 'c']);
});
