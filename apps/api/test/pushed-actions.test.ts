import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, refusal, statusesOf } from './support/client.js';
import { subscribe } from './support/subscribe.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const nodes = [node('a'), node('b', { memoryMiB: 8 * GiB })];
const placedOn = (...nodeIds) => ({
  nodes,
  workloads: nodeIds.map((nodeId, i) => workload(`${i + 1}`, nodeId)),
});

/** A plan that moves two 4 GiB workloads from `a`, and with them fills `b`. */
async function planned(policy = {}) {
  const world = await newWorld();
  const api = await world.serve({ defaultPolicy: policy });
  await api.put('c', placedOn('a', 'a'));
  const plan = await api.evacuate('c', ['a']);
  const reserved = async () =>
    (await api.cluster('c')).nodes.map((entry) => entry.reservedMemoryMiB / GiB);
  const push = (...nodeIds) => {
    world.skip(1);
    return api.put('c', placedOn(...nodeIds));
  };
  return { world, api, plan, reserved, push, ids: plan.migrations.map(({ id }) => id) };
}

test('execute charges the target at once, and both nodes until a later snapshot shows the move', async () => {
  const { api, plan, reserved, push, ids } = await planned();
  expect(statusesOf(await api.execute(plan.id))).toEqual(['AWAITING_CLIENT', 'AWAITING_CLIENT']);
  expect(await reserved()).toEqual([0, 8]);
  expect((await api.place('c', [vm('x')])).outcome).toBe('NO_FIT');

  await push('b', 'a');
  expect(await reserved()).toEqual([4, 4]);
  for (const id of ids) await api.report(id, 'SUCCEEDED');
  await push('b', 'a');
  expect(await reserved()).toEqual([0, 4]);
  await push('b', 'b');
  expect(await reserved()).toEqual([0, 0]);

  const [action] = await api.actions('c', { status: 'SUCCEEDED' });
  expect(action.history.map(({ status, actor }) => `${status} ${actor}`)).toEqual([
    'PLANNED admin',
    'QUEUED admin',
    'AWAITING_CLIENT berth',
    'SUCCEEDED admin',
  ]);
});

test('an evacuation says what is on its node now, whatever its steps say', async () => {
  const { api, plan, push, ids } = await planned();
  const now = async () => {
    const decision = await api.send(
      `{ decision(id: "${plan.id}") { ... on MigrationDecision {
        state evacuation { empty remainingCount summary nodes { workloads { code } } } } } }`,
    );
    const {
      nodes: [first],
      ...rest
    } = decision.evacuation;
    return { state: decision.state, codes: first.workloads.map(({ code }) => code), ...rest };
  };
  expect(await now()).toMatchObject({ state: 'OPEN', codes: ['NOT_MOVED', 'NOT_MOVED'] });
  await api.execute(plan.id);
  const discard = `mutation { cancel(decisionId: "${plan.id}", unlessExecuted: true) { id } }`;
  expect(await refusal(api.send(discard))).toMatchObject({ code: 'CONFLICT' });

  for (const id of ids) await api.report(id, 'SUCCEEDED');
  expect(await now()).toEqual({
    state: 'EXECUTED',
    codes: ['MOVED', 'MOVED'],
    empty: false,
    remainingCount: 0,
    summary: 'a should be empty, but no snapshot has shown that yet.',
  });
  await push('b', 'b', 'a');
  expect(await now()).toMatchObject({ codes: ['ARRIVED'], empty: false, remainingCount: 1 });
  await push('b', 'b');
  expect(await now()).toMatchObject({ empty: true, summary: 'a is empty.' });
});

test('execute and report can be repeated, from any replica', async () => {
  const { world, api, plan, reserved, ids } = await planned();
  const other = await world.serve();
  await Promise.all([api, other, api, other].map((client) => client.execute(plan.id)));
  expect(await reserved()).toEqual([0, 8]);
  expect(await api.report(ids[0], 'SUCCEEDED')).toEqual(await other.report(ids[0], 'SUCCEEDED'));
  expect(await refusal(api.report(ids[0], 'FAILED'))).toMatchObject({ code: 'CONFLICT' });
  expect((await world.eventTypes()).filter((type) => type === 'action.queued')).toHaveLength(2);
});

test('a failed move frees its room, and its workload rests', async () => {
  const { world, api, plan, reserved, ids } = await planned();
  await api.execute(plan.id);
  await api.uncordon('c', 'a');
  for (const id of ids)
    expect(await api.report(id, 'FAILED', { reason: 'no bridge' })).toMatchObject({
      failure: 'no bridge',
    });
  expect(await reserved()).toEqual([0, 0]);
  expect((await api.cluster('c')).cooldowns.map(({ workloadId }) => workloadId)).toEqual([
    '1',
    '2',
  ]);

  await api.put('c', { ...placedOn('a', 'a'), nodes: [node('a'), node('b')] });
  expect(await api.rebalance('c')).toMatchObject({
    migrations: [],
    rejections: [{ code: 'WORKLOAD_COOLDOWN', count: 2 }],
  });
  world.skip(3601);
  expect((await api.rebalance('c')).migrations).toHaveLength(1);
});

test('room that was promised since the plan was made is not promised again', async () => {
  const { api, plan } = await planned();
  await api.cordon('c', 'a');
  await api.place('c', [vm('x')]);
  const executed = await api.execute(plan.id);
  expect(statusesOf(executed)).toEqual(['AWAITING_CLIENT', 'CANCELLED']);
  expect(executed.migrations[1].failure).toMatch(/stale.*b has 0 MiB of memory free/);
});

test('two plans cannot move one workload', async () => {
  const { api, plan } = await planned();
  const rival = await api.evacuate('c', ['a']);
  await api.execute(plan.id);
  expect(statusesOf(await api.execute(rival.id))).toEqual(['CANCELLED', 'CANCELLED']);
});

test('a queued step is checked just before its turn', async () => {
  const { api, plan, ids } = await planned({ migration: { maxParallel: 1 } });
  expect(statusesOf(await api.execute(plan.id))).toEqual(['AWAITING_CLIENT', 'QUEUED']);
  await api.put('c', {
    nodes,
    workloads: [workload('1', 'a'), workload('2', 'a', { lock: 'backup' })],
  });
  await api.report(ids[0], 'SUCCEEDED');
  expect((await api.decision(plan.id)).migrations[1]).toMatchObject({
    status: 'CANCELLED',
    failure: expect.stringContaining('backup'),
  });
});

test('cancel frees what is not done, and a cancelled plan cannot be started', async () => {
  const { api, plan, reserved, ids } = await planned({ migration: { maxParallel: 1 } });
  const unused = await api.evacuate('c', ['a']);
  await api.cancel(unused.id);
  expect(statusesOf(await api.execute(unused.id))).toEqual(['CANCELLED', 'CANCELLED']);
  expect((await api.cluster('c')).nodes[0].status).toBe('READY');

  await api.execute(plan.id);
  await api.report(ids[0], 'SUCCEEDED');
  expect(statusesOf(await api.cancel(plan.id))).toEqual(['SUCCEEDED', 'CANCELLED']);
  expect(await reserved()).toEqual([0, 4]);
});

test("a subscription on another replica gives each of a plan's changes, then completes", async () => {
  const { world, api, plan, ids } = await planned();
  const seen = subscribe((await world.serve()).url, ADMIN_TOKEN, `decisionId: "${plan.id}"`);
  await eventually(() => seen).toHaveLength(2);
  await api.execute(plan.id);
  await api.report(ids[0], 'SUCCEEDED');
  await api.report(ids[1], 'FAILED');
  await eventually(() => seen.at(-1)).toBe('complete');
  const story = (workloadId) =>
    seen.filter((line) => line.endsWith(workloadId)).map((line) => line.split(' ')[0]);
  expect(story('1')).toEqual(['PLANNED', 'QUEUED', 'AWAITING_CLIENT', 'SUCCEEDED']);
  expect(story('2')).toEqual(['PLANNED', 'QUEUED', 'AWAITING_CLIENT', 'FAILED']);
});

test('subscriptions and actions need a token that covers the cluster, for as long as they last', async () => {
  const { api, plan, ids } = await planned();
  const outsider = await api.createToken({
    name: 'outsider',
    role: 'OPERATOR',
    clusterIds: ['other'],
  });
  const auditor = await api.createToken({ name: 'auditor', role: 'AUDITOR' });
  const streams = [
    subscribe(api.url, 'guess', 'clusterId: "c"'),
    subscribe(api.url, outsider.secret, 'clusterId: "c"'),
    subscribe(api.url, outsider.secret, `decisionId: "${plan.id}"`),
  ];
  await eventually(() => streams.map(([first]) => first)).toEqual([
    'closed 4403',
    'FORBIDDEN',
    'NOT_FOUND',
  ]);

  const limited = api.as(outsider.secret);
  const calls = [
    limited.actions('c'),
    limited.rebalance('c'),
    limited.execute(plan.id),
    limited.report(ids[0], 'FAILED'),
    api.as(auditor.secret).report(ids[0], 'FAILED'),
  ];
  expect((await Promise.all(calls.map(refusal))).map(({ code }) => code)).toEqual([
    'FORBIDDEN',
    'FORBIDDEN',
    'NOT_FOUND',
    'NOT_FOUND',
    'FORBIDDEN',
  ]);
  expect(await limited.pause()).toEqual([]);

  const seen = subscribe(api.url, auditor.secret, `decisionId: "${plan.id}"`);
  await eventually(() => seen).toHaveLength(2);
  await api.revokeToken(auditor.token.id);
  await eventually(() => seen.slice(2)).toEqual(['UNAUTHENTICATED']);
});

test('a move that the client never reports ends by what the snapshot shows', async () => {
  const { world, api, plan, reserved, push } = await planned({ migration: { timeoutSeconds: 60 } });
  await api.execute(plan.id);
  await push('b', 'a');
  world.skip(60);
  expect(await reserved()).toEqual([4, 4]);
  expect(statusesOf(await api.decision(plan.id))).toEqual(['SUCCEEDED', 'FAILED']);
  await push('b', 'a');
  expect(await reserved()).toEqual([0, 0]);
});

test('it ends also when nobody asks about the cluster', async () => {
  const { api, plan } = await planned({ migration: { timeoutSeconds: 1 } });
  await api.execute(plan.id);
  await eventually(async () => statusesOf(await api.decision(plan.id))).toEqual([
    'FAILED',
    'FAILED',
  ]);
  expect((await api.actions('c'))[0].failure).toContain('did not report');
});

test('an evacuation that would leave a latecomer behind cordons its node, and moves nothing', async () => {
  const { api, plan, push } = await planned();
  await push('a', 'a', 'a');
  const stale = {
    status: 'CANCELLED',
    failure: expect.stringContaining('3 came to a after it was made'),
  };
  expect((await api.execute(plan.id)).migrations).toMatchObject([stale, stale]);
  expect((await api.cluster('c')).nodes[0].status).toBe('CORDONED');
  const again = await api.evacuate('c', ['a']);
  expect(statusesOf(await api.execute(again.id))).toEqual(['AWAITING_CLIENT', 'AWAITING_CLIENT']);
});
