import { expect, test } from 'vitest';
import { connect, serve, setUp } from './support.js';

const problems = (findings) => findings.filter(({ level }) => level !== 'ok');

test('a healthy cluster passes every step', async () => {
  const { server, check } = await setUp({ version: 8 });
  expect(await check()).toEqual(
    [
      'reachable; logged in as berth@pve!test',
      'Proxmox VE 8.4.21',
      'has the privileges to see nodes, guests and storages',
      'may migrate guests',
      'may move disks',
      'cluster demo has quorum',
      'nodes: 5, guests: 40, templates: 2',
    ].map((text) => ({ level: 'ok', message: `${server.url}: ${text}` })),
  );
});

const oldVersion = { path: '/version', status: 200, body: '{"data":{"version":"7.4-3"}}' };

test.each([
  ['error', 'ECONNREFUSED', '8006', (server) => server.close()],
  ['error', 'was refused', 'pveum user token', ({ faults }) => faults.push({ status: 401 })],
  ['warning', '7.4-3 is not supported', '8 or 9', ({ faults }) => faults.push(oldVersion)],
  ['error', 'lacks Sys.Audit on /', 'pveum acl modify /', ({ acl }) => delete acl['/']],
  ['warning', 'Pool.Audit', 'pveum acl modify /pool', ({ acl }) => acl['/'].privileges.pop()],
  [
    'warning',
    'lacks VM.Migrate on /vms',
    'pveum role add BerthMigrate',
    ({ acl }) => acl['/'].privileges.shift(),
  ],
  [
    'warning',
    'cannot move disks to other storages: berth@pve!test lacks Datastore.AllocateSpace on /storage',
    'pveum role add BerthDisks',
    ({ acl }) => (acl['/storage'] = { privileges: ['Datastore.Audit'] }),
  ],
  ['warning', 'SDN.Audit on /sdn', 'modify /sdn', ({ acl }) => (acl['/sdn'] = { privileges: [] })],
  [
    'warning',
    'Mapping.Audit',
    'modify /mapping',
    ({ acl }) => (acl['/mapping'] = { privileges: [] }),
  ],
  ['error', 'no quorum', 'pvecm status', ({ cluster }) => (cluster.quorate = false)],
  ['warning', 'pve1', 'pveproxy', ({ cluster }) => (cluster.nodes[0].unreachable = true)],
])('%s: %s', async (level, message, fix, spoil) => {
  const { server, check } = await setUp();
  await spoil(server);
  expect(problems(await check())).toEqual([
    { level, message: expect.stringContaining(message), fix: expect.stringContaining(fix) },
  ]);
});

test('every URL is checked, and all must belong to one cluster', async () => {
  const token = 'berth@pve!ci=secret';
  const servers = [await serve({ token }), await serve(), await serve({ token })];
  servers[2].cluster.name = 'other';
  const { check } = await connect({ urls: servers.map(({ url }) => url), token });
  expect(problems(await check()).map(({ message }) => message)).toEqual([
    expect.stringContaining(`${servers[1].url}: the login`),
    'the URLs belong to different clusters: demo, other',
  ]);
});
