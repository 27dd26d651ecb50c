import { expect, test, vi } from 'vitest';
import { connect, serve, setUp } from './support.js';

async function setUpPair(options = {}) {
  const first = await serve();
  const second = await serve({ token: first.token });
  const urls = [first.url, second.url];
  return { first, second, ...(await connect({ urls, token: first.token, ...options })) };
}

test.each([
  { status: 500, reason: 'ipcc_send_rec failed' },
  { status: 502, body: '<html>Bad gateway</html>' },
  { status: 200, body: '<html>Welcome</html>' },
  { status: 200, body: '{"data":null}' },
  { connection: 'drop' },
  { connection: 'hang' },
])('moves on from a URL that gives %j, and stays with the next', async (fault) => {
  const { first, read } = await setUpPair({ timeoutSeconds: 4 });
  first.faults.push(fault);
  expect((await read()).nodes).toHaveLength(5);
  first.faults.length = first.requests.length = 0;
  await read();
  expect(first.requests).toEqual([]);
});

test('moves on from a URL where nothing listens', async () => {
  const { first, read } = await setUpPair();
  await first.close();
  expect((await read()).nodes).toHaveLength(5);
});

test('without quorum it tries the other URLs, then fails with each cause', async () => {
  const { first, second, read } = await setUpPair();
  first.cluster.quorate = false;
  first.cluster.guests.length = 0;
  expect((await read()).workloads).toHaveLength(40);

  await second.close();
  await expect(read()).rejects.toThrow(
    /ECONNREFUSED.*\n.*cluster demo has no quorum.*pvecm status/,
  );
});

test('a read that is given up stops, and the next starts at another URL', async () => {
  const { first, second, read } = await setUpPair();
  first.faults.push({ connection: 'hang' });
  const caller = new AbortController();
  const reading = read(caller.signal);
  await vi.waitUntil(() => first.requests.length > 0, 10_000);
  caller.abort(new Error('given up'));
  await expect(reading).rejects.toThrow('given up');
  expect(second.requests).toEqual([]);

  await read();
  expect(first.requests).toHaveLength(1);
});

test('a connection that closes under a GET is tried again', async () => {
  const { server, read } = await setUp();
  server.faults.push({ path: '/cluster/resources', connection: 'drop', times: 1 });
  expect((await read()).nodes).toHaveLength(5);
});

test('a redirect is not followed', async () => {
  const [{ server, read }, elsewhere] = [await setUp(), await serve()];
  server.faults.push({ status: 307, headers: { location: `${elsewhere.url}/api2/json/version` } });
  await expect(read()).rejects.toThrow('redirects are not followed');
  expect(elsewhere.requests).toEqual([]);
});

test('a reply without nodes is not an empty cluster', async () => {
  await expect((await setUp({ resources: [] })).read()).rejects.toThrow('lists no nodes');
});
