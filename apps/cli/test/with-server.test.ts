import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { graphql, Workspace } from './berth.js';
import { inventory, SMALL_VM } from './inventory.js';

const workspace = new Workspace({
  'cluster.json': inventory,
  'berth.yaml': 'clusters: [{ id: own, connector: inventory, options: { file: cluster.json } }]',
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
