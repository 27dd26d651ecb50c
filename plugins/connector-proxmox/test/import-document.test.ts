import { parseInventory } from '@berth/sdk';
import { describe, expect, test } from 'vitest';
import { proxmox } from '../src/index.js';
import { named, setUp } from './support.js';

const idle = { cpu: 0, mem: 0 };
const node = { type: 'node', node: 'a', status: 'online', maxcpu: 8, maxmem: 2 ** 34, ...idle };
const vm = { type: 'qemu', vmid: 100, node: 'a', status: 'running', maxcpu: 2, maxmem: 2 ** 30 };

test('a saved reply, bare or inside data, maps as a live one does', async () => {
  const { server, read } = await setUp();
  const headers = { authorization: `PVEAPIToken=${server.token}` };
  const saved = await (
    await fetch(`${server.url}/api2/json/cluster/resources`, { headers })
  ).json();
  const imported = parseInventory(proxmox.importDocument(saved).inventory);
  expect(parseInventory(proxmox.importDocument(saved.data).inventory)).toEqual(imported);

  const { nodes, workloads, storages } = await read();
  expect(imported).toMatchObject({ workloads, storages });
  expect(imported.nodes).toEqual(nodes.map((live) => ({ ...live, labels: { node: live.id } })));
  expect(named(imported.templates, 'debian-13').nodeIds).toEqual(['pve1']);
});

test.each([
  ['web\t1\n', 'web 1'],
  ['\n', '100'],
  ['caf\uFFFD\uD800', 'caf '],
  ['x'.repeat(300), 'x'.repeat(256)],
])('an odd name does not reject a file or a reading (%#)', async (name, shown) => {
  const resources = [node, { ...vm, name, pool: name, tags: 'a\0b' }];
  const imported = parseInventory(proxmox.importDocument(resources).inventory);
  expect(imported.workloads[0].name).toBe(shown);
  expect((await (await setUp({ resources })).read()).workloads[0].name).toBe(shown);
});

test.each([
  [[{ type: 'odd\0' }, { type: '' }], '2 of type "", "odd "'],
  [[{ type: 'novelty' }, { type: 'novelty' }, { type: 'pool' }], '2 of type "novelty"'],
])('rows of an unknown type are left out with a warning (%#)', async (rows, named) => {
  const resources = [node, ...rows];
  const live = await (await setUp({ resources })).read();
  const { inventory, warnings } = proxmox.importDocument(resources);
  expect(inventory).toMatchObject({ nodes: [{ id: 'a' }], workloads: [] });
  expect(warnings).toEqual([expect.stringContaining(`left out (${named})`)]);
  expect(live.warnings).toEqual(warnings);
});

test('a live row with a damaged type is left out with a warning', async () => {
  const { read } = await setUp({ resources: [node, { ...vm, type: 'qmeu' }] });
  expect((await read()).warnings).toEqual([expect.stringContaining('1 of type "qmeu"')]);
});

test('a node that lacks a figure is named in a warning', () => {
  expect(proxmox.importDocument([{ ...node, cpu: null }]).warnings).toEqual([
    'node a has no figure for cpu, so its load is unknown',
  ]);
});

test('a type may have capitals and spaces', () => {
  const { inventory } = proxmox.importDocument([node, { ...vm, type: ' QEMU ' }]);
  expect(inventory.workloads).toMatchObject([{ id: '100', kind: 'vm' }]);
});

const GIB = 2 ** 30;
const storage = (name, fields = {}) => ({
  type: 'storage',
  storage: name,
  node: 'a',
  status: 'available',
  content: 'images',
  shared: 0,
  disk: 40 * GIB,
  maxdisk: 100 * GIB,
  ...fields,
});

describe("a guest's disk, whose storage a file does not give", () => {
  const imported = (...storages) => {
    const { inventory, warnings } = proxmox.importDocument([
      node,
      { ...vm, maxdisk: 32 * GIB },
      ...storages,
    ]);
    return { ...parseInventory(inventory).workloads[0], warnings };
  };

  test.each([
    [[]],
    [[storage('backups', { shared: 1, content: 'backup,rootdir' })]],
    [[storage('empty', { disk: 0 })]],
  ])('is local where no shared storage could hold it (%#)', (others) => {
    expect(imported(...others, storage('lvm'))).toMatchObject({
      disks: [{ storage: 'lvm', sizeGiB: 32 }],
      warnings: [expect.stringContaining('have local disks')],
    });
  });

  test('is shared where one could, with a warning if a local storage is in use too', () => {
    const ceph = storage('ceph', { shared: 1 });
    expect(imported(ceph, storage('lvm', { disk: 0 }))).toMatchObject({ disks: [], warnings: [] });
    expect(imported(ceph, storage('lvm')).warnings).toEqual([
      expect.stringContaining('which guests have local disks'),
    ]);
  });

  test('locks the guest where no storage could', () => {
    expect(imported().lock).toContain('lists no storage for its disks');
  });
});

test('a file from 2017, whose nodes and storages have no status, is read', () => {
  const old = { status: undefined, content: undefined, shared: undefined };
  const { inventory, warnings } = proxmox.importDocument([
    { ...node, status: undefined, uptime: 10_040, cpu: 0.25, mem: 2 * GIB },
    { type: 'node', node: 'down', maxcpu: 8, maxmem: 16 * GIB },
    storage('local', old),
    vm,
  ]);
  expect(parseInventory(inventory)).toMatchObject({
    nodes: [
      { id: 'a', status: 'ready', usedCpuCores: 2 },
      { id: 'down', status: 'offline' },
    ],
    storages: [{ id: 'local', shared: false, totalGiB: 100, accepts: ['container', 'vm'] }],
    workloads: [{ state: 'running' }],
  });
  expect(warnings[0]).toContain('does not say what its storages may hold');
});

test('a file keeps guests to their architecture', () => {
  const arm = { ...node, node: 'arm', 'host-arch': 'aarch64' };
  const { workloads } = proxmox.importDocument([node, arm, { ...node, node: 'b' }, vm]).inventory;
  expect(workloads[0].excluded).toMatchObject([{ nodeIds: ['arm'] }]);
});

test('a file with HA guests warns that their rules are not in it', () => {
  const { inventory, warnings } = proxmox.importDocument([node, { ...vm, hastate: 'started' }]);
  expect(inventory.workloads[0].lock).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('not their rules')]);
});

test.each([
  [{ nodes: [{ id: 'a', cpuCores: 8, memoryMiB: 1024 }] }],
  [[{ id: 'a' }]],
  [{ data: { version: '9.2.11' } }],
  ['text'],
  [null],
])('leaves %j to others', (document) => {
  expect(proxmox.importDocument(document)).toBeUndefined();
});

test.each([
  ['has no node rows', []],
  ['has no node rows', [vm]],
  ['Sys.Audit on /nodes/a', [{ type: 'node', node: 'a', status: 'online' }]],
  ['resources[0].maxmem: must be a number, 0 or more', [{ ...node, maxmem: -1 }]],
  ['resources[1].cpu: must be a number', [node, { ...vm, cpu: 'busy' }]],
  ['resources[1].vmid: is missing', [node, { ...vm, vmid: undefined }]],
  ['resources[1]: must be an object', [node, null]],
  ['guest 100 is on node b, which has no row', [node, { ...vm, node: 'b' }]],
  ['resources[1].type: is "qmeu", but', [node, { ...vm, type: 'qmeu' }]],
  ['it must be lxc', [node, { ...vm, id: 'lxc/100', type: 'pool' }]],
  ['it must be storage', [node, storage('lvm', { type: 'storag' })]],
  ['"100" is used twice', [node, vm, vm]],
])('names the cause: %s', (cause, rows) => {
  expect(() => proxmox.importDocument(rows)).toThrow(
    expect.objectContaining({ code: 'BAD_USER_INPUT', message: expect.stringContaining(cause) }),
  );
});
