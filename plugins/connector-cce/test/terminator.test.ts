import { checkRemoval } from '@berth/testkit';
import { expect, test } from 'vitest';
import { cce } from '../src/index.js';
import { countOf, serve, setUp, skipSeconds, webPool } from './support.js';

const signal = new AbortController().signal;
const ORDER = { nodeId: '192.168.0.10', decisionId: 'd1', aheadIds: [] };
const saying = (words) => expect.stringContaining(words);

async function deleting(pools = [webPool()], { options = {}, ...settings } = {}) {
  const given = await setUp(pools, { options: { nodeRemoval: 'delete', ...options }, ...settings });
  const { terminator } = given.connection;
  const { ticket } = await terminator.prepare(ORDER, signal);
  return {
    ...given,
    obstacle: (more = {}) => terminator.obstacle({ ...ORDER, ...more }, signal),
    send: () => terminator.send(ORDER, ticket, signal),
    state: async () => (await terminator.progress(ORDER, ticket, signal)).state,
  };
}

async function outcomesWith(connectorFor) {
  const server = await serve();
  const options = { ...server.options, nodeRemoval: 'delete' };
  const results = await checkRemoval(connectorFor(server), {
    options,
    nodeId: ORDER.nodeId,
    advance: () => server.step(),
  });
  return results.map(({ status, problem }) => problem ?? status);
}

test('a removal passes the conformance suite', async () => {
  expect(await outcomesWith(() => cce)).toEqual(Array(5).fill('passed'));
});

test('the conformance suite catches a terminator that takes another node along', async () => {
  const careless = (server) => ({
    ...cce,
    async connect(...given) {
      const connection = await cce.connect(...given);
      const send = connection.terminator.send.bind(connection.terminator);
      connection.terminator.send = (...call) =>
        send(...call).finally(() => countOf(server, 'delete') && server.resize('web', 'big', -1));
      return connection;
    },
  });
  expect((await outcomesWith(careless)).at(-1)).toContain('Another node has changed');
});

test.each([
  ['has to be unsubscribed', (server) => (server.group('web').nodes[0].prepaid = true)],
  [
    'scale-in protection',
    (server) => (server.group('web').nodes[0].annotations = { 'lock-scale-down': 'true' }),
  ],
  [
    'several nodes in CCE',
    (server) => (server.kubernetes.nodes[0].spec.providerID = server.group('web').nodes[1].uid),
  ],
  ['no node in CCE', (server) => (server.kubernetes.nodes[0].status.addresses = [])],
  [
    'does not say so',
    (server) =>
      (server.kubernetes.nodes[0].metadata.labels['cce.cloud.com/cce-nodepool'] = 'other'),
  ],
  [
    'its phase in CCE is Installing',
    (server) => (server.group('web').nodes[0].phase = 'Installing'),
  ],
])('a plan keeps the node, and nothing is deleted: %s', async (words, change) => {
  const { server, read, obstacle, send } = await deleting();
  change(server);
  expect((await read()).nodes[0]).toMatchObject({ protected: true, statusReason: saying(words) });
  expect([await obstacle(), await send()]).toEqual([saying(words), { refused: saying(words) }]);
  expect(countOf(server, 'delete')).toBe(0);
});

test.each([
  ['minimum of pool web is 3', { minNodes: 3 }, {}, {}],
  [
    'minimum of pool web is 2',
    {},
    { options: { minNodes: { web: 2 } } },
    { aheadIds: ['192.168.0.11'] },
  ],
  [
    'minimum of group big',
    { groups: webPool({}, { minNodes: 1 }).groups },
    {},
    { nodeId: '192.168.0.12' },
  ],
  ['autoscaler add-on', { autoscaling: true }, { addons: ['autoscaler'] }, {}],
  ['only with accessKey', {}, { login: 'token' }, {}],
])('the drain does not begin: %s', async (words, pool, settings, order) => {
  expect(await (await deleting([webPool(pool)], settings)).obstacle(order)).toContain(words);
});

test('after a lost reply it is not sent again, and the pool is held until its size shows it', async () => {
  const { server, send, state } = await deleting([webPool()], { laggingReads: 2 });
  server.fail({ call: 'delete', outcome: 'lost-reply' });
  await expect(send()).rejects.toThrow('DELETE');
  expect([await send(), await state(), await state()]).toEqual([
    undefined,
    'requested',
    'deleting',
  ]);
  server.step();
  expect([await state(), countOf(server, 'delete'), server.group('web').target]).toEqual([
    'deleted',
    1,
    1,
  ]);
});

test('a request that is held up expires, and a missing permission is named', async () => {
  const { server, send, state } = await deleting();
  server.fail({ call: 'delete', outcome: 'late-request' });
  await expect(send()).rejects.toThrow('DELETE');
  skipSeconds(12);
  expect([server.deliverLate(), await state()]).toEqual([[401], 'absent']);
  server.fail({ call: 'delete', outcome: 'forbidden' });
  expect(await send()).toEqual({ refused: saying('cce:node:delete') });
});

test('without the list of nodes, a read keeps every node, and berth check names the permission', async () => {
  const { server, read, check } = await deleting();
  server.fail({ call: 'nodes', outcome: 'forbidden', times: 9 });
  expect((await read()).nodes.map((node) => node.protected)).toEqual([true, true, true]);
  expect((await check()).at(-1)).toMatchObject({ level: 'error', fix: saying('cce:node:list') });
});
