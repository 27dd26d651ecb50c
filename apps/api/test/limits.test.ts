// The stated limits, as a client meets them. Those of a query's size and cost are in query-limits.test.ts.
import { node, vm } from '@berth/testkit';
import { createClient } from 'graphql-ws';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { runsLongTests } from '../../../tests/support/long.js';
import { Replayer } from '../src/features/decisions/replayer.js';
import { Planner } from '../src/features/planner/planner.js';
import { ClusterWriter } from '../src/store/writer/cluster-writer.js';
import { ADMIN_TOKEN, refusal, reservationOf } from './support/client.js';
import { tokenFor } from './support/platform.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const MIB = 2 ** 20;
const list = (length, make) => Array.from({ length }, (_, at) => make(at));
const COSTLY =
  'query ($n: Int) { decisions(first: $n) { nodes { ... on PlaceDecision { placements { candidates(first: 6) { nodeId } } } } } }';

async function serve() {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  return { world, api };
}

async function errorIn(responding) {
  const response = await responding;
  const [{ message, extensions }] = (await response.json()).errors;
  return { status: response.status, message, ...extensions };
}

function padded(query, bytes) {
  const body = Buffer.alloc(bytes, ' ');
  body.write(JSON.stringify({ query }));
  return body;
}

/** Gives a function that sends an operation, and resolves with the first thing that comes of it. */
function openSocket(url, token = ADMIN_TOKEN) {
  const client = createClient({
    url: `${url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${token}` },
    retryAttempts: 0,
    lazyCloseTimeout: 60_000,
  });
  onTestFinished(() => Promise.resolve(client.dispose()).catch(() => {}));
  return (query, variables = {}) =>
    new Promise((resolve) => {
      client.subscribe(
        { query, variables },
        {
          next: ({ data, errors }) => resolve(errors?.[0].extensions ?? data),
          error: (error) =>
            resolve(Array.isArray(error) ? error[0].extensions : Reflect.get(error, 'code')),
          complete: () => resolve(undefined),
        },
      );
    });
}

test('a query past a limit is refused alike by POST, by GET and on a socket, and nothing of it runs', async () => {
  const { api } = await serve();
  const extensions = {
    code: 'LIMIT_EXCEEDED',
    limit: 'cost',
    maximum: 2_000_000,
    actual: 20_101_000,
    retryable: false,
  };
  const message = expect.stringMatching(/costs 20,101,000, and the limit is 2,000,000\. Lower/);
  const post = (n) => api.post(JSON.stringify({ query: COSTLY, variables: { n } }));
  const get = (n) =>
    fetch(`${api.url}/graphql?query=${encodeURIComponent(COSTLY)}&variables={"n":${n}}`, {
      headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    });
  for (const send of [post, get]) {
    expect((await send(10)).status).toBe(200);
    expect(await errorIn(send(1000))).toEqual({ status: 400, message, ...extensions });
  }

  const send = openSocket(api.url);
  expect(await send(COSTLY, { n: 1000 })).toEqual(extensions);
  expect(await send(`{ viewer { ${'name '.repeat(1000)} } }`)).toMatchObject({ limit: 'repeats' });
  expect(await send('{ viewer')).toMatchObject({ code: 'GRAPHQL_PARSE_FAILED' });
  expect(await send(COSTLY, { n: 10 })).toEqual({ decisions: { nodes: [] } });
  expect(await send('{ viewer { name } }'.padEnd(MIB))).toBe(1009);

  const plans = list(20, (at) => `p${at}: rebalance(input: { clusterId: "c" }) { id }`);
  expect(await refusal(api.send(`mutation { ${plans.join(' ')} }`))).toMatchObject({
    code: 'LIMIT_EXCEEDED',
  });
  expect((await api.decisions()).nodes).toEqual([]);
  expect(await errorIn(api.post('{"query":"{ viewer"}'))).toMatchObject({
    status: 400,
    code: 'GRAPHQL_PARSE_FAILED',
    retryable: false,
  });
});

test('a body past its limit gets a 413 that names it', async () => {
  const { api } = await serve();
  const query = '{ viewer { name } }';
  expect(await errorIn(api.post(padded(query, 128 * MIB + 1)))).toEqual({
    status: 413,
    code: 'LIMIT_EXCEEDED',
    limit: 'bodyBytes',
    maximum: 128 * MIB,
    actual: 128 * MIB + 1,
    retryable: false,
    message: expect.stringContaining('134,217,729 bytes, and the limit is 134,217,728.'),
  });

  const placer = api.as(await tokenFor(api, {}));
  expect((await placer.post(padded(query, 16 * MIB))).status).toBe(200);
  expect(await errorIn(placer.post(padded(query, 16 * MIB + 1)))).toMatchObject({
    status: 413,
    maximum: 16 * MIB,
    message: expect.stringContaining("OPERATOR's token"),
  });
  expect(await errorIn(api.post(`[${'0,'.repeat(9_999_999)}0]`))).toMatchObject({
    status: 413,
    limit: 'jsonValues',
    actual: 10_000_001,
  });

  // Other paths are reached without a token.
  const elsewhere = (body) =>
    fetch(`${api.url}/nothing`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
  expect((await elsewhere('{"never parsed')).status).toBe(404);
  expect(await errorIn(elsewhere(padded(query, MIB + 1)))).toMatchObject({
    status: 413,
    maximum: MIB,
  });
});

test.runIf(runsLongTests)(
  'large bodies that wait are bounded, and small ones are served meanwhile',
  async () => {
    const { world, api } = await serve();
    const blocker = new pg.Client({ connectionString: world.databaseUrl });
    await blocker.connect();
    onTestFinished(() => blocker.end());
    await blocker.query("BEGIN; SELECT FROM clusters WHERE id = 'c' FOR UPDATE");

    const push = padded(
      'mutation { putInventory(clusterId: "c", inventory: {}) { id } }',
      128 * MIB,
    );
    const query = '{ viewer { name } }';
    // Whichever comes last is the one too many.
    const pushes = list(3, () => api.post(push));
    expect(await errorIn(Promise.race(pushes))).toMatchObject({
      status: 503,
      code: 'OVERLOADED',
      retryable: true,
      message: expect.stringContaining('256 MiB'),
    });
    expect(await api.send(query)).toEqual({ name: 'admin' });

    await blocker.query('COMMIT');
    const accepted = (await Promise.all(pushes)).filter(({ ok }) => ok);
    expect(await Promise.all(accepted.map((reply) => reply.json()))).toEqual(
      list(2, () => ({ data: { putInventory: { id: 'c' } } })),
    );
    expect((await api.post(padded(query, MIB))).status).toBe(200);
  },
);

test('an input may reach its stated limit, and one past it is told the limit', async () => {
  const { api } = await serve();
  const place = (fields, more = {}) => api.place('c', [vm('x', { memoryMiB: 1, ...fields })], more);
  const paged = (field, selection) => (first) =>
    api.send(`query ($first: Int) { ${field}first: $first) { ${selection} } }`, { first });
  const { id } = reservationOf(await place({}));
  const text = (length) => 'x'.repeat(length);
  const limits = [
    [
      500,
      (count) =>
        api.preview(
          'c',
          list(count, (at) => vm(`w${at}`, { cpuCores: 0, memoryMiB: 1 })),
        ),
    ],
    [1000, (maxMigrations) => api.rebalance('c', { maxMigrations })],
    [64, (count) => place({ disks: list(count, () => ({ sizeGiB: 1 })) })],
    [64, (count) => place({ tolerations: list(count, (at) => ({ key: `k${at}` })) })],
    [64, (count) => place({ affinity: list(count, (at) => ({ group: at, mode: 'APART' })) })],
    [256, (length) => place({ name: text(length) })],
    [256, (length) => place({ labels: { [text(length)]: 'v' } })],
    [256, (length) => place({ labels: { k: text(length) } })],
    [2000, (length) => api.release(id, { reason: text(length) })],
    [604_800, (ttlSeconds) => place({}, { ttlSeconds })],
    [1000, paged('decisions(', 'nodes { id }')],
    [1000, paged('events(', 'nodes { id }')],
    [1000, paged('actions(clusterId: "c", ', 'id')],
    [100, paged('backtests(clusterId: "c", ', 'id')],
  ];
  for (const [most, call] of limits) {
    await call(most);
    expect(await refusal(call(most + 1))).toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining(`at most ${Number(most)}`),
    });
  }
  for (const [name, most] of Object.entries({ nodes: 10_000, workloads: 200_000 })) {
    expect(await refusal(api.put('c', { [name]: list(most + 1, () => ({})) }))).toMatchObject({
      message: `inventory.${name}: must have at most ${most} entries`,
    });
  }
});

test('a socket has at most 100 open operations, and a token 200 subscriptions', async () => {
  const { api } = await serve();
  const subscription = 'subscription { actionChanged(clusterId: "c") { id } }';
  const overloaded = { code: 'OVERLOADED', retryable: true, retryAfterSeconds: expect.any(Number) };
  const [first, second, third] = list(3, () => openSocket(api.url));
  const ended = [];
  for (const send of [first, second]) {
    list(100, () => send(subscription).then((end) => ended.push(end)));
    expect(await send('{ viewer { name } }')).toEqual(overloaded);
  }
  // One to a placement's actions has nothing to wait for, and so ends at once if it is let in.
  const { id } = await api.place('c', [vm('x')]);
  // A token's operations take their turns in order, so this one follows them all.
  await third('{ viewer { name } }');
  const probe = `subscription { actionChanged(decisionId: "${id}") { id } }`;
  await eventually(() => third(probe)).toMatchObject(overloaded);
  const another = openSocket(api.url, await tokenFor(api, { role: 'AUDITOR' }));
  expect(await another(probe)).toBeUndefined();

  // While they are idle, all of them share one statement for each look.
  const query = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => query.mockRestore());
  const sent = (part) =>
    query.mock.calls.filter(([one]) => (one.text ?? one).includes(part)).length;
  await eventually(() => sent('AS "headSequence"')).toBeGreaterThanOrEqual(2);
  expect(query.mock.calls.length).toBeLessThan(200);
  expect(ended).toEqual([]);
});

test('at most 20 backtests wait on a cluster', async () => {
  const { world, api } = await serve();
  // Other replicas have these in hand.
  await world.sql(`INSERT INTO backtests (id, cluster_id, actor, created_at, strategy, period_to, status, total)
    SELECT gen_random_uuid(), 'c', 'admin', now(), '{"name":"topsis","version":"1","options":{}}', now(), 'RUNNING', 1
    FROM generate_series(1, 20);
    INSERT INTO leases SELECT 'backtest', id, id, now() + '1 hour', false FROM backtests`);
  expect(await refusal(api.startBacktest('c', { name: 'topsis' }))).toMatchObject({
    code: 'OVERLOADED',
    message: expect.stringContaining('20 backtests'),
  });
  await api.cancelBacktest((await world.sql('SELECT id FROM backtests'))[0].id);
  expect(await api.startBacktest('c', { name: 'topsis' })).toMatchObject({ status: 'QUEUED' });
});

test('at most 100 plans wait for a thread, and each has 120 seconds', async () => {
  const deadline = new AbortController();
  const timeout = vi
    .spyOn(AbortSignal, 'timeout')
    .mockImplementation(() => AbortSignal.any([deadline.signal]));
  const planner = new Planner({ setup: { pluginSources: [] }, onReload() {} });
  onTestFinished(() => planner.onApplicationShutdown());
  const refusals = list(110, () => refusal(planner.plan({})));
  deadline.abort();

  const codes = (await Promise.all(refusals)).map(({ code }) => code);
  expect(codes.slice(0, 100)).toEqual(list(100, () => 'STRATEGY_FAILED'));
  expect(await refusals.at(-1)).toMatchObject({ code: 'OVERLOADED', retryable: true });
  expect(timeout).toHaveBeenCalledWith(120_000);
});

test('at most 1,000 replays wait their turn', async () => {
  const registry = { strategies: { versionOf: () => '1' }, pluginsFor: () => ({}) };
  const replayer = new Replayer({ setup: { registry } }, { sql: () => new Promise(() => {}) });
  const decision = {
    kind: 'PLACE',
    strategy: { name: 'any', version: '1' },
    filters: [],
    policy: {},
    answer: {},
    request: { clusterId: 'c', workloads: [vm('x')] },
    snapshotHash: 'any',
  };
  const ended = [];
  // One runs, and never ends.
  list(1001, () => void replayer.replay(decision).finally(() => ended.push(decision)));
  expect(await refusal(replayer.replay(decision))).toMatchObject({ code: 'OVERLOADED' });
  expect(ended).toEqual([]);
});

test('at most 10,000 requests wait on a cluster', async () => {
  const stuck = { transactionAfter: () => new Promise(() => {}) };
  const writer = new ClusterWriter(stuck, { id: 'c' }, Date.now);
  const requests = list(10_001, (at) => writer.submit(() => {}).catch(({ code }) => [at, code]));
  expect(await Promise.race(requests)).toEqual([10_000, 'OVERLOADED']);
});
