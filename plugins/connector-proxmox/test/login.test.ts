import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { connect, connectByPassword, serve, setUp, skipSeconds, takePaths } from './support.js';

const logins = (server) => takePaths(server, '/access/ticket').length;
const failureOf = (reading) => reading.then(() => 'no failure', inspect);

test('a wrong token is a refused login, not a timeout, despite the 3 s delay', async () => {
  const server = await serve({ unauthorizedDelayMs: 3000 });
  const { read } = await connect({ urls: [server.url], token: 'berth@pve!test=wrong' });
  await expect(read()).rejects.toThrow(
    /login as berth@pve!test was refused.*pveum user token list/,
  );
  expect(server.requests).toHaveLength(1);
});

test('a ticket is reused, and renewed before it lapses', async () => {
  const server = await serve({ password: 'p&ss wörd+=' });
  const { read } = await connectByPassword(server);
  await read();
  await read();
  expect(logins(server)).toBe(1);
  skipSeconds(7100);
  await read();
  expect(server.requests.filter(({ status }) => status === 401)).toEqual([]);
  expect(logins(server)).toBe(1);
});

test('parallel calls that get a 401 share one new login', async () => {
  const server = await serve();
  const { read } = await connectByPassword(server);
  await read();
  takePaths(server);
  server.revokeTickets();
  expect((await read()).nodes).toHaveLength(5);
  expect(logins(server)).toBe(1);
});

test('a ticket that keeps being refused is renewed only once', async () => {
  const server = await serve();
  server.faults.push({ path: '/access/permissions', status: 401 });
  await expect((await connectByPassword(server)).read()).rejects.toThrow('was refused');
  expect(logins(server)).toBe(2);
});

test('a wrong password is tried once', async () => {
  const server = await serve();
  await expect((await connectByPassword(server, 'wrong')).read()).rejects.toThrow('was refused');
  expect(logins(server)).toBe(1);
});

test('a login that owes a second factor says so', async () => {
  const { read } = await connectByPassword(await serve({ secondFactor: true }));
  await expect(read()).rejects.toThrow(/needs a second factor.*use an API token/);
});

test.each([
  (token) => ({ reason: `bad header PVEAPIToken=${token}` }),
  (token) => ({ body: JSON.stringify({ data: null, message: `bad ${token.split('=')[1]}` }) }),
  (token) => ({ reason: `${'x'.repeat(180)}${token.split('=')[1]}` }),
])('an echoed token reaches no message (%#)', async (echo) => {
  const { server, read, check } = await setUp({
    token: 'berth@pve!ci=s3cret-0123456789-0123456789',
  });
  server.faults.push({ status: 500, ...echo(server.token) });
  const shown = (await failureOf(read())) + inspect(await check());
  expect(shown).toContain('[redacted]');
  expect(shown).not.toContain('s3cret');
});

test('an echoed password or ticket reaches no message, even when encoded', async () => {
  const server = await serve({ password: 's3cret &pass' });
  const ticket = 'PVE:berth@pve::s3cret/ticket+';
  server.faults.push(
    { path: '/access/ticket', status: 200, body: JSON.stringify({ data: { ticket } }) },
    { status: 500, reason: `${ticket} ${encodeURIComponent(ticket)} s3cret+%26pass s3cret &pass` },
  );
  const shown = await failureOf((await connectByPassword(server)).read());
  expect(shown).toContain('[redacted]');
  expect(shown).not.toContain('s3cret');
});
