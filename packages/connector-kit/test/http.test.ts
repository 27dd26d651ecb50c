import { gzipSync } from 'node:zlib';
import { ConnectorError } from '@berth/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { allPages, HttpClient, statusError, UnsentError } from '../src/index.js';
import { listen, withFaults } from '../src/test-server/index.js';

const signal = new AbortController().signal;

async function setUp(faults, options = {}) {
  const answer = (request) => withFaults(faults, request, () => ({ status: 200, body: 'fine' }));
  const server = await listen({ answer });
  const http = new HttpClient({ timeoutSeconds: 5, ...options });
  onTestFinished(() => http.close().then(server.close));
  const send = (method = 'GET') => http.send({ method, url: new URL('/x', server.url) }, signal);
  return { server, http, send };
}

const dropped = { connection: 'drop' };
const busy = { status: 429, headers: { 'retry-after': '0' } };

test.each([
  ['GET', dropped, undefined, 2],
  ['GET', busy, undefined, 5],
  ['GET', { ...busy, status: 503 }, undefined, 5],
  ['GET', { status: 503 }, undefined, 1],
  ['GET', { status: 429, headers: { 'retry-after': '60' } }, undefined, 1],
  ['GET', busy, ['closed'], 1],
  ['GET', dropped, ['busy'], 1],
  ['POST', dropped, undefined, 1],
  ['POST', { status: 421 }, undefined, 1],
  ['PUT', busy, undefined, 1],
  ['DELETE', dropped, undefined, 1],
])(
  'a %s that always meets %j, with retryOn %j, is sent %i times',
  async (method, fault, retryOn, times) => {
    const { server, send } = await setUp([fault], { retryOn });
    await Promise.allSettled([send(method)]);
    expect(server.requests).toHaveLength(times);
  },
);

test('a redirect is returned, and its error says why', async () => {
  const { server, send } = await setUp([{ status: 307, headers: { location: '/y' }, times: 1 }]);
  expect(statusError(await send(), '').message).toMatch(/^GET \/x answered 307.*not followed/);
  expect(server.requests).toHaveLength(1);
});

test.each([
  { body: 'x'.repeat(1001) },
  { body: gzipSync('x'.repeat(1001)), headers: { 'content-encoding': 'gzip' } },
])('a reply is bounded, also after decompression (%#)', async (reply) => {
  const faults = [{ status: 200, ...reply }];
  await expect((await setUp(faults, { maxReplyBytes: 1000 })).send()).rejects.toThrow(
    'larger than 1000 bytes',
  );
  expect((await (await setUp(faults, { maxReplyBytes: 1001 })).send()).text).toHaveLength(1001);
});

test('only a request that found no connection is known to be unsent', async () => {
  const { server, send } = await setUp([dropped]);
  const lost = await send('POST').catch((error) => error);
  expect([lost instanceof ConnectorError, lost instanceof UnsentError]).toEqual([true, false]);
  await server.close();
  await expect(send('POST')).rejects.toBeInstanceOf(UnsentError);
});

test('a write that times out while connecting is not sent afterwards', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { server, send } = await setUp([], { timeoutSeconds: 0.5, route: { tls: () => held } });
  await expect(send('POST')).rejects.toThrow('POST /x got no answer within 0.5 s');
  release({});
  await send();
  expect(server.requests.map(({ method }) => method)).toEqual(['GET']);
});

test('a failure shows no secret, and has no cause that could', async () => {
  const route = { tls: () => Promise.reject(new Error('cannot use hunter2')) };
  const { send } = await setUp([], { route, secrets: () => ['hunter2'] });
  const error = await send().catch((thrown) => thrown);
  expect([error.problem, error.cause]).toEqual(['GET /x failed: cannot use [redacted]', undefined]);
});

test('a paged list is read to its end, and no further than its limit', async () => {
  const read = async (token = '0') => ({
    items: [token],
    next: token < '2' ? String(+token + 1) : '',
  });
  expect(await allPages('it', read, 3)).toEqual(['0', '1', '2']);
  await expect(allPages('it', read, 2)).rejects.toThrow('it did not end after 2 pages');
  await expect(allPages('it', async () => ({ items: [], next: 'a' }))).rejects.toThrow('same page');
});
