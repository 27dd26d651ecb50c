import { X509Certificate } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { expect, onTestFinished, test } from 'vitest';
import { connect, serve } from './support.js';

async function certificate(name, options) {
  const subject = [{ name: 'commonName', value: name }];
  const pems = await generate(subject, { keyType: 'ec', algorithm: 'sha256', ...options });
  const { fingerprint256 } = new X509Certificate(pems.cert);
  return { key: pems.private, cert: pems.cert, fingerprint: fingerprint256 };
}

const authority = (name) =>
  certificate(name, { extensions: [{ name: 'basicConstraints', cA: true }] });
const ca = await authority('cluster');
const leaf = (name, altName = { type: 7, ip: '127.0.0.1' }) =>
  certificate(name, { ca, extensions: [{ name: 'subjectAltName', altNames: [altName] }] });
const [pve1, pve2] = [await leaf('pve1'), await leaf('pve2')];

const connectTo = (server, trust, resolvePath?) =>
  connect({ urls: [server.url], token: server.token, ...trust }, resolvePath);

async function connectWithCa(server, pem) {
  const folder = await mkdtemp(join(tmpdir(), 'berth-ca-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'ca.pem'), pem);
  return connectTo(server, { caFile: 'ca.pem' }, (path) => join(folder, path));
}

test("trusts the cluster's CA", async () => {
  const { read } = await connectWithCa(await serve({ tls: pve1 }), ca.cert);
  expect((await read()).nodes).toHaveLength(5);
});

test('trusts a pin in any spelling, on later connections too', async () => {
  const server = await serve({ tls: pve1 });
  const fingerprints = [pve2.fingerprint, pve1.fingerprint.replaceAll(':', '').toLowerCase()];
  const { read } = await connectTo(server, { fingerprints });
  // Each error closes a connection, so the next poll shakes hands again.
  server.faults.push({ path: /^\/nodes/, status: 501 });
  for (let poll = 0; poll < 3; poll++) expect((await read()).nodes).toHaveLength(5);
});

test.each([
  ['no trust is set', (server) => connectTo(server, {})],
  ['another is pinned', (server) => connectTo(server, { fingerprints: [pve2.fingerprint] })],
  ['the CA is another', async (server) => connectWithCa(server, (await authority('other')).cert)],
])('sends nothing, and shows the fingerprint, when %s', async (_, connectBadly) => {
  const server = await serve({ tls: pve1 });
  const { read, check } = await connectBadly(server);
  await expect(read()).rejects.toThrow(pve1.fingerprint);
  expect(await check()).toEqual([
    {
      level: 'error',
      message: expect.stringContaining(pve1.fingerprint),
      fix: expect.stringContaining('fingerprints'),
    },
  ]);
  expect(server.requests).toEqual([]);
});

test("refuses the CA's certificate for another host", async () => {
  const server = await serve({ tls: await leaf('pve3', { type: 2, value: 'pve3.example' }) });
  await expect((await connectWithCa(server, ca.cert)).read()).rejects.toThrow('ALTNAME');
  expect(server.requests).toEqual([]);
});

test('refuses a certificate that changes between polls', async () => {
  const before = await serve({ tls: pve1 });
  const { read, check } = await connectTo(before, { fingerprints: [pve1.fingerprint] });
  expect((await check())[0]).toMatchObject({
    level: 'ok',
    message: expect.stringContaining(pve1.fingerprint),
  });
  await before.close();
  const after = await serve({ tls: pve2, port: Number(new URL(before.url).port) });
  await expect(read()).rejects.toThrow(`${pve2.fingerprint} is not pinned`);
  expect(after.requests).toEqual([]);
});

test('a caFile that holds no certificate is bad input', async () => {
  await expect(connectWithCa(await serve({ tls: pve1 }), 'not PEM')).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    field: 'caFile',
  });
});
