import { join } from 'node:path';
import { loadSetup, readInventoryFile } from '@berth/host';
import { afterAll, describe, expect, test } from 'vitest';
import { Workspace } from './berth.js';

const guest = { type: 'qemu', node: 'pve1', status: 'running', cpu: 0.2, maxcpu: 2 };
const host = { type: 'node', status: 'online', maxcpu: 8, mem: 2 ** 34, maxmem: 2 ** 35 };

const CLEAN = {
  'berth.yaml': `defaultPolicy:
  hostReserve:
    memoryMiB: 1024
  place:
    options:
      cpuWeight: 2
clusters:
  - id: "7"
    connector: inventory
    labels:
      city: Köln
      rack: "12"
`,
  'lab.yaml': `nodes:
  - id: "101"
    cpuCores: 8
    memoryMiB: 16384
    poolId: "1"
    zone: Köln
workloads:
  - id: "100"
    nodeId: "101"
    cpuCores: 4
    memoryMiB: 8192
pools:
  - id: "1"
    flavors:
      - id: "016"
        cpuCores: 16
        memoryMiB: 32768
pending:
  - name: "9"
    cpuCores: 12
    memoryMiB: 4096
`,
  'resources.json': JSON.stringify(
    [
      { ...host, id: 'node/pve1', node: 'pve1', cpu: 0.5 },
      { ...host, id: 'node/pve2', node: 'pve2', cpu: 0.1 },
      { ...guest, id: 'qemu/100', vmid: '100', name: 'web', mem: 2 ** 30, maxmem: 2 ** 31 },
    ],
    null,
    2,
  ),
};

const HABITS = {
  'numeric ids': (text) => text.replace(/"(\d+)"/g, '$1'),
  'quoted numbers': (text) => text.replace(/(Cores|MiB|Weight): (\d+)/g, '$1: "$2"'),
  comments: (text, name) =>
    name.endsWith('.yaml') ? `# Ours\n${text.replaceAll('\n', ' # note: a\n')}` : text,
  'a Markdown fence': (text) => `\`\`\`\n${text}\n\`\`\`\n`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a BOM': (text) => `\uFEFF${text}`,
};
const allHabits = (text, name) =>
  Object.values(HABITS).reduce((saved, habit) => habit(saved, name), text);

const workspaces = [];
afterAll(() => Promise.all(workspaces.map((workspace) => workspace.remove())));

function savedWith(habit) {
  const files = Object.entries(CLEAN).map(([name, text]) => [name, habit(text, name)]);
  workspaces.push(new Workspace(Object.fromEntries(files)));
  return workspaces.at(-1);
}

async function readAll({ folder }) {
  const setup = await loadSetup({ configPath: join(folder, 'berth.yaml') });
  await setup.close();
  return {
    clusters: setup.clusters.map(({ id, labels, policy }) => ({ id, labels, policy })),
    inventory: await readInventoryFile(join(folder, 'lab.yaml'), setup.registry),
    pvesh: await readInventoryFile(join(folder, 'resources.json'), setup.registry),
  };
}

describe('a configuration, an inventory and a pvesh file', () => {
  test.each(Object.entries(HABITS))('with %s read as the clean ones do', async (_, habit) => {
    expect(await readAll(savedWith(habit))).toEqual(await readAll(savedWith((text) => text)));
  });

  test('with all of these give the right answers on the command line', async () => {
    const workspace = savedWith(allHabits);
    const [placed, refused, grown] = await Promise.all([
      workspace.json('place --inventory resources.json --cpu 1 --memory 15GiB'),
      workspace.run('place --inventory resources.json --cpu 1 --memory 16GiB'),
      workspace.run('scale-out --inventory lab.yaml'),
    ]);
    expect(placed.placements).toMatchObject([{ nodeId: 'pve2' }]);
    // The configuration keeps back the last of the 16 GiB that are free.
    expect(refused.code).toBe(2);
    expect(grown.stdout).toContain('1 × 016 of pool 1');
  });
});
