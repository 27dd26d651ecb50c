import { describe, expect, test } from 'vitest';
import { byId, guest, named, setUp, smallCluster, takePaths } from './support.js';

async function readGuest(fields, options = {}) {
  const { read } = await setUp({ cluster: smallCluster([guest(100, fields)]), ...options });
  return (await read()).workloads[0];
}

describe('a poll', () => {
  test.each([8, 9])('reads the demo cluster from Proxmox VE %i', async (version) => {
    const { nodes, workloads, templates, warnings } = await (await setUp({ version })).read();
    expect(nodes.map((node) => node.status).join()).toBe('ready,ready,ready,ready,cordoned');
    expect(byId(nodes, 'pve5').statusReason).toBe('in maintenance');
    expect(workloads).toHaveLength(40);
    expect(named(templates, 'debian-13').nodeIds).toHaveLength(5);
    expect(warnings).toEqual([]);
  });

  test('gives the same snapshot whatever the order of rows and the spelling of numbers', async () => {
    const [plain, spelt] = [await setUp(), await setUp({ numbersAsStrings: true })];
    expect(await spelt.read()).toEqual(await plain.read());
  });

  test('makes three calls and a probe per node, however many guests there are', async () => {
    const guests = Array.from({ length: 2000 }, (_, i) => guest(100 + i));
    const { server, read } = await setUp({ cluster: smallCluster(guests) });
    await read();
    takePaths(server);
    expect((await read()).workloads).toHaveLength(2000);
    expect(takePaths(server)).toHaveLength(3 + 3);
  });

  test('reads a standalone host', async () => {
    const { nodes, storages } = smallCluster();
    const { read } = await setUp({ cluster: { nodes: [nodes[0]], storages, guests: [] } });
    expect((await read()).nodes).toMatchObject([{ id: 'a', status: 'ready' }]);
  });

  test('takes a missing or senseless figure as unknown, and skips what it does not know', async () => {
    const resources = [
      { type: 'node', node: 'a', status: 'online', maxcpu: 8, maxmem: 2 ** 30, mem: -1, novel: 1 },
      { type: 'qemu', vmid: 100, node: 'a', name: 2024, status: 'running', maxcpu: 2, cpu: '' },
      { type: 'novelty', id: 'novelty/1' },
    ];
    const { nodes, workloads } = await (await setUp({ resources })).read();
    const unknownUse = { usedCpuCores: null, usedMemoryMiB: null };
    expect(nodes).toMatchObject([{ cpuCores: 8, memoryMiB: 1024, ...unknownUse }]);
    expect(workloads).toMatchObject([{ name: '2024', memoryMiB: null, ...unknownUse }]);
  });
});

describe('guests', () => {
  test("a guest's CPU is a share of its own cores, and a node's of the node's", async () => {
    const cluster = smallCluster([guest(100, { usedCpuCores: 1, usedMemoryMiB: 4096 })]);
    Object.assign(cluster.nodes[0], { hostCpuCores: 1, hostMemoryMiB: 1024, cpuModel: 'EPYC' });
    const { nodes, workloads } = await (await setUp({ cluster })).read();
    expect(workloads).toMatchObject([
      { id: '100', name: 'guest-100', kind: 'vm', cpuCores: 4, usedCpuCores: 1, disks: [] },
    ]);
    expect(nodes[0]).toMatchObject({ cpuCores: 16, usedCpuCores: 2, usedMemoryMiB: 5120 });
    expect(nodes[0].labels).toEqual({ node: 'a', 'cpu-model': 'EPYC' });
  });

  test.each([
    { version: 9, type: 'qemu', kind: 'vm', usedMemoryMiB: 8300 },
    { version: 8, type: 'qemu', kind: 'vm', usedMemoryMiB: 1000 },
    { version: 9, type: 'lxc', kind: 'container', usedMemoryMiB: 1000 },
  ])('a $kind on $version uses $usedMemoryMiB MiB', async ({ version, type, ...expected }) => {
    const fields = { type, usedMemoryMiB: 8300, balloonMemoryMiB: 1000 };
    expect(await readGuest(fields, { version })).toMatchObject(expected);
  });

  test.each([
    ['paused', { state: 'running', usedMemoryMiB: 8192 }],
    ['io-error', { state: 'running', usedMemoryMiB: 8192 }],
    ['stopped', { state: 'stopped', memoryMiB: 8192, usedMemoryMiB: 0 }],
    ['unknown', { state: 'pending', cpuCores: null, memoryMiB: null }],
  ])('maps the status %s', async (status, expected) => {
    expect(await readGuest({ status })).toMatchObject(expected);
  });

  test('tags and the pool become labels', async () => {
    const { labels } = await readGuest({ tags: ['a+b', 'c,d e', 'x'.repeat(300)], pool: 'shop' });
    const tags = { 'tag/a+b': 'true', 'tag/c': 'true', 'tag/d': 'true', 'tag/e': 'true' };
    expect(labels).toEqual({ ...tags, pool: 'shop' });
  });

  test('a guest left on a removed node does not fail the read', async () => {
    const { read } = await setUp({ cluster: smallCluster([guest(100, { node: 'gone' })]) });
    const { nodes, workloads } = await read();
    expect(byId(nodes, 'gone').status).toBe('offline');
    expect(workloads).toMatchObject([{ nodeId: 'gone', state: 'pending' }]);
  });
});

describe('storages', () => {
  const entries = ({ storages }, id) => storages.filter((storage) => storage.id === id);

  test('a shared one is listed once, and a local one per node', async () => {
    const disks = ['ceph', 'lvm'].map((storage) => ({ storage, sizeGiB: 30 }));
    const reading = await (await setUp({ cluster: smallCluster([guest(100, { disks })]) })).read();
    expect(entries(reading, 'ceph')).toMatchObject([
      { shared: true, nodeIds: ['a', 'b', 'c'], totalGiB: 1000, usedGiB: 30, accepts: ['vm'] },
    ]);
    expect(entries(reading, 'lvm')).toMatchObject([
      { shared: false, nodeIds: ['a'], usedGiB: 30, accepts: ['container', 'vm'] },
      { nodeIds: ['b'], usedGiB: 0 },
      { nodeIds: ['c'], usedGiB: 0 },
    ]);
    expect(entries(reading, 'isos')[0].accepts).toEqual([]);
  });

  test('an unavailable one has no figures, and reaches no node if it is shared', async () => {
    const cluster = smallCluster();
    for (const storage of cluster.storages) storage.unavailableOn = ['a'];
    const { read } = await setUp({ cluster });
    const unknown = { totalGiB: null, usedGiB: null };
    expect(entries(await read(), 'lvm')[0]).toMatchObject({ nodeIds: ['a'], ...unknown });
    expect(entries(await read(), 'ceph')).toMatchObject([{ nodeIds: ['b', 'c'], totalGiB: 1000 }]);
    cluster.storages[0].unavailableOn = ['a', 'b', 'c'];
    expect(entries(await read(), 'ceph')).toMatchObject([{ nodeIds: [], ...unknown }]);
  });

  test("a dead node's figures for a shared one are ignored", async () => {
    const nfs = { type: 'storage', storage: 'nfs', plugintype: 'nfs', status: 'available' };
    const resources = [
      { type: 'node', node: 'a', status: 'offline' },
      { type: 'node', node: 'b', status: 'online', maxcpu: 8, maxmem: 2 ** 30 },
      { ...nfs, node: 'a', disk: 9 * 2 ** 30, maxdisk: 10 * 2 ** 30 },
      { ...nfs, node: 'b', disk: 2 * 2 ** 30, maxdisk: 20 * 2 ** 30 },
    ];
    const { storages } = await (await setUp({ resources })).read();
    expect(storages).toMatchObject([{ shared: true, nodeIds: ['b'], usedGiB: 2, totalGiB: 20 }]);
  });
});
