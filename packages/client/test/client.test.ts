import { BerthClientError, createClient } from '@berth/client';
import { describe, expect, test, vi } from 'vitest';
import { ADMIN_TOKEN } from '../../../apps/api/test/support/client.js';
import { useWorlds } from '../../../apps/api/test/support/world.js';
import { proxyTo } from './support/proxy.js';

const newWorld = useWorlds();

const size = { cpuCores: 16, memoryMiB: 65536 };
const inventory = {
  nodes: ['a', 'b'].map((id) => ({ id, ...size })),
  storages: [{ id: 'ceph', nodeIds: ['a', 'b'], shared: true, totalGiB: 900, usedGiB: 0 }],
  workloads: [{ id: '1', nodeId: 'a', cpuCores: 1, memoryMiB: 1024 }],
};
const web = { name: 'web', cpuCores: 2, memoryMiB: 4096 };
const order = { clusterId: 'lab', workloads: [web] };
const viewer = { viewer: { role: true } };

/** Requests meet the fates pushed on `fates`, in turn, and after those go through. */
async function serve() {
  const api = await (await newWorld()).serve();
  await api.put('lab', inventory);
  const fates = [];
  const proxy = await proxyTo(api.url, () => fates.shift());
  const clientWith = (options = {}) =>
    createClient({ url: proxy.url, token: ADMIN_TOKEN, retryDelaySeconds: 0.001, ...options });
  return { api, proxy, fates, clientWith, berth: clientWith() };
}

const failureOf = (call) => call.then(expect.unreachable, (error) => error);
const reservedMiB = async (api) =>
  (await api.cluster('lab')).nodes.reduce((sum, node) => sum + node.reservedMemoryMiB, 0);

describe('calls', () => {
  test('a reply has the fields selected, and a refusal its code and field', async () => {
    const { berth, proxy, clientWith } = await serve();
    const { id, placements } = await berth.place({ ...order, tenant: 'ü "&', reserve: false });
    expect(placements).toMatchObject([{ workload: 'web', nodeId: 'b', reservation: null }]);
    const fields = { tenant: true, on_PlaceDecision: { placements: { nodeId: true } } };
    expect(await berth.query({ decision: { __args: { id }, ...fields } })).toEqual({
      decision: { tenant: 'ü "&', placements: [{ nodeId: 'b' }] },
    });
    expect(await berth.request('{ me: viewer { role } }')).toEqual({ me: { role: 'ADMIN' } });

    expect((await berth.query({ clusters: { __scalar: true } })).clusters).toMatchObject([
      { id: 'lab', labels: {}, observedAt: expect.stringMatching(/Z$/), warnings: [] },
    ]);

    const sized = (memoryMiB) => berth.place({ ...order, workloads: [{ ...web, memoryMiB }] });
    expect((await sized(1e6)).outcome).toBe('NO_FIT');
    proxy.requests.length = 0;
    const refused = await failureOf(sized(-1));
    expect(refused).toBeInstanceOf(BerthClientError);
    expect(refused).toMatchObject({
      code: 'BAD_USER_INPUT',
      field: 'workloads[0].memoryMiB',
      retryable: false,
    });
    expect((await failureOf(berth.place({ ...order, ttlSeconds: NaN }))).field).toBe('ttlSeconds');
    expect(proxy.requests).toHaveLength(1);
    const stranger = clientWith({ token: 'unknown' });
    expect((await failureOf(stranger.query(viewer))).code).toBe('UNAUTHENTICATED');
  });

  test('lost replies book once, and each step of a reservation survives them', async () => {
    const { api, berth, proxy, fates } = await serve();
    const onRetry = vi.fn();
    fates.push('lost', 'cut', [502, '<html>'], [503, '{"errors":[{"message":"upstream"}]}']);
    const { placements } = await berth.place(Object.freeze({ ...order }), { onRetry });
    expect(onRetry.mock.calls.map(([{ code }]) => code).join(' ')).toBe(
      'NO_ANSWER NO_ANSWER BAD_RESPONSE BAD_RESPONSE',
    );
    expect(new Set(proxy.requests.map((body) => JSON.stringify(body))).size).toBe(1);
    expect(await reservedMiB(api)).toBe(4096);

    const { id, expiresAt } = placements[0].reservation;
    fates.push('lost', 'passed', 'lost', 'passed', 'lost');
    expect((await berth.extend({ id, ttlSeconds: 3000 })).expiresAt > expiresAt).toBe(true);
    expect((await berth.confirm({ id, workloadId: '7' })).status).toBe('CONFIRMED');
    expect(await berth.release({ id, reason: 'gone' })).toMatchObject({ status: 'RELEASED' });
    expect(await reservedMiB(api)).toBe(0);

    await Promise.all([berth.place(order), berth.place({ ...order, idempotencyKey: null })]);
    expect(await reservedMiB(api)).toBe(8192);
  });

  test('a call that gives up names its key, which finds the first decision', async () => {
    const { api, berth, fates } = await serve();
    fates.push('lost', 'lost');
    const { retryable, idempotencyKey } = await failureOf(berth.place(order, { retries: 1 }));
    expect(retryable).toBe(true);
    await berth.place({ ...order, idempotencyKey });
    expect(await reservedMiB(api)).toBe(4096);
  });

  test('what is not safe to repeat is sent once', async () => {
    const { berth, proxy, fates } = await serve();
    const createToken = { __args: { input: { name: 'cmp', role: 'PLACER' } }, secret: true };
    const calls = [
      () => berth.mutate({ createToken }),
      () => berth.mutate({ putInventory: { __args: { clusterId: 'lab', inventory }, id: true } }),
      () => berth.mutate({ place: { __args: { input: order }, id: true }, createToken }),
      () => berth.request('mutation { pauseAutomation { id } }'),
    ];
    for (const call of calls) {
      fates.push('lost');
      expect(await failureOf(call())).toMatchObject({ code: 'NO_ANSWER', retryable: false });
    }
    expect(proxy.requests).toHaveLength(calls.length);
  });

  test('a retryable refusal is retried, a wrong address is not, and waiting ends', async () => {
    const { berth, proxy, fates } = await serve();
    const extensions = { code: 'OVERLOADED', retryable: true };
    fates.push([200, JSON.stringify({ errors: [{ message: 'Busy.', extensions }] })]);
    expect(await berth.query(viewer)).toEqual({ viewer: { role: 'ADMIN' } });

    fates.push([404, 'null'], 'kept');
    expect(await failureOf(berth.query(viewer))).toMatchObject({
      code: 'BAD_RESPONSE',
      status: 404,
      retryable: false,
    });

    const aborter = new AbortController();
    const waiting = failureOf(berth.query(viewer, { signal: aborter.signal }));
    await expect.poll(() => fates).toEqual([]);
    aborter.abort('left');
    expect(await waiting).toBe('left');

    fates.push('kept');
    const late = await failureOf(berth.query(viewer, { timeoutSeconds: 0.05, retries: 0 }));
    expect(late).toMatchObject({ code: 'TIMEOUT', retryable: true });

    proxy.stop();
    expect((await failureOf(berth.query(viewer))).message).toMatch(/No answer .*ECONNREFUSED/);
  });
});

describe('options', () => {
  test.each([
    ['https://berth.test', 'https://berth.test/graphql'],
    ['https://berth.test/graphql/', 'https://berth.test/graphql'],
    ['https://berth.test/my-graphql', 'https://berth.test/my-graphql/graphql'],
    ['..', 'https://page.test/berth/graphql'],
  ])('%s means %s', async (url, endpoint) => {
    vi.stubGlobal('location', { href: 'https://page.test/berth/console/' });
    const fetch = vi.fn().mockResolvedValue(Response.json({ data: {} }));
    await createClient({ url, token: 't', fetch }).query(viewer);
    expect(fetch.mock.calls[0][0].href).toBe(endpoint);
  });

  test("plain HTTP may go to the page's own server, or where it is allowed", async () => {
    vi.stubGlobal('location', new URL('http://page.test/history'));
    const fetch = vi.fn(async () => Response.json({ data: {} }));
    for (const options of [{ url: '/graphql' }, { url: 'http://berth.test', allowHttp: true }])
      await createClient({ ...options, token: 't', fetch }).query(viewer);
    expect(fetch.mock.calls.map(([url]) => url.host)).toEqual(['page.test', 'berth.test']);
  });

  test.each([
    { url: 'localhost:4000' },
    { url: undefined },
    { url: 'http://me:secret@localhost' },
    { url: 'http://berth.test' },
    { url: 'http://127.0.0.1.test' },
    { token: 'sec\nsecret' },
    { token: undefined },
    { timeoutSeconds: 0 },
    { retries: 1.5 },
    { retryDelaySeconds: NaN },
  ])('%o is refused by name, and not quoted', (bad) => {
    expect(() => createClient({ url: 'http://localhost', token: 't', ...bad })).toThrow(
      new RegExp(`^${Object.keys(bad)[0]}: (?!.*secret)`, 's'),
    );
  });
});

describe('subscriptions', () => {
  const changes = (__args) => ({ actionChanged: { __args, status: true } });
  const ofLab = changes({ clusterId: 'lab' });

  test('one follows a plan to its end, through a cut connection', async () => {
    const { api, berth, proxy } = await serve();
    const plan = await api.evacuate('lab', ['a']);
    await api.execute(plan.id);
    const [seen, onConnected] = [[], vi.fn()];
    const updates = berth.subscribe(changes({ decisionId: plan.id }), { onConnected });
    for await (const { actionChanged } of updates) {
      seen.push(actionChanged.status);
      if (seen.length === 1) proxy.cutSockets();
      if (seen.length === 2) await api.report(plan.migrations[0].id, 'SUCCEEDED');
    }
    expect(seen).toEqual(['AWAITING_CLIENT', 'AWAITING_CLIENT', 'SUCCEEDED']);
    expect(onConnected.mock.calls).toEqual([[false], [true]]);
    await expect.poll(() => proxy.tunnels.size).toBe(0);
  });

  test('one ends on a refusal, an abort, silence or a stopped server', async () => {
    const { berth, proxy, clientWith } = await serve();
    const codeOf = async (updates) => (await failureOf(updates.next())).code;
    expect(await codeOf(berth.subscribe(changes({ clusterId: 'none' })))).toBe('NOT_FOUND');
    expect(await codeOf(clientWith({ token: 'unknown' }).subscribe(ofLab))).toBe('UNAUTHENTICATED');

    const aborter = new AbortController();
    const options = { signal: aborter.signal, onConnected: () => aborter.abort('left') };
    expect(await failureOf(berth.subscribe(ofLab, options).next())).toBe('left');
    await expect.poll(() => proxy.tunnels.size).toBe(0);

    const silenced = { timeoutSeconds: 0.2, retries: 1, onConnected: () => proxy.freeze() };
    expect(await codeOf(berth.subscribe(ofLab, silenced))).toBe('NO_ANSWER');
    const signal = AbortSignal.timeout(20);
    expect(await failureOf(berth.subscribe(ofLab, { signal }).next())).toBe(signal.reason);

    proxy.stop();
    expect((await failureOf(berth.subscribe(ofLab).next())).message).toMatch(/ECONNREFUSED/);
  });
});

test('a retry waits as long as the server has asked, and a long wait is left to the caller', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  try {
    const busy = (retryAfterSeconds) => {
      const extensions = { code: 'OVERLOADED', retryable: true, retryAfterSeconds };
      return Response.json({ errors: [{ message: 'Busy', extensions }] }, { status: 429 });
    };
    const gateway = new Response('Slow down', { status: 429, headers: { 'retry-after': '4' } });
    const replies = [busy(3), gateway, busy(600)];
    const fetch = vi.fn(async () => replies.shift());
    const berth = createClient({
      url: 'http://127.0.0.1',
      token: 't',
      retryDelaySeconds: 0,
      fetch,
    });
    const failure = failureOf(berth.query(viewer));
    const calls = [];
    for (const ms of [2900, 200, 3800, 200]) {
      await vi.advanceTimersByTimeAsync(ms);
      calls.push(fetch.mock.calls.length);
    }
    expect(calls).toEqual([1, 2, 2, 3]);
    expect(await failure).toMatchObject({ retryable: true, retryAfterSeconds: 600 });
  } finally {
    vi.useRealTimers();
  }
});
