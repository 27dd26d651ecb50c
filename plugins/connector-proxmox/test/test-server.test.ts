import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { byId, serve, skipSeconds } from './support.js';

async function call(server, path, { method = 'GET', headers = {}, body = '' } = {}) {
  const framing = headers['transfer-encoding'] ? {} : { 'content-length': body.length };
  const outgoing = request(`${server.url}/api2/json${path}`, {
    method,
    headers: { authorization: `PVEAPIToken=${server.token}`, ...framing, ...headers },
  });
  const [reply] = await once(outgoing.end(body), 'response');
  const bytes = await buffer(reply);
  const text = String(reply.headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes);
  const { statusCode: status, statusMessage: reason } = reply;
  return { status, reason, headers: reply.headers, text, ...(text && JSON.parse(text)) };
}

const rowsOf = async (server) => (await call(server, '/cluster/resources')).data;
const post = (body, headers = {}) => ({ method: 'POST', body, headers });

test.each([
  ['/version?verbose=1', 'verbose'],
  ['/cluster/resources?type=guest', 'type'],
  ['/nodes/pve_1/status', 'node'],
  ['/nodes/pve1/qemu/99/config', 'vmid'],
  ['/nodes/pve1/qemu/100/config?current=maybe', 'current'],
  ['/access/permissions?userid=root', 'userid'],
  ['/nodes/pve1/qemu/100/migrate', 'target', post('target=pve1')],
  ['/nodes/pve1/qemu/100/migrate', 'restart', post('target=pve2&restart=1')],
  ['/nodes/pve1/qemu/100/migrate', 'force', post('target=pve2&force=1')],
  ['/nodes/pve1/tasks/nothing/status', 'upid'],
  ['/access/ticket', 'password', post('username=berth@pve')],
  ['/access/ticket', 'privs', post('username=berth@pve&password=x&path=/')],
])('%s is a 400 that names %s', async (path, parameter, options = {}) => {
  const { status, reason, errors } = await call(await serve(), path, options);
  expect([status, reason]).toEqual([400, 'Parameter verification failed.']);
  expect(Object.keys(errors)).toEqual([parameter]);
});

test.each([
  ['/nowhere', {}, 501, "Method 'GET /nowhere' not implemented"],
  ['/version', { body: 'a=1' }, 501, 'no body'],
  ['/access/ticket', post('a=1', { 'transfer-encoding': 'chunked' }), 501, 'chunked'],
  ['/access/ticket', post('a'.repeat(600_000)), 501, 'too large'],
  ['/access/ticket', post('a=1', { 'content-type': 'text/plain' }), 506, 'text/plain'],
  ['/cluster/ha/groups', {}, 500, 'migrated to rules'],
  ['/nodes/pve1/qemu/100/migrate', post('target=pve2'), 500, 'needs online'],
  ['/nodes/pve9/status', {}, 500, 'no such cluster node'],
  ['/nodes/pve2/qemu/100/config', {}, 500, 'does not exist'],
])('%s is refused, and the connection closed (%#)', async (path, options, status, reason) => {
  expect(await call(await serve(), path, options)).toMatchObject({
    status,
    reason: expect.stringContaining(reason),
    data: null,
    headers: { connection: 'close' },
  });
});

test('takes a JSON body', async () => {
  const server = await serve();
  const body = JSON.stringify({ username: server.username, password: server.password });
  const reply = await call(
    server,
    '/access/ticket',
    post(body, { 'content-type': 'application/json' }),
  );
  expect(reply.data.ticket).toMatch(/^PVE:berth@pve:/);
});

test('a 401 has no body', async () => {
  const headers = { authorization: 'PVEAPIToken=berth@pve!test=wrong' };
  expect(await call(await serve(), '/version', { headers })).toMatchObject({
    status: 401,
    text: '',
  });
});

test('missing rights give 200 with less data, or 403', async () => {
  const server = await serve({ acl: {} });
  const rows = await rowsOf(server);
  expect(new Set(rows.map((row) => row.type))).toEqual(new Set(['node', 'network']));
  expect(byId(rows, 'node/pve1').status).toBe('online');
  expect(byId(rows, 'node/pve1')).not.toHaveProperty('maxmem');
  const { status, reason } = await call(server, '/cluster/status');
  expect([status, reason]).toEqual([403, 'Permission check failed (/, Sys.Audit)']);
});

test("a dead node's guests still read as running, and calls to it get 595 without JSON", async () => {
  const server = await serve();
  server.cluster.nodes[0].status = 'offline';
  expect(byId(await rowsOf(server), 'qemu/100')).toMatchObject({ node: 'pve1', status: 'running' });
  expect(await call(server, '/nodes/pve1/status')).toMatchObject({ status: 595, text: '' });
});

test('compresses only long replies', async () => {
  const server = await serve();
  const encodingOf = async (path) =>
    (await call(server, path, { headers: { 'accept-encoding': 'gzip' } })).headers[
      'content-encoding'
    ];
  expect(await encodingOf('/cluster/resources')).toBe('gzip');
  expect(await encodingOf('/version')).toBeUndefined();
});

test.each([{}, { resources: [{ id: 'node/pve1', type: 'node', node: 'pve1', uptime: 50 }] }])(
  'uptimes rise with the clock (%#)',
  async (options) => {
    const server = await serve(options);
    const uptime = async () => byId(await rowsOf(server), 'node/pve1').uptime;
    const before = await uptime();
    skipSeconds(600);
    expect(await uptime()).toBeGreaterThanOrEqual(before + 600);
  },
);

test('the log keeps only the latest requests', async () => {
  const server = await serve();
  server.requests.push(...Array.from({ length: 1000 }, () => ({ method: 'GET', path: '/old' })));
  await call(server, '/version');
  expect(server.requests).toHaveLength(1000);
  expect(server.requests.at(-1)).toMatchObject({ method: 'GET', path: '/version', status: 200 });
});

test('a running task is listed only on request, and leaves no timer after close', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const server = await serve({ migrationMs: Infinity });
  const { data: upid } = await call(
    server,
    '/nodes/pve1/qemu/100/migrate',
    post('target=pve2&online=1'),
  );
  expect((await call(server, '/nodes/pve1/tasks')).data).toEqual([]);
  const running = [{ upid, status: 'RUNNING', user: 'berth@pve', tokenid: 'test' }];
  expect((await call(server, '/nodes/pve1/tasks?source=active')).data).toMatchObject(running);
  expect((await call(server, '/cluster/tasks')).data).toMatchObject(running);
  expect(vi.getTimerCount()).toBe(1);
  await server.close();
  expect(vi.getTimerCount()).toBe(0);
});

test('a move ends without anyone asking', async () => {
  const server = await serve({ migrationMs: 20 });
  await call(server, '/nodes/pve1/qemu/100/migrate', post('target=pve2&online=1'));
  await expect
    .poll(() => server.migrations, { timeout: 20_000 })
    .toEqual([{ vmid: 100, from: 'pve1', to: 'pve2', done: true }]);
});
