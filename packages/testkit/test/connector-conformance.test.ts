import { once } from 'node:events';
import { createServer } from 'node:http';
import { secret, z } from '@berth/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkConnector, localStorage, node, pool, storage } from '../src/index.js';

const TOKEN = 'correct horse';
const server = createServer((_, response) => response.end('a'));
const call = async (signal?) =>
  (await fetch(`http://127.0.0.1:${server.address().port}`, { signal })).text();
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

let reads = 0;
const reading = (fieldsOf) => (options) => ({
  async read(signal) {
    const id = await call(signal);
    const nodes = [node(id, { usedCpuCores: ++reads / 100, ...fieldsOf(options) })];
    const storages = [storage('ceph'), localStorage('lvm', id)];
    return { inventory: { nodes, storages, pools: [pool('web')] } };
  },
});
const honest = reading(() => ({}));

function check(changes) {
  const connector = { name: 'mine', options: z.object({ token: secret() }), connect: honest };
  return checkConnector(
    { ...connector, ...changes },
    { options: { token: TOKEN }, abortLimitMs: 100 },
  );
}

test('an honest connector passes, although its use moves between reads', async () => {
  expect((await check({})).map(({ status }) => status)).toEqual(Array(6).fill('passed'));
});

test('the checks that need a read are skipped, not passed, without one', async () => {
  const results = await check({ connect: () => ({}) });
  expect(results.filter(({ status }) => status === 'skipped')).toHaveLength(3);
});

const withRead = (read) => ({ connect: () => ({ read }) });

test.each([
  ['valid inventory', /nodes\[0\]\.cpuCores/, { connect: reading(() => ({ cpuCores: -1 })) }],
  ['valid inventory', /threw: down/, withRead(() => Promise.reject(new Error('down')))],
  [
    'stable between reads',
    /nodes\.a\.labels\.read was/,
    { connect: reading(() => ({ labels: { read: `${reads}` } })) },
  ],
  ['abort honoured', /before it began/, withRead(() => honest().read())],
  [
    'abort honoured',
    /during its first call/,
    withRead((signal) => (signal.aborted ? Promise.reject(signal.reason) : honest().read())),
  ],
  [
    'abort honoured',
    /had not ended/,
    withRead((signal) =>
      honest()
        .read(signal)
        .catch(() => new Promise(() => {})),
    ),
  ],
  ['connect makes no call', /sent a request/, { connect: () => call().then(honest) }],
  ['connect makes no call', /sent a request/, { connect: () => (void call(), honest()) }],
  ['options as JSON Schema', /Date/, { options: z.object({ since: z.date().optional() }) }],
  [
    'secrets not leaked',
    /options\.token is named like/,
    { options: z.object({ token: z.string() }) },
  ],
  [
    'secrets not leaked',
    /what read returns/,
    { connect: reading(({ token }) => ({ labels: { auth: token.reveal() } })) },
  ],
  [
    'secrets not leaked',
    /an error from check/,
    { connect: ({ token }) => ({ check: () => Promise.reject(new Error(btoa(token.reveal()))) }) },
  ],
])('fails only "%s": %s', async (name, problem, changes) => {
  const failures = (await check(changes)).filter(({ status }) => status === 'failed');
  expect(failures).toMatchObject([
    { check: name, problem: expect.stringMatching(problem), fix: expect.any(String) },
  ]);
});

test('its own report shows no secret', async () => {
  const connect = ({ token }) => ({
    read: () => Promise.reject(new Error(`bad ${token.reveal()}`)),
  });
  const report = JSON.stringify(await check({ connect }));
  expect(report).toContain('bad [redacted]');
  expect(report).not.toContain(TOKEN);
});
