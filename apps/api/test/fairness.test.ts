// What keeps one client from stalling the others. `npm run bench -- fairness` times it.
import { once } from 'node:events';
import { request } from 'node:http';
import { node, vm } from '@berth/testkit';
import { createClient } from 'graphql-ws';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { runsLongTests } from '../../../tests/support/long.js';
import { ADMIN_TOKEN } from './support/client.js';
import { tokenFor } from './support/platform.js';
import { subscribe } from './support/subscribe.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const list = (length, make) => Array.from({ length }, (_, at) => make(at));
const aliases = (count) => list(count, (at) => `a${at}: request`).join(' ');
const labels = Object.fromEntries(list(60, (at) => [`k${at}`, 'x'.repeat(250)]));
/** A request of 0.8 MB. */
const bulky = {
  clusterId: 'c',
  reserve: false,
  workloads: list(50, (at) => vm(`w${at}`, { cpuCores: 0, memoryMiB: 1, labels })),
};

async function serve(config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  await api.put('c', { nodes: [node('a')] });
  const store = (fields = 'id') =>
    api.send(`mutation ($input: PlaceInput!) { place(input: $input) { ${fields} } }`, {
      input: bulky,
    });
  return { world, api, store };
}

/** Gives a function that lists the statements that have been sent to Postgres since. */
function watchStatements() {
  const query = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => query.mockRestore());
  return (pattern) =>
    query.mock.calls.map(([sent]) => sent.text ?? sent).filter((text) => pattern.test(text));
}

/** Resolves once the reply has begun, and reads none of it. */
async function leaveUnread(url, token, body) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const sent = request(url, { method: body ? 'POST' : 'GET', headers, agent: false });
  onTestFinished(() => void sent.destroy());
  return (await once(sent.end(body), 'response'))[0];
}

test('a page reads only what is asked for, and gives the same either way', async () => {
  const { api, store } = await serve();
  await store();
  await api.evacuate('c', ['a']);
  const pages = {
    decisions: [
      '__typename id clusterId kind createdAt actor tenant strategy outcome parentId snapshotHash summary strategyVersion',
      'request',
    ],
    events: ['id clusterId sequence at type actor decisionId hash', 'data'],
  };
  const sent = watchStatements();
  for (const [name, [brief, more]] of Object.entries(pages)) {
    const loads = sent(/e\.payload::text/).length;
    const page = await api.send(`{ ${name} { nodes { ${brief} } } }`);
    expect(sent(/e\.payload::text/)).toHaveLength(loads);
    expect(await api.send(`{ ${name} { nodes { ${brief} ... { ${more} } } } }`)).toMatchObject(
      page,
    );
    expect(sent(/e\.payload::text/).length).toBeGreaterThan(loads);
  }
});

test('a long reply arrives whole, and one past the limit is refused, over HTTP and on a socket', async () => {
  const { api, store } = await serve();
  const { id } = await store();
  const query = (count) => `{ decision(id: "${id}") { ${aliases(count)} } }`;
  const tooLarge = { code: 'LIMIT_EXCEEDED', limit: 'replySize', retryable: false };
  const whole = await api.send(query(2));
  expect(whole).toMatchObject({ a0: bulky, a1: bulky });
  await expect(api.send(query(500))).rejects.toMatchObject(tooLarge);
  await expect(store(aliases(500))).rejects.toThrow('have taken effect');

  const client = createClient({
    url: `${api.url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  onTestFinished(() => client.dispose());
  const resultsOf = async (count) => {
    const results = [];
    for await (const result of client.iterate({ query: query(count) })) results.push(result);
    return results;
  };
  expect(await resultsOf(2)).toEqual([{ data: { decision: whole } }]);
  expect(await resultsOf(500)).toMatchObject([{ errors: [{ extensions: tooLarge }] }]);
});

test("a batch's candidates are priced by the real batch and the real cluster", async () => {
  const { world, api } = await serve();
  await api.put('large', { nodes: list(1000, (at) => node(`n${at}`)) });
  const place = (clusterId, count) =>
    api.send(
      `mutation ($input: PlaceInput!) { place(input: $input) { placements { candidates(first: 10000) { nodeId terms { name } } } } }`,
      {
        input: {
          clusterId,
          workloads: list(count, (at) => vm(`w${at}`, { cpuCores: 0, memoryMiB: 1 })),
        },
      },
    );
  await expect(place('large', 500)).rejects.toMatchObject({ limit: 'cost' });
  expect(await world.sql('SELECT FROM decisions')).toEqual([]);
  expect((await place('c', 500)).placements).toHaveLength(500);
  const { placements } = await place('large', 3);
  expect(
    placements.map(({ candidates }) => new Set(candidates.map(({ nodeId }) => nodeId)).size),
  ).toEqual([1000, 1000, 1000]);
});

test('a client that leaves replies or exports unread is refused more, and others are not', async () => {
  const { api, store } = await serve();
  const { id } = await store();
  const token = await tokenFor(api, { role: 'AUDITOR' });
  const query = (count) => `{ decision(id: "${id}") { ${aliases(count)} } }`;
  const unread = await leaveUnread(
    `${api.url}/graphql`,
    token,
    JSON.stringify({ query: query(100) }),
  );
  const refused = await api.as(token).post(JSON.stringify({ query: query(1) }));
  expect(refused.headers.get('retry-after')).toBe('2');
  expect((await refused.json()).errors).toMatchObject([
    { extensions: { code: 'OVERLOADED', retryable: true, retryAfterSeconds: 2 } },
  ]);
  expect(await api.as(token).send('{ viewer { role } }')).toEqual({ role: 'AUDITOR' });
  expect(await api.send(query(1))).toHaveProperty('a0');
  unread.destroy();
  await eventually(() => api.as(token).send(query(1))).toHaveProperty('a0');

  // The log must be longer than what a connection buffers.
  for (let count = 0; count < 12; count++) await store();
  const exports = await Promise.all(list(21, () => leaveUnread(`${api.url}/audit/export`, token)));
  const turnedAway = exports.filter(({ statusCode }) => statusCode !== 200);
  expect(turnedAway).toMatchObject([{ statusCode: 503, headers: { 'retry-after': '5' } }]);
  expect((await api.export({ of: 'decisions' })).status).toBe(200);
  for (const reply of exports) reply.destroy();
  await eventually(async () => (await api.as(token).export({ of: 'decisions' })).status).toBe(200);
});

test('a token past its rate limit is told when to retry, on every route, and others go on', async () => {
  const { api } = await serve({ rateLimit: { requests: 2, seconds: 600, actors: { admin: 100 } } });
  const token = await tokenFor(api, { role: 'AUDITOR' });
  const limited = api.as(token);
  await limited.heads();
  await limited.heads();
  const metrics = fetch(`${api.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  for (const reply of [await limited.post('{}'), await limited.export(), await metrics]) {
    const retryAfterSeconds = Number(reply.headers.get('retry-after'));
    expect([reply.status, retryAfterSeconds > 500]).toEqual([429, true]);
    expect((await reply.json()).errors).toMatchObject([
      { extensions: { code: 'OVERLOADED', retryable: true, retryAfterSeconds } },
    ]);
  }
  const seen = subscribe(api.url, token, 'clusterId: "c"');
  await eventually(() => seen).toEqual(['OVERLOADED']);
  await api.heads();
  await api.reload({});
  expect(await limited.heads()).not.toEqual([]);
});

test('with many clusters, requests about them all leave the pool free, and a decision stores under 8 KB', async () => {
  const count = runsLongTests ? 500 : 60;
  const { world, api } = await serve();
  const put = (at) =>
    api.send(
      'mutation ($id: ID!, $inventory: JSON!) { putInventory(clusterId: $id, inventory: $inventory, labels: { size: "small" }) { id } }',
      {
        id: `cluster-${at}`,
        inventory: { nodes: list(5, (id) => node(`n${id}`, at === 7 ? { memoryMiB: 1 } : {})) },
      },
    );
  for (let from = 0; from < count; from += 10) await Promise.all(list(10, (at) => put(from + at)));
  // Each replica's first requests find no state loaded, and need a connection for each cluster.
  const other = await world.serve();
  let mostWaiting = 0;
  const connect = Reflect.get(pg.Pool.prototype, 'connect');
  const spy = vi.spyOn(pg.Pool.prototype, 'connect').mockImplementation(function (...given) {
    mostWaiting = Math.max(mostWaiting, this.waitingCount - this.idleCount);
    return connect.apply(this, given);
  });
  onTestFinished(() => spy.mockRestore());

  const VERDICTS = '... on PlaceDecision { id otherClusterCount otherClusters { clusterId code } }';
  const place = () =>
    other.send(`mutation ($input: PlaceInput!) { place(input: $input) { ${VERDICTS} } }`, {
      input: { clusterSelector: { size: 'small' }, workloads: [vm('web')] },
    });
  const scrape = fetch(`${other.url}/metrics`, {
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  const [clusters, placed] = await Promise.all([
    other.send('{ clusters { id } }'),
    ...list(3, place),
  ]);
  expect(clusters).toHaveLength(count + 1);
  expect((await (await scrape).text()).match(/^berth_cluster_up\{/gm)).toHaveLength(count + 1);
  expect(mostWaiting).toBeLessThan(8);

  expect([placed.otherClusterCount, placed.otherClusters.length]).toEqual([count - 1, count - 1]);
  const stored = await api.send(`{ decision(id: "${placed.id}") { ${VERDICTS} } }`);
  expect(stored.otherClusterCount).toBe(count - 1);
  expect(stored.otherClusters).toContainEqual({ clusterId: 'cluster-7', code: 'NO_FIT' });
  expect(placed.otherClusters).toEqual(expect.arrayContaining(stored.otherClusters));
  const [{ bytes }] = await world.sql(
    'SELECT max(octet_length(payload::text) + octet_length(other_clusters)) AS bytes FROM decisions JOIN log_entries USING (id)',
  );
  expect(bytes).toBeLessThanOrEqual(8000);
  expect((await api.verify({ clusterId: (await api.decision(placed.id)).clusterId })).intact).toBe(
    true,
  );
}, 180_000);
