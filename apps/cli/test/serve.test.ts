import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startLocalPostgres } from '@berth/local-postgres';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { keepGeneratedToken, keepOutOfGit } from '../src/admin-token.js';
import { graphql, Workspace } from './berth.js';
import { inventory } from './inventory.js';

// Creating a database is the slow part, so these tests share one data folder.
const workspace = new Workspace({
  'cluster.json': inventory,
  'own.json': {
    clusters: [{ id: 'own', connector: 'inventory', options: { file: 'cluster.json' } }],
  },
});
afterAll(() => workspace.remove());

const postgresRuns = () => existsSync(join(workspace.dataDir, 'postgres', 'postmaster.pid'));

async function clusterIds(server) {
  const { clusters } = await graphql(server, '{ clusters { id } }');
  return clusters.map(({ id }) => id);
}

test('a bad configuration starts nothing', async () => {
  workspace.write('typo.json', { cluster: [] });
  const { code, stderr } = await workspace.run('serve --demo --port 0 --config typo.json', {
    BERTH_DATA_DIR: 'untouched',
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: .*typo\.json: cluster: is not a known key.*\n$/);
  expect(existsSync(join(workspace.folder, 'untouched'))).toBe(false);
});

test.concurrent.each([
  ['PORT', 'http'],
  ['BERTH_LOG_LEVEL', 'loud'],
  ['BERTH_ADMIN_TOKEN', 'two words'],
])('a bad %s is named, and not quoted', async (name, value) => {
  const { code, stderr } = await workspace.run('serve', { PORT: '0', [name]: value });
  expect(code).toBe(1);
  expect(stderr).toMatch(`error: ${name}: `);
  expect(stderr).not.toContain(value);
});

test('there is no demo without the flag, and SIGINT stops Postgres too', async () => {
  const server = await workspace.serve('', { BERTH_ADMIN_TOKEN: '' });
  expect(await clusterIds(server)).toEqual([]);
  expect(server.banner).toContain(workspace.dataDir);
  expect(server.banner).not.toContain('simulated');
  expect(statSync(join(workspace.dataDir, 'admin-token')).mode & 0o777).toBe(0o600);
  expect(postgresRuns()).toBe(true);
  const { code, stdout, stderr } = await server.stop('SIGINT');
  expect(code).toBe(0);
  // A pipe may end in a log.
  expect(stdout + stderr).not.toContain(server.token);
  expect(postgresRuns()).toBe(false);
});

test('with DATABASE_URL and a token in files, and a configuration, nothing is made up or shown', async () => {
  const postgres = await startLocalPostgres({ dataDir: workspace.dataDir, durable: false });
  onTestFinished(() => postgres.stop());
  const token = 'a-token-that-the-user-chose';
  workspace.write('url', `${postgres.url}\n`);
  workspace.write('token', `\uFEFF${token}\r\n`);
  const env = {
    DATABASE_URL: '${file:url}',
    BERTH_ADMIN_TOKEN: '${file:token}',
    BERTH_DATA_DIR: 'own',
  };
  const server = await workspace.serve('--demo-if-unconfigured', {
    ...env,
    BERTH_CONFIG: 'own.json',
  });
  expect(await clusterIds({ ...server, token })).toEqual(['own']);
  const { code, stdout, stderr } = await server.stop();
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain(token);
  expect(readdirSync(join(workspace.folder, 'own'))).toEqual([
    expect.stringMatching(/^seen-heads-/),
  ]);
});

test('a taken port fails the start, and leaves no Postgres', async () => {
  const rival = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void rival.close());
  await once(rival, 'listening');
  const { port } = rival.address();
  const { code, stdout, stderr } = await workspace.run(`serve --demo --port ${port}`);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(new RegExp(`^error: .*${port}`, 'm'));
  expect(postgresRuns()).toBe(false);
});

test("the banner's curl command places a VM, which outlives kill -9, as does the token", async () => {
  const first = await workspace.serve('--demo-if-unconfigured');
  expect(first.banner).toContain('simulated');
  const curl = first.banner.slice(first.banner.indexOf('curl'));
  const { stdout } = await promisify(execFile)('sh', ['-c', curl]);
  const { id } = JSON.parse(stdout).data.place.placements[0].reservation;
  await first.stop('SIGKILL');

  const second = await workspace.serve('--demo');
  expect(second.token).toBe(first.token);
  expect(await graphql(second, `{ reservation(id: "${id}") { status } }`)).toEqual({
    reservation: { status: 'HELD' },
  });
  await second.stop();
  expect(postgresRuns()).toBe(false);
});

test("beside a real cluster, the demo's curl command reads the token from its file", async () => {
  const server = await workspace.serve('--demo --config own.json');
  expect(server.banner).not.toContain(server.token);
  const curl = server.banner.slice(server.banner.indexOf('curl'));
  const { stdout } = await promisify(execFile)('sh', ['-c', curl.replace('web-1', 'web-2')]);
  expect(JSON.parse(stdout).data.place.placements).toHaveLength(1);
  await server.stop();
});

test('the default data folder is kept out of git, and a new token is private', async () => {
  const dataDir = join(workspace.folder, '.berth');
  mkdirSync(dataDir);
  writeFileSync(join(dataDir, 'admin-token'), '', { mode: 0o644 });
  await keepGeneratedToken(dataDir);
  expect(statSync(join(dataDir, 'admin-token')).mode & 0o777).toBe(0o600);

  for (const folder of [dataDir, workspace.folder]) await keepOutOfGit(folder);
  expect(readFileSync(join(dataDir, '.gitignore'), 'utf8')).toBe('*\n');
  expect(existsSync(join(workspace.folder, '.gitignore'))).toBe(false);
});
