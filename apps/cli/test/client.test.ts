import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { findTarget } from '../src/client/target.js';
import { Workspace } from './berth.js';

const workspace = new Workspace();
writeFileSync(join(workspace.folder, 'admin-token'), 'generated\n');
afterAll(() => workspace.remove());

beforeEach(() => {
  for (const name of [
    'HOST',
    'PORT',
    'BERTH_URL',
    'BERTH_TOKEN',
    'BERTH_ADMIN_TOKEN',
    'BERTH_ALLOW_HTTP',
  ]) {
    vi.stubEnv(name, '');
  }
  vi.stubEnv('BERTH_DATA_DIR', workspace.folder);
});
afterEach(() => vi.unstubAllEnvs());

test('the token comes from the flag, BERTH_TOKEN, BERTH_ADMIN_TOKEN or the data folder', async () => {
  expect((await findTarget({})).token).toBe('generated');
  vi.stubEnv('BERTH_ADMIN_TOKEN', 'admin\n');
  expect((await findTarget({})).token).toBe('admin');
  vi.stubEnv('BERTH_TOKEN', 'own');
  expect((await findTarget({})).token).toBe('own');
  expect((await findTarget({ token: 'flag' })).token).toBe('flag');
  await expect(findTarget({ token: '' })).rejects.toThrow('--token');
});

test.each(['https://berth.example', 'http://127.0.0.1.example', 'http://localhost.example'])(
  'the generated token is not for %s',
  (url) => expect(findTarget({ url })).rejects.toThrow('There is no token'),
);

test('a token goes to another machine over plain HTTP only where that is allowed', async () => {
  const flags = { url: 'http://berth.example:4000', token: 't' };
  await expect(findTarget(flags)).rejects.toThrow('unencrypted to http://berth.example:4000');
  await expect(findTarget({ ...flags, url: 'https://berth.example' })).resolves.toBeDefined();
  vi.stubEnv('BERTH_ALLOW_HTTP', 'true');
  await expect(findTarget(flags)).resolves.toMatchObject({ token: 't' });
});

test.each([
  [{}, 'http://127.0.0.1:4000/graphql'],
  [{ HOST: '0.0.0.0', PORT: '4100' }, 'http://127.0.0.1:4100/graphql'],
  [{ HOST: '::' }, 'http://[::1]:4000/graphql'],
  [{ BERTH_URL: 'http://localhost:81/graphql/' }, 'http://localhost:81/graphql'],
  [{ BERTH_URL: 'https://localhost/berth/' }, 'https://localhost/berth/graphql'],
])('%j means %s', async (env, expected) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect((await findTarget({})).endpoint.href).toBe(expected);
});

test.each(['localhost:4000', '', 'http://me:secret@localhost'])('--url %j is refused', (url) =>
  expect(findTarget({ url })).rejects.toThrow(/^--url: must/),
);

async function serverThatAnswers(status, body) {
  const server = createServer((_, response) => response.writeHead(status).end(body));
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    server,
    command: `token list --token t --url http://127.0.0.1:${server.address().port}`,
  };
}

test("a proxy's error page and a stopped server each get a plain message", async () => {
  const { server, command } = await serverThatAnswers(502, '<html>Bad Gateway</html>');
  expect((await workspace.run(command)).stderr).toMatch(/^error: .*HTTP 502.*--url\.\n$/);
  await once(server.close(), 'close');
  expect((await workspace.run(command)).stderr).toMatch(/^error: No answer .*ECONNREFUSED.*\n$/);
});

test("a server's error keeps its code and loses its terminal escapes", async () => {
  const extensions = { code: 'OVERLOADED', retryable: true };
  const errors = [{ message: '\u001b]0;title\u0007Too \u001b[31mbusy', extensions }];
  const { command } = await serverThatAnswers(200, JSON.stringify({ errors }));
  expect(await workspace.run(command)).toEqual({
    code: 1,
    stdout: '',
    stderr: 'error: Too busy (OVERLOADED; it may work if you try again)\n',
  });
});
