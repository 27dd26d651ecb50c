import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal, reservationOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const nodes = [node('a'), node('b'), node('c')];
const sized = (name, gibibytes) => vm(name, { memoryMiB: gibibytes * GiB });
const FULLEST = { name: 'fullest' };

async function serve() {
  const world = await newWorld();
  const plugin = await world.write(
    'backtested.mjs',
    `export default { name: 'backtested', version: '1.0.0', sdk: '*', strategies: [
      { name: 'fullest', place: ({ nodes }, { candidates }) => ({ scores: Array.from(candidates, (n) => nodes.usedMemoryMiB[n] / nodes.memoryMiB[n]) }) },
      { name: 'off-a', migrate: () => ({ moves: [{ workload: 0, node: 1 }] }), objective: ({ nodes }) => ({ name: 'share on a', value: nodes.usedMemoryMiB[0] / nodes.memoryMiB[0] }) },
      { name: 'endless', place: (_, { workload, candidates }) => { while (workload.name === 'second'); return { scores: Array.from(candidates, () => 1) }; } },
    ] }`,
  );
  const config = {
    plugins: [plugin],
    containment: { placeSeconds: 30 },
    defaultPolicy: { overcommit: { memory: 'unlimited' }, loadLimit: 'none' },
  };
  const api = await world.serve(config);
  await api.put('k', { nodes });
  const backtest = async (strategy, period = {}) => {
    const { id } = await api.startBacktest('k', strategy, period);
    await eventually(async () => (await api.backtest(id)).status).toMatch(/SUCCEEDED|FAILED/);
    return api.backtest(id);
  };
  return { world, api, backtest, config };
}

test('another strategy carries its own choices forward, and the same one gives what happened', async () => {
  const { api, backtest } = await serve();
  for (const name of ['x', 'y', 'z']) await api.place('k', [sized(name, 20)]);
  await api.place('k', [sized('asked', 1)], { reserve: false });
  for (let retry = 0; retry < 3; retry++)
    expect((await api.place('k', [sized('big', 60)])).outcome).toBe('NO_FIT');

  const packed = await backtest(FULLEST);
  expect(packed).toMatchObject({
    status: 'SUCCEEDED',
    done: 7,
    total: 7,
    differing: 5,
    actual: { placed: 3, refused: 3, finalNodesUsed: 3, finalImbalance: 0, peakMemory: 20 / 64 },
    other: { placed: 6, refused: 0, finalNodesUsed: 2, peakMemory: 60 / 64 },
  });
  expect(packed.series.map(({ other }) => other.nodesUsed)).toEqual([1, 1, 1, 2, 2, 2]);
  const same = await backtest({ name: 'weighted-score' });
  expect(same).toMatchObject({ differing: 0, actual: packed.actual, other: packed.actual });
  expect((await api.decisions()).nodes).toHaveLength(7);
});

test('a workload takes its real use to the other node, until it is released or deleted', async () => {
  const { world, api, backtest } = await serve();
  const workloads = [];
  const push = async (running) => {
    world.skip(301);
    await api.put('k', { nodes, workloads: running });
  };
  for (const name of ['x', 'y']) {
    const placed = await api.place('k', [sized(name, 30)]);
    await api.confirm(reservationOf(placed).id, `id-${name}`);
    workloads.push(
      workload(`id-${name}`, nodeOf(placed), {
        name,
        memoryMiB: 30 * GiB,
        usedMemoryMiB: 10 * GiB,
      }),
    );
  }
  await push(workloads);
  await push(workloads);
  await api.release(reservationOf(await api.place('k', [sized('released', 44)])).id);
  await push(workloads.slice(0, 1));
  const last = await api.place('k', [sized('last', 54)]);

  // On one node: 10 + 10 + 44, and then 10 + 54.
  expect((await backtest(FULLEST)).other).toMatchObject({
    placed: 4,
    peakNodesUsed: 1,
    peakMemory: 1,
  });
  expect(await backtest(FULLEST, { from: last.createdAt })).toMatchObject({
    total: 1,
    actual: { finalNodesUsed: 2 },
    other: { finalNodesUsed: 1 },
  });
  expect(await backtest(FULLEST, { to: '2001-01-01T00:00:00Z' })).toMatchObject({
    total: 0,
    other: { placed: 0 },
  });
});

test('a backtest shows its progress, holds up no decision, and can be cancelled', async () => {
  const { api, backtest } = await serve();
  for (const name of ['first', 'second']) await api.place('k', [vm(name)]);
  const { id } = await api.startBacktest('k', { name: 'endless' });
  await eventually(() => api.backtest(id)).toMatchObject({ status: 'RUNNING', done: 1, total: 2 });
  expect((await api.place('k', [vm('live')])).outcome).toBe('DECIDED');
  expect((await api.rebalance('k')).outcome).toBe('NOTHING_TO_DO');
  const auditor = api.as((await api.createToken({ name: 'eve', role: 'AUDITOR' })).secret);
  expect(await refusal(auditor.cancelBacktest(id))).toMatchObject({ code: 'FORBIDDEN' });
  const own = await auditor.startBacktest('k', { name: 'endless' });
  expect((await auditor.cancelBacktest(own.id)).status).toBe('CANCELLED');
  expect((await api.cancelBacktest(id)).status).toBe('CANCELLED');
  expect((await backtest(FULLEST)).status).toBe('SUCCEEDED');
  expect(
    await refusal(api.startBacktest('k', { name: 'topsis', options: { speed: 1 } })),
  ).toMatchObject({ field: 'strategy.options.speed' });
});

test('a backtest whose replica has died is run by another', async () => {
  const { world, api, backtest } = await serve();
  await api.place('k', [vm('x')]);
  const done = await backtest(FULLEST);
  expect(done.status).toBe('SUCCEEDED');
  await world.sql(`DELETE FROM leases; UPDATE backtests SET status = 'RUNNING', result = NULL;
    INSERT INTO leases SELECT 'backtest', id, id, now() + '1 second', false FROM backtests`);
  await eventually(() => api.backtest(done.id)).toEqual(done);
});

const PLANS =
  '{ peakMemory plans { count moves copiedGiB stranded objective { name mean final } } }';
const crowded = ['1', '2', '3'].map((id) => workload(id, 'a', { memoryMiB: 8 * GiB }));

async function plansOf(api, strategy, kind) {
  const { id } = await api.startBacktest('k', strategy, { kind });
  await eventually(async () => (await api.backtest(id)).status).toMatch(/SUCCEEDED|FAILED/);
  return api.send(
    `{ backtest(id: "${id}") { kind failure differing actual ${PLANS} other ${PLANS} } }`,
  );
}

test('each plan is asked again on its own ledger, and the same strategy gives what happened', async () => {
  const { api } = await serve();
  await api.put('k', { nodes, workloads: crowded });
  const strategy = { name: 'bruteforce' };
  await api.rebalance('k', { strategy });
  await api.place('k', [sized('held', 30)]);
  await api.rebalance('k', { strategy });
  await api.evacuate('k', ['a'], { strategy });

  const same = await plansOf(api, strategy, 'REBALANCE');
  expect(same).toMatchObject({ kind: 'REBALANCE', differing: 0, other: same.actual });
  expect(same.actual).toMatchObject({
    peakMemory: 30 / 64,
    plans: { count: 2, moves: 3, copiedGiB: 24, objective: { name: 'imbalance' } },
  });
  expect(same.actual.plans.objective.mean).toBeCloseTo(same.actual.plans.objective.final / 2);
  expect(await plansOf(api, { name: 'bruteforce' }, 'EVACUATE')).toMatchObject({
    differing: 0,
    other: { plans: { count: 1, moves: 3, stranded: 0 } },
  });
  expect(await refusal(api.startBacktest('k', FULLEST, { kind: 'SCALE_IN' }))).toMatchObject({
    field: 'kind',
  });
});

test('a threshold holds only for the objective that it was set for', async () => {
  const { api } = await serve();
  await api.put('k', { nodes, workloads: crowded });
  await api.rebalance('k', { threshold: 1 });
  await api.rebalance('k', { threshold: 5, strategy: { name: 'off-a' } });
  expect(await plansOf(api, { name: 'off-a' })).toMatchObject({
    kind: 'REBALANCE',
    actual: { plans: { moves: 0, objective: { name: 'share on a', mean: 0.375 } } },
    other: { plans: { moves: 1, objective: { name: 'share on a', mean: 0.3125, final: 0.375 } } },
  });
  expect(await plansOf(api, { name: 'bruteforce' }, 'REBALANCE')).toMatchObject({
    failure: null,
    other: { plans: { moves: 2 } },
  });
});

test("the history for a client's own backtest is for those who may audit the cluster", async () => {
  const { api } = await serve();
  await api.place('k', [vm('x')]);
  let tokens = 0;
  const read = async (limits, query = 'clusterId=k') => {
    const { secret } = await api.send(
      'mutation ($input: TokenInput!) { createToken(input: $input) { secret } }',
      { input: { name: `token-${++tokens}`, ...limits } },
    );
    const response = await fetch(`${api.url}/audit/backtest?${query}`, {
      headers: { authorization: `Bearer ${secret}` },
    });
    return { status: response.status, text: await response.text() };
  };
  const { status, text } = await read({ role: 'AUDITOR', clusterIds: ['k'] });
  expect([
    status,
    text
      .trimEnd()
      .split('\n')
      .map((line) => Object.keys(JSON.parse(line))[0]),
  ]).toEqual([200, ['engineRevision', 'ledger', 'snapshot', 'policy', 'placement']]);
  expect((await read({ role: 'AUDITOR', clusterIds: ['other'] })).status).toBe(403);
  expect((await read({ role: 'PLACER', tenant: 'acme' })).status).toBe(403);
  expect((await read({ role: 'AUDITOR' }, 'clusterId=k&plugin=mine.mjs')).status).toBe(400);
  expect((await fetch(`${api.url}/audit/backtest?clusterId=k`)).status).toBe(401);
  // More than may read at once, so each has to give its place back.
  for (let count = 0; count < 5; count++)
    expect((await read({ role: 'AUDITOR' }, `clusterId=k&from=200${count}-01-01`)).status).toBe(
      200,
    );
});
