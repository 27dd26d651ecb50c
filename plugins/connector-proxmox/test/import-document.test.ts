import { parseInventory } from '@berth/sdk';
import { expect, test } from 'vitest';
import { proxmox } from '../src/index.js';
import { named, setUp } from './support.js';

const node = { type: 'node', node: 'a', status: 'online', maxcpu: 8, maxmem: 2 ** 34 };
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
  [[{ ...vm, type: 'qmeu' }], '1 of type "qmeu"'],
  [[{ ...node, type: 'Node\0' }, { type: '' }], '2 of type "", "Node "'],
  [[{ type: 'novelty' }, { type: 'novelty' }, { type: 'pool' }], '2 of type "novelty"'],
])('rows of an unknown type are left out with a warning (%#)', async (rows, named) => {
  const resources = [node, ...rows];
  const live = await (await setUp({ resources })).read();
  const { inventory, warnings } = proxmox.importDocument(resources);
  expect(inventory).toMatchObject({ nodes: [{ id: 'a' }], workloads: [] });
  expect(warnings).toEqual([expect.stringContaining(`left out (${named})`)]);
  expect(live.warnings).toEqual(warnings);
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
  ['"100" is used twice', [node, vm, vm]],
])('names the cause: %s', (cause, rows) => {
  expect(() => proxmox.importDocument(rows)).toThrow(
    expect.objectContaining({ code: 'BAD_USER_INPUT', message: expect.stringContaining(cause) }),
  );
});
