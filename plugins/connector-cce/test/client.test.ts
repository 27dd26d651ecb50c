import { expect, test } from 'vitest';
import { countOf, FLAVORS, setUp, skipSeconds, webPool } from './support.js';

const failureOf = (work) => work.then(() => 'no failure', String);

test.each(['access-key', 'temporary-key'])('logs in by %s', async (login) => {
  const { server, order } = await setUp(undefined, { login });
  await (await order()).send();
  expect(server.group('web', 'big').target).toBe(3);
});

test('a token reads, and orders nothing, since its requests would never expire', async () => {
  const { server, read, prepare, check } = await setUp(undefined, { login: 'token' });
  expect((await read()).flavor('large').unavailable).toBeUndefined();
  const refused = expect.stringContaining('accessKey and secretKey');
  expect(await prepare()).toEqual({ refused, outOfCapacity: false });
  expect(await check()).toContainEqual({ level: 'warning', message: refused });
  expect(server.calls).not.toContain('scale');
});

test.each([
  ['access-key', { secretKey: 'hunter2' }, 'check accessKey and secretKey'],
  ['access-key', { accessKey: 'hunter2' }, 'ak [redacted] not exist'],
  ['temporary-key', { securityToken: 'hunter2' }, 'have not expired'],
  ['token', { token: 'hunter2' }, 'get a new project-scoped token'],
])('a wrong %s says what to check', async (login, options, fix) => {
  const { read } = await setUp(undefined, { login, options });
  const message = await failureOf(read());
  expect(message).toMatch(/answered 401 APIGW.0301 .*\(request [\da-f]{32}\)/);
  expect(message).toContain(fix);
  expect(message).not.toContain('hunter2');
});

test('a security token that the server repeats is blanked, even where the text is cut', async () => {
  const { server, prepare } = await setUp(undefined, { login: 'temporary-key' });
  const { securityToken } = server.options;
  const body = { error_msg: `${'x'.repeat(280)} ${securityToken}` };
  server.fail({ call: 'pools', outcome: { status: 401, body } });
  const message = await failureOf(prepare());
  expect(message).toContain('[redacted]');
  expect(message).not.toContain(securityToken.slice(0, 8));
});

test('a wrong clock is named', async () => {
  const { read } = await setUp(undefined, { clockSkewSeconds: 16 * 60 });
  await expect(read()).rejects.toThrow(/signature expired.*clock/);
});

test('a redirect is not followed', async () => {
  const { server, read } = await setUp(undefined, { login: 'token' });
  const headers = { location: `${server.url}/api/v3/addons` };
  server.fail({ call: 'pools', outcome: { status: 307, headers } });
  await expect(read()).rejects.toThrow(/answered 307.*redirects are not followed/);
});

test.each([
  ['bad-gateway', 'answered 502 <html>'],
  ['lost-request', 'nodepools failed: '],
  [{ status: 400, body: { error: { code: 'Ecs.0005', message: 'bad' } } }, '400 Ecs.0005 bad'],
  [{ status: 200, body: '<html>Sign in</html>' }, 'cannot read, at the body'],
  [{ status: 200, body: { hello: 1 } }, 'cannot read'],
  [
    { status: 200, body: { items: [{ spec: { initialNodeCount: -1 } }] } },
    'at items.0.spec.initialNodeCount',
  ],
])('a read fails on %j', async (outcome, problem) => {
  const { server, read } = await setUp();
  server.fail({ call: 'pools', outcome });
  await expect(read()).rejects.toThrow(problem);
});

test('a silent server is given up on, or left when Berth aborts', async () => {
  const { server, read } = await setUp(undefined, { options: { timeoutSeconds: 1 } });
  server.fail({ call: 'pools', outcome: 'silence', times: 2 });
  await expect(read()).rejects.toThrow('no answer within 1 s');
  await expect(read(AbortSignal.timeout(20))).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('flavors are read page by page, cached, and kept while ECS is down', async () => {
  const { server, read } = await setUp([webPool({}, { nodes: 0 })], { pageSize: 1 });
  expect((await read()).flavor('large').cpuCores).toBe(7.91);
  await read();
  expect(countOf(server, 'flavors')).toBe(FLAVORS.length + 1);

  skipSeconds(121);
  server.fail({ call: 'flavors', outcome: 'throttled' });
  const { flavor, warnings } = await read();
  expect(flavor('large').cpuCores).toBe(7.91);
  expect(warnings).toEqual([expect.stringMatching(/may be out of date.*429/)]);
  skipSeconds(121);
  expect((await read()).warnings).toEqual([]);
});

test('a server that ignores the marker is not asked for ever', async () => {
  const { server, read } = await setUp();
  const body = { flavors: [{ id: 'large', vcpus: '8', ram: 16384 }] };
  server.fail({ call: 'flavors', outcome: { status: 200, body }, times: Infinity });
  expect((await read()).flavor('large').unavailable).toBeUndefined();
  expect(countOf(server, 'flavors')).toBe(2);
});
