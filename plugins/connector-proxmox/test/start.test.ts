import { expect, test } from 'vitest';
import {
  connect,
  connectByPassword,
  disksOn,
  guest,
  serve,
  setUpGuests,
  smallCluster,
} from './support.js';

const token = 'berth@pve!ci=secret';
const serveOne = () => serve({ token, cluster: smallCluster([guest(100)]) });
const posts = ({ requests }) =>
  requests.filter(({ method, path }) => method === 'POST' && path.endsWith('/migrate'));

async function twoUrls() {
  const servers = [await serveOne(), await serveOne()];
  return { servers, ...(await connect({ urls: servers.map(({ url }) => url), token })) };
}

test.each([
  [{}, {}],
  [{ status: 'stopped' }, { wasRunning: false }],
  [{ disks: disksOn('lvm') }, { copyLocalDisks: true }],
  [
    { type: 'lxc', status: 'stopped' },
    { kind: 'container', wasRunning: false },
  ],
  [{ type: 'lxc' }, { kind: 'container', restartContainers: true }],
])('moves %j with %j, on 8 and 9', async (fields, order) => {
  for (const version of [8, 9]) {
    const { server, start, progress } = await setUpGuests(
      [guest(100, fields)],
      {},
      { version, migrationMs: 0 },
    );
    expect(await progress(await start(order), order)).toEqual({ state: 'succeeded' });
    expect(server.migrations).toEqual([{ vmid: 100, from: 'a', to: 'b', done: true }]);
  }
});

test('local disks are not copied unless the order allows it', async () => {
  const { server, start, progress } = await setUpGuests([guest(100, { disks: disksOn('lvm') })]);
  expect((await progress(await start())).reason).toContain('with-local-disks');
  expect(server.migrations).toEqual([]);
});

test.each([
  ['VM is locked (backup)', { lock: 'backup' }, {}],
  ['does not exist', { node: 'c' }, {}],
  ['needs online or restart', { type: 'lxc' }, { kind: 'container' }],
])('is refused: %s', async (text, fields, order) => {
  const { start } = await setUpGuests([guest(100, fields)]);
  expect(await start(order)).toEqual({ refused: expect.stringContaining(text) });
});

test.each([400, 401, 403, 501, 595])(
  '%i is a refusal, and no other URL is tried',
  async (status) => {
    const { servers, start } = await twoUrls();
    servers[0].faults.push({ method: 'POST', status });
    expect(await start()).toEqual({ refused: expect.stringContaining(String(status)) });
    expect(servers.map((server) => posts(server).length)).toEqual([1, 0]);
  },
);

test.each([
  { status: 596 },
  { status: 597 },
  { status: 599 },
  { status: 504 },
  { status: 500, reason: 'Internal Server Error' },
  { status: 200, body: '{"data":null}' },
  { connection: 'drop' },
  { connection: 'lose-reply' },
])('after %j nobody knows, and nothing is sent again', async (fault) => {
  const { servers, start } = await twoUrls();
  servers[0].faults.push({ method: 'POST', times: 1, ...fault });
  await expect(start()).rejects.toThrow('POST /nodes/a/qemu/100/migrate');
  expect(servers.map((server) => posts(server).length)).toEqual([1, 0]);
});

test('after a timeout nobody knows', async () => {
  const server = await serveOne();
  server.faults.push({ method: 'POST', connection: 'hang' });
  const { start } = await connect({ urls: [server.url], token, timeoutSeconds: 4 });
  await expect(start()).rejects.toThrow('no answer');
  expect(posts(server)).toHaveLength(1);
});

test('a URL that takes no connection is passed over, and with none left it is a refusal', async () => {
  const { servers, start } = await twoUrls();
  await servers[0].close();
  expect(await start()).toEqual({ handle: expect.stringMatching(/^UPID:a:/) });
  const { start: startAlone } = await connect({ urls: [servers[0].url], token });
  expect(await startAlone()).toEqual({ refused: expect.stringContaining('nothing was sent') });
});

test('a lapsed ticket is a refusal, and the next start logs in again', async () => {
  const server = await serveOne();
  const { read, start } = await connectByPassword(server);
  await read();
  server.revokeTickets();
  // This order needs no look at the cluster, which would renew the ticket.
  const order = { copyLocalDisks: true, wasRunning: false };
  expect(await start(order)).toHaveProperty('refused');
  expect(await start(order)).toHaveProperty('handle');
  expect(posts(server)).toHaveLength(2);
});

test('the bandwidth limit is sent in whole KiB/s', async () => {
  const server = await serveOne();
  await (await connect({ urls: [server.url], token, bandwidthLimitMiBps: 1.1 })).start();
  expect(posts(server)[0].parameters).toMatchObject({ bwlimit: '1126' });
});

test.each([
  ['1', 9, {}],
  [undefined, 8, {}],
  [undefined, 9, { pveVersion: '8.4.21' }],
])('with-conntrack-state is %s on version %i, from a node with %j', async (sent, version, node) => {
  const { server, start } = await setUpGuests([guest(100)], {}, { version });
  Object.assign(server.cluster.nodes[0], node);
  expect(await start()).toHaveProperty('handle');
  expect(posts(server)[0].parameters['with-conntrack-state']).toBe(sent);
});

test('nothing is sent when a look that comes first fails', async () => {
  const { server, start } = await setUpGuests([guest(100)]);
  server.faults.push({ path: /capabilities/, status: 596 });
  expect(await start()).toEqual({ refused: expect.stringContaining('nothing was sent') });
  expect(posts(server)).toEqual([]);
});

test('a 400 names the parameter', async () => {
  const { start } = await setUpGuests([guest(100)]);
  expect((await start({ toNodeId: 'a' })).refused).toContain('target: is the source node');
});
