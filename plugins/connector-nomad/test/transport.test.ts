import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { afterAll, expect, test } from 'vitest';
import { connect, serve, setUp } from './support.js';

const folder = await mkdtemp(join(tmpdir(), 'berth-tls-'));
afterAll(() => rm(folder, { recursive: true }));
await mkdir(join(folder, 'authorities'));

async function certificate(name, options) {
  const subject = [{ name: 'commonName', value: name }];
  const pems = await generate(subject, { keyType: 'ec', algorithm: 'sha256', ...options });
  await writeFile(join(folder, `${name}.pem`), pems.cert);
  await writeFile(join(folder, `${name}.key`), pems.private);
  return { key: pems.private, cert: pems.cert };
}

const isCa = { extensions: [{ name: 'basicConstraints', cA: true }] };
const ca = await certificate('authorities/ca', isCa);
await certificate('authorities/other', isCa);
const altNames = [{ type: 2, value: 'server.global.nomad' }];
const agent = await certificate('agent', {
  ca,
  extensions: [{ name: 'subjectAltName', altNames }],
});
await certificate('cli', { ca });

const MTLS = {
  caFile: 'authorities/ca.pem',
  clientCertFile: 'cli.pem',
  clientKeyFile: 'cli.key',
  tlsServerName: 'server.global.nomad',
};

async function overTls(changes) {
  const server = await serve({ tls: { ...agent, ca: ca.cert } });
  const options = { address: server.url, token: server.token, ...MTLS, ...changes };
  return { server, ...(await connect(options, (path) => join(folder, path))) };
}

test.each([{}, { caFile: undefined, caPath: 'authorities' }])(
  'speaks mTLS with %j',
  async (changes) => {
    expect((await (await overTls(changes)).read()).nodes).toHaveLength(7);
  },
);

test('skipVerify works, with a warning', async () => {
  const { check } = await overTls({
    caFile: undefined,
    tlsServerName: undefined,
    skipVerify: true,
  });
  expect((await check()).map(({ level }) => level)).toEqual(['warning', 'ok', 'ok']);
});

test.each([
  [{ caFile: 'authorities/other.pem' }, 'set caFile'],
  [{ caFile: undefined }, 'set caFile'],
  [{ tlsServerName: undefined }, 'set tlsServerName'],
  [{ clientCertFile: undefined, clientKeyFile: undefined }, 'set clientCertFile'],
])('with %j nothing is served, and the fix is to %s', async (changes, fix) => {
  const { read, server } = await overTls(changes);
  await expect(read()).rejects.toThrow(`Fix: ${fix}`);
  expect(server.requests).toEqual([]);
});

test.each([
  { caFile: 'cli.key' },
  { caPath: 'missing', caFile: undefined },
  { clientKeyFile: 'agent.key' },
])('%j is bad input', async (changes) => {
  await expect(overTls(changes)).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    field: Object.keys(changes)[0],
  });
});

test('takes up a renewed certificate without a restart', async () => {
  await certificate('renewed', {});
  const { read } = await overTls({ clientCertFile: 'renewed.pem', clientKeyFile: 'renewed.key' });
  await expect(read()).rejects.toThrow('failed');
  await certificate('renewed', { ca });
  expect((await read()).nodes).toHaveLength(7);
});

test('reads through a Unix socket', async () => {
  const { read } = await setUp(undefined, {}, { socketPath: join(folder, 'api.sock') });
  expect((await read()).nodes).toHaveLength(7);
});

test('sends the region and the HTTP login with every call', async () => {
  const { surveyed, server } = await setUp(undefined, { region: 'eu&x', httpAuth: 'me:pass:word' });
  await surveyed();
  const sent = server.requests.map(
    ({ query, headers }) => `${query.region} ${headers.authorization}`,
  );
  expect(new Set(sent)).toEqual(new Set([`eu&x Basic ${btoa('me:pass:word')}`]));
});

test('a reply that repeats a credential is not quoted with it', async () => {
  const { read, server } = await setUp(undefined, { httpAuth: 'me:sesame' });
  server.faults.push({ status: 502, body: `${server.token}\nsesame ${btoa('me:sesame')}` });
  await expect(read()).rejects.toThrow(/502 \[redacted\] \[redacted\] \[redacted\]$/);
});

test('nor with a password that it has escaped', async () => {
  const { read, server } = await setUp(undefined, { httpAuth: 'me:open "sesame"' });
  server.faults.push({ status: 502, body: JSON.stringify({ password: 'open "sesame"' }) });
  await expect(read()).rejects.toThrow('502 {"password":"[redacted]"}');
});

test.each([
  [{ status: 200, body: '<html>' }, "did not answer with Nomad's JSON"],
  [{ status: 200, body: '[{"ID":"a"}]' }, 'see 0.Status'],
  [{ status: 200, body: '[]', headers: { 'x-nomad-nexttoken': 'a' } }, 'the same page twice'],
  [{ status: 307, headers: { location: '/v1/nodes' }, times: 1 }, 'redirects are not followed'],
  [{ connection: 'drop' }, 'GET /v1/nodes failed'],
  [{ connection: 'hang' }, 'raise timeoutSeconds'],
])('the fault %j is explained', async (fault, message) => {
  const { read, server } = await setUp(undefined, { timeoutSeconds: 1 });
  server.faults.push({ path: '/nodes', ...fault });
  await expect(read()).rejects.toThrow(message);
});

test('a read survives one closed connection', async () => {
  const { read, server } = await setUp();
  server.faults.push({ path: '/nodes', connection: 'drop', times: 1 });
  expect((await read()).nodes).toHaveLength(7);
});

test('a read ends with its signal', async () => {
  const { read, server } = await setUp();
  const stop = new AbortController();
  server.faults.push({ connection: 'hang', before: () => stop.abort(new Error('stopping')) });
  await expect(read(stop.signal)).rejects.toThrow(/^stopping$/);
});
