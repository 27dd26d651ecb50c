import { gzipSync } from 'node:zlib';
import { GiB, node, workload } from '@berth/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runsLongTests } from '../../../tests/support/long.js';
import { statusesOf } from './support/client.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const INTERVAL_SECONDS = 600;

const spreadOver = (...nodeIds) => ({
  nodes: [node('a'), node('b')],
  workloads: nodeIds.map((nodeId, i) => workload(`${i}`, nodeId)),
});
const lopsided = spreadOver('a', 'a', 'a', 'a');
const even = spreadOver('a', 'a', 'b', 'b');

/** A pushed cluster. `round` pushes an inventory, lets the next round come, and gives what it said. */
async function scheduled(schedule, migration = {}) {
  const world = await newWorld();
  const { intervalSeconds = INTERVAL_SECONDS } = schedule;
  const config = {
    defaultPolicy: { rebalance: { schedule: { intervalSeconds, ...schedule } }, migration },
  };
  const api = await world.serve(config);
  const lastRound = () =>
    api.send('{ cluster(id: "c") { rebalanceSchedule { lastRoundAt lastRound } } }');
  const push = (inventory) =>
    api.send(
      'mutation ($inventory: JSON!) { putInventory(clusterId: "c", inventory: $inventory) { id } }',
      { inventory },
    );
  let seen = { lastRoundAt: null, lastRound: '' };
  async function round(inventory) {
    await push(inventory);
    if (seen.lastRoundAt !== null) {
      world.skip(intervalSeconds);
      await push(inventory);
    }
    const previous = seen.lastRoundAt;
    await expect
      .poll(async () => (seen = (await lastRound()).rebalanceSchedule).lastRoundAt, {
        timeout: 30_000,
        interval: 40,
      })
      .not.toBe(previous);
    return seen.lastRound;
  }
  const decisions = async () => (await api.decisions()).nodes;
  return { world, config, api, round, decisions };
}

test('a schedule is off unless it is set', async () => {
  const world = await newWorld();
  const api = await world.serve();
  expect((await api.put('c', lopsided)).rebalanceSchedule).toEqual({
    mode: 'OFF',
    lastRoundAt: null,
    lastRound: null,
    recommendationId: null,
  });
});

test('auto acts after three triggered rounds in a row, and quiet rounds store nothing', async () => {
  const { world, api, round, decisions } = await scheduled({ mode: 'auto' });
  expect(await round(lopsided)).toBe(
    "It is triggered by a's CPU at 50% against a mean of 25%, but only for 1 of 3 rounds.",
  );
  expect(await round(even)).toContain('not above the threshold of 0.3');
  await round(lopsided);
  expect(await round(lopsided)).toContain('2 of 3 rounds');
  expect(new Set(await world.eventTypes())).toEqual(new Set(['inventory.pushed']));

  expect(await round(lopsided)).toContain(
    "started this plan. a's CPU goes from 50% to 25%, for 2 moves",
  );
  const [plan] = await decisions();
  expect([plan.actor, statusesOf(plan)]).toEqual([
    'schedule',
    ['AWAITING_CLIENT', 'AWAITING_CLIENT'],
  ]);
  expect(await round(lopsided)).toContain('waits for the migrations');
  expect(await api.replay(plan.id)).toMatchObject({ identical: true });
});

test('a spike is smoothed away, a lasting change is not, and its plan replays', async () => {
  const { api, round, decisions } = await scheduled({
    mode: 'recommend',
    holdRounds: 1,
    spread: 1,
  });
  const hot = (usedCpuCores) => ({
    nodes: even.nodes,
    workloads: even.workloads.map((one) => ({
      ...one,
      cpuCores: 8,
      usedCpuCores: one.nodeId === 'a' ? usedCpuCores : 1,
    })),
  });
  await round(hot(1));
  expect(await round(hot(5))).toContain('not above the threshold');
  for (let rounds = 0; rounds < 6; rounds++) await round(hot(8));
  const [plan] = await decisions();
  expect(plan.nodes[0].cpuBefore).toBeLessThan(1);
  expect(await api.replay(plan.id)).toMatchObject({
    identical: true,
    decision: { before: plan.before },
  });
});

const working = (onA) => ({
  nodes: even.nodes,
  workloads: 'aaaabbbb'
    .split('')
    .map((nodeId, i) =>
      workload(`${i}`, nodeId, { cpuCores: 4, usedCpuCores: nodeId === 'a' ? onA : 0.2 }),
    ),
});

test('by default, ten minutes of full CPU move nothing, and a quarter of an hour more does', async () => {
  const { round, decisions } = await scheduled({ mode: 'auto', intervalSeconds: 60 });
  for (const [usedCpuCores, minutes] of [
    [0.2, 1],
    [4, 10],
    [0.2, 6],
    [4, 14],
  ])
    for (let minute = 0; minute < minutes; minute++) await round(working(usedCpuCores));
  expect(await decisions()).toEqual([]);
  expect(await round(working(4))).toContain('started this plan');
});

test('a load above the peak triggers a round by itself, which names it', async () => {
  const { round } = await scheduled({ mode: 'auto', holdRounds: 2 });
  const holding = (...gib) => ({
    nodes: even.nodes,
    workloads: gib.map((size, i) =>
      workload(`${i}`, i === 0 ? 'b' : 'a', { memoryMiB: size * GiB }),
    ),
  });
  expect(await round(holding(44, 52, 6))).toContain("triggered by a's memory at 91%, but only");
  expect(await round(holding(44, 52, 6))).toMatch(
    /^It started.* triggered by a's memory at 91%\.$/,
  );
});

test('the averages that release 0.1.0 stored are started afresh', async () => {
  const { world, round } = await scheduled({ mode: 'auto' });
  await round(even);
  const averages = { workloads: [['0', [2, 4096]]], overheads: [['a', [0, 0]]] };
  await world.sql('UPDATE schedules SET memory = $1', [gzipSync(JSON.stringify(averages))]);
  expect(await round(lopsided)).toContain('1 of 3 rounds');
});

test('a pushed cluster learns its busy hours from two nights, and is mended by day', async () => {
  const schedule = { mode: 'auto', intervalSeconds: 3600, holdRounds: 6, smoothingRounds: 1 };
  const { api, round, decisions } = await scheduled(schedule);
  for (let hour = 0; hour < 29; hour++) await round(working(hour % 24 < 4 ? 4 : 0.2));
  expect(await round(working(0.2))).toMatch(/^It started.* a's CPU at 100% in its busiest hour/);
  const [plan, ...others] = await decisions();
  expect([statusesOf(plan)[0], others]).toEqual(['AWAITING_CLIENT', []]);
  expect(statusesOf(plan)).not.toContain('CANCELLED');
  expect(await api.replay(plan.id)).toMatchObject({ identical: true });
});

/** Four guests on a, which are idle now, and as busy as `past` says for so many hours ago. */
async function withPast(past, schedule, count = 4) {
  const now = Date.now();
  const guests = Array.from({ length: count }, (_, i) => ({
    vmid: 100 + i,
    name: `vm-${i}`,
    node: 'a',
    cpuCores: 8,
    memoryMiB: GiB / 2,
    usedCpuCores: 0.1,
    past: (time) => (past((now - time) / 3_600_000) ? { usedCpuCores: 7.5 } : {}),
  }));
  const { proxmox, config } = await proxmoxBackend(
    { ...clusterOf([host('a'), host('b')], guests), migrationMs: 50 },
    { rebalance: { schedule: { intervalSeconds: 1, holdRounds: 1, threshold: 1, ...schedule } } },
  );
  const world = await newWorld();
  const serve = async () => {
    const api = await world.serve(config);
    return {
      api,
      lastRound: async () => (await api.cluster('demo')).rebalanceSchedule.lastRound ?? '',
    };
  };
  const calls = () => proxmox.requests.filter(({ path }) => path.endsWith('/rrddata'));
  const onB = () => guests.filter((guest) => guest.node === 'b').length;
  return { world, proxmox, guests, serve, calls, onB };
}
const everyNight = (hours) => hours % 24 > 10 && hours % 24 < 14;

test("Proxmox's history shows who is busy every night, and they move while they are idle", async () => {
  const { serve, calls, onB } = await withPast(everyNight, { mode: 'auto' });
  const { api } = await serve();
  await eventually(onB).toBe(2);
  const [plan] = (await api.decisions()).nodes;
  expect(plan.nodes[0].cpuBefore).toBeCloseTo(0.94, 1);
  expect(await api.replay(plan.id)).toMatchObject({ identical: true });
  expect(calls()).toHaveLength(4);
});

test('one busy night in the history moves nothing', async () => {
  const { serve, calls } = await withPast((hours) => hours > 10 && hours < 14, { mode: 'auto' });
  const { api, lastRound } = await serve();
  await eventually(lastRound).toContain('No load is above 80%');
  expect([calls().length, (await api.decisions()).nodes]).toEqual([4, []]);
});

test('a move for the busy hours is still cancelled if its target is too full by then', async () => {
  const { proxmox, serve, onB } = await withPast(everyNight, { mode: 'recommend' });
  const { api, lastRound } = await serve();
  await eventually(lastRound).toContain('recommend');
  const [{ id }] = (await api.decisions()).nodes;
  proxmox.cluster.nodes[1].hostMemoryMiB = 30 * GiB;
  const { migrations } = await api.execute(id);
  expect([migrations.map(({ status }) => status), onB()]).toEqual([['CANCELLED', 'CANCELLED'], 0]);
});

test('a history that fails is tried three times, a few calls a round, and the rounds go on', async () => {
  const { world, proxmox, serve, calls } = await withPast(everyNight, { mode: 'auto' }, 7);
  proxmox.faults.push({ path: /rrddata$/, status: 500 });
  const { lastRound } = await serve();
  await eventually(() => calls().length).toBe(21);
  expect(await lastRound()).toContain('No load is above 80%');
  const warnings = () =>
    world.logLines.filter((line) => line.includes('history could not be read'));
  await eventually(() => warnings().length).toBe(5);
});

test('a recommendation ends with its cause, although the average is still high', async () => {
  const { api, round, decisions } = await scheduled({ mode: 'recommend', holdRounds: 1 });
  expect(await round(working(4))).toContain('recommends');
  expect(await round(working(0.2))).toContain('not above the threshold');
  expect((await api.cluster('c')).rebalanceSchedule.recommendationId).toBeNull();
  const [plan, ...others] = await decisions();
  expect([plan.migrations[0], others]).toMatchObject([
    { status: 'CANCELLED', failure: 'Its cause has passed.' },
    [],
  ]);
});

test('a plan that is executed after its spike moves nothing', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', working(4));
  const { id } = await api.rebalance('c');
  await api.put('c', working(0.2));
  const { migrations } = await api.execute(id);
  expect(migrations.length).toBeGreaterThan(0);
  for (const { failure } of migrations)
    expect(failure).toContain('would no longer lower the highest loads');
});

test('one hot node among many triggers on spread, below the threshold', async () => {
  const { round, decisions } = await scheduled({ mode: 'recommend', holdRounds: 1 });
  const nodes = Array.from({ length: 50 }, (_, i) => node(`n${i}`));
  const usual = nodes.map(({ id }) =>
    workload(`on-${id}`, id, { cpuCores: 4, memoryMiB: 16 * GiB }),
  );
  await round({
    nodes,
    workloads: [...usual, ...['x', 'y', 'z', 'w'].map((id) => workload(id, 'n0'))],
  });
  const [plan] = await decisions();
  expect(plan.before.blended).toBeLessThan(0.05);
  expect(new Set(plan.migrations.map(({ fromNodeId }) => fromNodeId))).toEqual(new Set(['n0']));
});

test('recommend stores one plan an hour, on one of the replicas, and starts nothing', async () => {
  const { world, config, api, round, decisions } = await scheduled({
    mode: 'recommend',
    holdRounds: 1,
  });
  await world.serve(config);
  for (let rounds = 0; rounds < 4; rounds++) await round(lopsided);
  const [first, ...others] = await decisions();
  expect([statusesOf(first), others]).toEqual([['PLANNED', 'PLANNED'], []]);
  expect((await api.cluster('c')).rebalanceSchedule.recommendationId).toBe(first.id);

  for (let rounds = 0; rounds < 4; rounds++) await round(lopsided);
  expect((await decisions()).map((plan) => statusesOf(plan)[0])).toEqual(['PLANNED', 'CANCELLED']);
});

test('a recommendation that no longer holds is replaced at once', async () => {
  const { round, decisions } = await scheduled({ mode: 'recommend', holdRounds: 1 });
  await round(lopsided);
  expect(await round(spreadOver('b', 'b', 'b', 'b'))).toContain('recommends');
  expect((await decisions()).map((plan) => statusesOf(plan)[0])).toEqual(['PLANNED', 'CANCELLED']);
});

test('the hourly budget bounds the moves', async () => {
  const { api, round, decisions } = await scheduled({
    mode: 'auto',
    holdRounds: 1,
    maxMovesPerHour: 1,
    intervalSeconds: 1500,
  });
  expect(await round(lopsided)).toMatch(/started this plan.* for 1 move /);
  const [{ id, workloadId }] = (await decisions())[0].migrations;
  await api.report(id, 'SUCCEEDED');
  const better = spreadOver(...['0', '1', '2', '3'].map((one) => (one === workloadId ? 'b' : 'a')));
  expect(await round(better)).toContain('has used its 1 moves an hour');
  await round(better);
  expect(await round(better)).toMatch(/started this plan.* for 1 move /);
});

test("it acts only within its windows, in the schedule's time zone", async () => {
  const kathmandu = (minutes) =>
    new Date(Date.now() + (345 + minutes) * 60_000).toISOString().slice(11, 16);
  const windows = [{ from: kathmandu(15), to: kathmandu(60) }];
  const { round } = await scheduled({
    mode: 'auto',
    holdRounds: 1,
    windows,
    timeZone: 'Asia/Kathmandu',
  });
  await round(lopsided);
  expect(await round(lopsided)).toContain('outside its windows');
  expect(await round(lopsided)).toContain('started');
});

test('a pause cancels what a schedule has queued or offered, and leaves it only recommending', async () => {
  const { api, round, decisions } = await scheduled(
    { mode: 'auto', holdRounds: 1 },
    { maxParallel: 1, cooldownSeconds: 0 },
  );
  await round(lopsided);
  expect(await api.pause()).toEqual([{ id: 'c', paused: true, pauseReason: 'storm' }]);
  const [plan] = await decisions();
  expect(statusesOf(plan)).toEqual(['CANCELLED', 'CANCELLED']);
  expect((await api.cluster('c')).nodes[1].reservedMemoryMiB).toBe(4 * GiB);

  expect(await round(lopsided)).toContain('recommends');
  await api.resume();
  expect(await round(lopsided)).toContain('started');
});

test("auto balances a Proxmox cluster, but leaves the guests of Proxmox's own balancer alone", async () => {
  const guests = [true, true, false, false].map((ha, i) => ({
    vmid: 100 + i,
    name: `vm-${i}`,
    node: 'a',
    cpuCores: 2,
    memoryMiB: 4 * GiB,
    ha,
  }));
  const { cluster } = clusterOf([host('a'), host('b')], guests);
  const { proxmox, config } = await proxmoxBackend(
    { cluster: { ...cluster, crs: { ha: 'dynamic', 'ha-auto-rebalance': 1 } }, migrationMs: 50 },
    { rebalance: { schedule: { mode: 'auto', intervalSeconds: 1, holdRounds: 1 } } },
  );
  const api = await (await newWorld()).serve(config);
  await eventually(() => proxmox.cluster.guests.map((guest) => guest.node)).toEqual([
    'a',
    'a',
    'b',
    'b',
  ]);
  expect((await api.decisions()).nodes).toMatchObject([
    { rejections: [{ code: 'BALANCED_BY_BACKEND', exampleIds: ['100', '101'] }] },
  ]);
  expect((await api.cluster('demo')).warnings.join()).toContain('balancer');
});

test.runIf(runsLongTests)(
  'three days of noisy load under auto converge, and no guest bounces',
  async () => {
    const [intervalSeconds, GUESTS] = [3600, 48];
    const rounds = (3 * 86_400) / intervalSeconds;
    const { api, round, decisions } = await scheduled({ mode: 'auto', intervalSeconds });
    const noise = fc.sample(fc.noBias(fc.integer({ min: 0, max: 999 })), {
      seed: 7,
      numRuns: (rounds + 1) * GUESTS,
    });
    const random = () => noise.pop() / 1000;
    const nodes = [32, 32, 48, 48, 64, 64].map((cpuCores, i) =>
      node(`n${i}`, { cpuCores, memoryMiB: cpuCores * 8 * GiB }),
    );
    const guests = Array.from({ length: GUESTS }, (_, i) => ({
      id: `${100 + i}`,
      nodeId: `n${i % 3}`,
      busy: 0.3 + random() * 1.5,
    }));

    const moves = [];
    for (let count = 0; count < rounds; count++) {
      const daytime = 1 + 0.4 * Math.sin((2 * Math.PI * count * intervalSeconds) / 86_400);
      const workloads = guests.map(({ id, nodeId, busy }) => {
        const luck = random();
        const usedCpuCores = luck > 0.98 ? 8 : busy * daytime * (0.4 + 1.2 * luck);
        return workload(id, nodeId, {
          cpuCores: 8,
          memoryMiB: 16 * GiB,
          usedCpuCores,
          usedMemoryMiB: (4 + 3 * busy + luck) * GiB,
        });
      });
      if (!(await round({ nodes, workloads })).startsWith('It started')) continue;
      for (
        let waiting;
        (waiting = await api.actions('c', { status: 'AWAITING_CLIENT' })).length > 0;
      ) {
        for (const { id, workloadId, toNodeId } of waiting) {
          guests.find((guest) => guest.id === workloadId).nodeId = toNodeId;
          moves.push({ workloadId, day: (count * intervalSeconds) / 86_400 });
          await api.report(id, 'SUCCEEDED');
        }
      }
    }

    const plans = await decisions();
    expect(plans.at(-1).before.blended).toBeGreaterThan(0.4);
    expect((await api.cluster('c')).imbalance.blended).toBeLessThan(0.3);
    expect(moves.filter(({ day }) => day > 1)).toEqual([]);
    expect(new Set(moves.map(({ workloadId }) => workloadId)).size).toBe(moves.length);
  },
  180_000,
);
