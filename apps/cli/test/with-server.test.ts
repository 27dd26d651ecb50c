import { node, workload } from '@berth/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { graphql, Workspace } from './berth.js';
import { inventory, SMALL_VM } from './inventory.js';

const workspace = new Workspace({
  'cluster.json': inventory,
  'berth.yaml': `clusters: [{ id: own, connector: inventory, options: { file: cluster.json } }]
totalQuotas: { tenants: { initech: { workloads: 3 } } }`,
});
let server;
beforeAll(async () => {
  server = await workspace.serve('--demo');
});
afterAll(() => workspace.remove());

// With no token given, the commands find the generated one in the data folder.
const run = (command, env = {}) => workspace.run(command, { BERTH_URL: server.url, ...env });
const json = (command) => workspace.json(command, { PORT: new URL(server.url).port });

const ON_DEMO = `place --cluster demo ${SMALL_VM}`;

test('the demo is the real connector, labelled as a demo', async () => {
  const { cluster } = await graphql(server, '{ cluster(id: "demo") { connector labels } }');
  expect(cluster).toEqual({ connector: 'proxmox', labels: { demo: 'true' } });
});

describe.concurrent('place on a server', () => {
  test('holds a reservation, and prints its id and expiry', async () => {
    const { code, stdout } = await run(`${ON_DEMO} --template debian-13 --kind vm`);
    expect(code).toBe(0);
    const [, id, expiresAt] = /^Reservation +(\S+), HELD until (\S+)$/m.exec(stdout);
    const { reservation } = await graphql(server, `{ reservation(id: "${id}") { expiresAt } }`);
    expect(reservation).toEqual({ expiresAt });
  });

  test('an idempotency key returns the first decision, with its tenant and time to live', async () => {
    const command = `${ON_DEMO} --name db --tenant acme --ttl 2h --idempotency-key order-1`;
    const first = await json(command);
    expect(await json(command)).toEqual(first);
    const { decision } = await graphql(server, `{ decision(id: "${first.id}") { request } }`);
    expect(decision.request).toMatchObject({ tenant: 'acme', ttlSeconds: 7200 });
    expect((await run(`${command} --count 2`)).stderr).toContain('IDEMPOTENCY_CONFLICT');
  });

  test("a hold shows in its tenant's use, and lowers the tenant's capacity", async () => {
    await json(`${ON_DEMO} --name erp --tenant initech`);
    expect((await run('tenants --tenant initech')).stdout).toMatch(/initech +\(all\) .* 1 of 3\n/);
    expect(await json(`capacity --cluster demo ${SMALL_VM} --tenant initech`)).toMatchObject({
      count: 2,
      limitedBy: 'QUOTA_EXCEEDED',
    });
  });

  test.each([`${SMALL_VM} --count 2 --option cpuWeight=1`, '--cpu 2 --memory 1TiB'])(
    'a preview of %s equals the answer on the same file',
    async (flags) => {
      const onFile = await json(`place --inventory cluster.json ${flags}`);
      const onServer = await json(`place --cluster own --preview ${flags}`);
      expect(onServer).toEqual({ ...onFile, clusterId: 'own' });
    },
  );

  test("the server's complaint names the flag", async () => {
    const { code, stderr } = await run(`${ON_DEMO} --strategy best`);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^error: --strategy: there is no strategy "best".*\n$/);
  });
});

test('a token works within its role and clusters, until it is revoked', async () => {
  const created = await run('token create portal --role placer --cluster demo');
  const asPortal = { BERTH_TOKEN: created.stdout.trim() };
  const [placed, elsewhere, listed, tokens] = await Promise.all([
    run(ON_DEMO, asPortal),
    run(`place --cluster own ${SMALL_VM}`, asPortal),
    run('token list', asPortal),
    json('token list'),
  ]);
  expect([placed.code, elsewhere.code]).toEqual([0, 1]);
  expect(listed.stderr).toContain('FORBIDDEN');
  expect(tokens).toMatchObject([{ name: 'portal', role: 'PLACER', clusterIds: ['demo'] }]);

  expect((await run('token revoke portal')).stdout).toContain(tokens[0].id);
  expect((await run(ON_DEMO, asPortal)).stderr).toMatch(/UNAUTHENTICATED.*BERTH_TOKEN/);

  const successor = await json('token create portal --role AUDITOR');
  expect(await json('token revoke portal')).toMatchObject({ id: successor.token.id });
  const [byId, unknown, table] = await Promise.all([
    json(`token revoke ${tokens[0].id}`),
    run('token revoke nobody'),
    run('token list'),
  ]);
  expect(byId).toMatchObject({ id: tokens[0].id, revokedAt: expect.any(String) });
  expect(unknown.stderr).toContain('No token has that id or name');
  expect(table.stdout).toMatch(/portal +placer +demo .*\n.*portal +auditor +all /);
});

test("a day's commands work on a server, and its dump gives the same answers", async () => {
  const LAB = '--cluster lab';
  const nodes = ['10', '2', '3'].map((at) => node(`id-${at}`, { name: `pve${at}` }));
  const workloads = ['1', '2'].map((at) => workload(`10${at}`, 'id-2', { name: `db-${at}` }));
  const put = (id, document) =>
    graphql(
      server,
      'mutation ($id: ID!, $document: JSON!) { putInventory(clusterId: $id, inventory: $document) { id } }',
      { id, document },
    );
  await put('lab', { nodes, workloads });
  const [kept, cordoned, mistyped] = await Promise.all([
    run(`rules apart db-1 102 --group db ${LAB}`),
    run(`cordon pve3 --reason firmware ${LAB}`),
    run(`cordon pve10 pve4 ${LAB}`),
    run(`rules only-on db-2 --node pve2 ${LAB}`),
  ]);
  expect(kept.stderr).toMatch(/^warning: A strict rule of db-1, db-2 is broken now/);
  expect(cordoned.stdout).toMatch(/^pve3 +id-3 +CORDONED .* firmware$/m);
  expect([mistyped.code, mistyped.stderr]).toEqual([1, expect.stringMatching(/NODE: .*"pve4"/)]);

  const dump = await json(`inventory ${LAB}`);
  workspace.write('lab.json', dump);
  await put('copy', dump);
  const [plan, onFile, table, ...pairs] = await Promise.all([
    json(`rebalance ${LAB}`),
    json('rebalance --inventory lab.json'),
    run('workloads --inventory lab.json --node pve2 --search 102'),
    ...['nodes', 'capacity --cpu 2 --memory 4GiB'].map((command) =>
      Promise.all([LAB, '--inventory lab.json'].map((source) => json(`${command} ${source}`))),
    ),
    Promise.all(['--cluster copy', '--inventory lab.json'].map((one) => json(`workloads ${one}`))),
  ]);
  // A dump writes Berth's cordon as the node's own status.
  const alike = (answer) =>
    JSON.parse(JSON.stringify(answer), (key, value) =>
      /^(backendStatus|cordoned|cordonReason)$/.test(key) ? undefined : value,
    );
  for (const [served, read] of pairs) expect(alike(read)).toEqual(alike(served));
  for (const { migrations } of [plan, onFile])
    expect(migrations).toMatchObject([{ workloadId: '101', toNodeId: 'id-10' }]);
  expect(table.stdout).toMatch(
    /^db-2 +102 +pve2 +RUNNING .* only on pve2; apart in "db" +It has rules that allow no other node/m,
  );

  const [plans, cleared, uncordoned] = await Promise.all([
    run(`plans --open ${LAB}`),
    json(`rules clear db-2 --kind only-on ${LAB}`),
    json(`uncordon id-3 ${LAB}`),
  ]);
  expect(plans.stdout).toMatch(new RegExp(`${plan.id} +lab +REBALANCE .* 1 step: 1 planned`));
  expect(cleared.workloads).toMatchObject([{ rules: [{ kind: 'APART' }], keptBy: null }]);
  expect(uncordoned).toMatchObject([{ name: 'pve3', status: 'READY' }]);
});

test("ProxLB's tags are listed as rules", async () => {
  const guest = { type: 'qemu', node: 'pve1', status: 'stopped', maxcpu: 1, maxmem: 2 ** 30 };
  const host = { type: 'node', status: 'online', maxcpu: 8, maxmem: 2 ** 35, cpu: 0, mem: 2 ** 30 };
  workspace.write('resources.json', [
    { ...host, id: 'node/pve1', node: 'pve1' },
    { ...guest, id: 'qemu/1', vmid: 1, tags: 'plb_anti_affinity_db;plb_pin_pve1;plb_ignore_x' },
    { ...guest, id: 'qemu/2', vmid: 2 },
  ]);
  expect(await json('rules --inventory resources.json')).toMatchObject([
    {
      rules: [
        { kind: 'PINNED', source: 'BACKEND' },
        { kind: 'APART', group: 'plb_anti_affinity_db' },
        { description: 'only where node In (pve1)' },
      ],
    },
  ]);
});
