import { readdirSync, readFileSync } from 'node:fs';
import { loadSetup, readInventoryFile } from '@berth/host';
import { Ajv } from 'ajv';
import { afterAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { generateSchemas } from '../../../tools/scripts/schemas/index.js';
import { Workspace } from './berth.js';

const root = new URL('../../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const committed = (name) => JSON.parse(read(`schemas/${name}`));

const ajv = new Ajv({ strictTypes: false, code: { optimize: false } });
const validators = {
  config: ajv.compile(committed('berth.schema.json')),
  inventory: ajv.compile(committed('inventory.schema.json')),
};
const faultsIn = (kind, document) => (validators[kind](document) ? [] : validators[kind].errors);

const workspace = new Workspace({
  'acme.mjs': `export default { name: 'acme', version: '1.0.0', sdk: '*',
    strategies: [{ name: 'acme', place: () => ({ scores: [] }) }] };`,
});
afterAll(() => workspace.remove());

const env = { N: '5', YES: 'true', MODE: 'auto', TOKEN: 'berth@pve!a=b', NAME: 'topsis' };

async function berthAccepts(kind, text) {
  const path = `${workspace.folder}/${kind}.yaml`;
  workspace.write(`${kind}.yaml`, text);
  try {
    const setup = await loadSetup({ configPath: kind === 'config' ? path : undefined, env });
    await setup.close();
    if (kind === 'inventory') await readInventoryFile(path, setup.registry);
    return true;
  } catch (error) {
    if (error.code !== 'BAD_USER_INPUT') throw error;
    return false;
  }
}

test('schemas/ is what "npm run generate" writes', async () => {
  const names = readdirSync(new URL('schemas', root));
  const files = Object.fromEntries(names.map((name) => [name, committed(name)]));
  expect(files).toEqual(await generateSchemas());
});

test("the manual's examples are valid", () => {
  const pages = [
    'README.md',
    ...readdirSync(new URL('docs', root), { recursive: true, encoding: 'utf8' }).map(
      (name) => `docs/${name}`,
    ),
  ];
  const checked = { config: 0, inventory: 0 };
  for (const page of pages.filter((name) => name.endsWith('.md'))) {
    for (const [, text] of read(page).matchAll(/^```yaml\n(.*?)^```/gms)) {
      const isConfig = /^(clusters|plugins|containment|defaultPolicy|policy):/m.test(text);
      if (!isConfig && !/^(nodes|pools):/m.test(text)) continue;
      const kind = isConfig ? 'config' : 'inventory';
      const document = parse(text.replace(/^policy:/m, 'defaultPolicy:'));
      expect({ page, faults: faultsIn(kind, document) }).toEqual({ page, faults: [] });
      checked[kind]++;
    }
  }
  expect(checked.config).toBeGreaterThan(5);
  expect(checked.inventory).toBeGreaterThan(0);
});

const policy = (text) => ['config', `defaultPolicy: { ${text} }`];
const cluster = (text) => ['config', `clusters: [{ id: 7, ${text} }]`];
const proxmox = (text) =>
  cluster(`connector: proxmox, options: { urls: ['https://127.0.0.1:1'], ${text} }`);
const nomad = (text) => cluster(`connector: nomad, options: { ${text} }`);
const node = (text, rest = '') => [
  'inventory',
  `nodes: [{ id: 1, cpuCores: 8, memoryMiB: 1024, ${text} }]\n${rest}`,
];
const pending = (text) => node('', `pending: [{ name: a, cpuCores: 1, memoryMiB: 1, ${text} }]`);
const flavor = (text) => node('', `pools: [{ id: 1, flavors: [{ id: 2, cpuCores: 1, ${text} }] }]`);

describe('the schemas and Berth', () => {
  test.each([
    ['config', '# nothing yet'],
    ['config', 'clusters:\ndefaultPolicy:\n  place:\n'],
    ['config', 'plugins: [./acme.mjs]\ndefaultPolicy: { place: { strategy: acme } }'],
    policy("spareNodes: '${N}', migration: { localDisks: '${YES}' }"),
    policy("rebalance: { usage: ALLOCATED, schedule: { mode: '${MODE}' } }"),
    policy("place: { options: { cpuWeight: '${N}' } }"),
    policy('place: { strategy: topsis, options: { cpuWeight: 2 } }'),
    policy("place: { strategy: '${NAME}', options: { cpuWeight: 2 } }"),
    policy('place: { fallback: topsis }, rebalance: { fallback: { name: topsis } }'),
    ['config', "containment: { memoryMiB: 128, placeSeconds: '${N}' }"],
    cluster("connector: inventory, pollSeconds: '${N}', labels: { version: 1.10, ssd: true }"),
    proxmox("token: '${TOKEN}', timeoutSeconds: '${N}'"),
    proxmox('username: berth@pve, password: 123456'),
    proxmox(`token: 'a@pve!b=c', fingerprints: [${'AB'.repeat(32)}]`),
    nomad('node_purge: true, skipVerify: "False", node_drain_deadline: 0, datacenter: 1'),
    nomad(
      'pools: [{ id: a, node_class: a, drivers: [docker], reserved: { ports: 22 }, flavors: [{ id: b, zone: [dc1], cpuMhz: 1, memoryMiB: 1, meta: { ssd: true } }] }]',
    ),
    node('status: Cordoned, zone: 1, usedCpuCores: null, taints: [{ key: a, effect: noexecute }]'),
    node('', 'workloads: [{ id: 100, nodeId: 1, kind: VM, cpuCores: null, memoryMiB: 512 }]'),
    ['inventory', 'nodes: [{ id: 007, status: offline }]\nstorages:'],
    pending("tolerations: [{ key: '', operator: exists, effect: '' }]"),
    flavor('memoryMiB: 1, extra: { nvidia.com/gpu: 2 }'),
  ])('both accept the %s %j', async (kind, text) => {
    expect(faultsIn(kind, parse(text))).toEqual([]);
    expect(await berthAccepts(kind, text)).toBe(true);
  });

  test.each([
    ['config', 'cluster: []'],
    policy('overcommit: { cpus: 4 }'),
    policy('spareNodes: one'),
    policy("spareNodes: '${N} nodes'"),
    policy('rebalance: { schedule: { mode: automatic } }'),
    policy('place: { strategy: topis }'),
    policy('place: { strategy: least_busy }'),
    policy('place: { options: { measuredBy: own-weights } }'),
    policy('place: { strategy: topsis, options: { cpuWieght: 2 } }'),
    policy('place: { fallback: topis }'),
    cluster('connector: proxmx'),
    cluster('connector: proxmox'),
    cluster('connector: inventory, policy: { place: { strategy: topis } }'),
    cluster('connector: inventory, pollSeconds: 0'),
    proxmox("tokn: '${TOKEN}'"),
    proxmox('token: no-user'),
    nomad('node_purge: ture'),
    nomad('pools: [{ id: a, node_class: a, flavors: [{ id: b, cpuCores: 1, memoryMiB: 1 }] }]'),
    nomad('node_drain_deadline: 15 minutes'),
    node('memoryMB: 1'),
    node('status: cordon'),
    node("usedCpuCores: '${N}'"),
    node('labels: { a: [b] }'),
    pending('disks: [{ sizeGB: 1 }]'),
    pending('affinity: [{ group: a, mode: appart }]'),
    flavor(''),
    flavor('memoryMiB: 1, maxNodes: 1.5'),
  ])('both refuse the %s %j', async (kind, text) => {
    expect(faultsIn(kind, parse(text))).not.toEqual([]);
    expect(await berthAccepts(kind, text)).toBe(false);
  });
});
