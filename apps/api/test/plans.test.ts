import { readFile } from 'node:fs/promises';
import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, statusesOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const lopsided = (fields = {}) => ({
  nodes: [node('a'), node('b')],
  workloads: ['1', '2', '3', '4'].map((id) => workload(id, 'a', { name: `vm-${id}`, ...fields })),
});
const routes = ({ migrations }) => migrations.map((move) => `${move.workloadId}>${move.toNodeId}`);

async function served(inventory, config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  await api.put('c', inventory);
  return { world, api };
}

test('a rebalance is stored and explained, and holds nothing', async () => {
  const { api } = await served(lopsided());
  const plan = await api.rebalance('c', { strategy: { name: 'bruteforce' } });
  expect(plan).toMatchObject({
    kind: 'REBALANCE',
    outcome: 'DECIDED',
    strategy: 'bruteforce',
    objective: 'BLENDED',
    before: { blended: 1, cpu: 1, memory: 1 },
    after: { blended: 0 },
    nodes: [
      { nodeId: 'a', cpuBefore: 0.5, cpuAfter: 0.25 },
      { nodeId: 'b', memoryBefore: 0, memoryAfter: 0.125 },
    ],
  });
  expect(routes(plan)).toEqual(['1>b', '2>b']);
  expect(plan.migrations[0]).toMatchObject({
    status: 'PLANNED',
    gain: 0.5,
    memoryMiB: 4 * GiB,
    rationale: expect.stringContaining('4 GiB'),
  });
  expect(await api.decision(plan.id)).toEqual(plan);
  for (const filter of [
    { workload: 'vm-1' },
    { workload: '2' },
    { nodeId: 'a' },
    { kind: 'REBALANCE' },
  ]) {
    expect((await api.decisions(filter)).nodes).toEqual([plan]);
  }
  expect(await api.cluster('c')).toMatchObject({
    cooldowns: [],
    nodes: [{}, { reservedMemoryMiB: 0 }],
  });
  const again = await api.rebalance('c', { strategy: { name: 'bruteforce' } });
  expect(routes(again)).toEqual(routes(plan));
});

test('two equal nodes and one VM give an empty plan, however often it is asked', async () => {
  const { api } = await served({ nodes: [node('a'), node('b')], workloads: [workload('1', 'a')] });
  for (const name of ['bruteforce', 'topsis', 'bruteforce']) {
    expect(await api.rebalance('c', { strategy: { name } })).toMatchObject({
      outcome: 'NOTHING_TO_DO',
      migrations: [],
    });
  }
});

test('an evacuation that would overfill the rest is PARTIAL, and names the workloads with no home', async () => {
  const { api } = await served({
    ...lopsided(),
    nodes: [node('a'), node('b', { memoryMiB: 9 * GiB })],
  });
  const plan = await api.evacuate('c', ['a']);
  expect(plan).toMatchObject({
    outcome: 'PARTIAL',
    summary: expect.stringContaining('vm-3, vm-4'),
    stranded: ['3', '4'].map((workloadId) => ({
      workloadId,
      code: 'NO_HOME',
      reason: expect.stringContaining('3 GiB more memory'),
    })),
  });
  expect((await api.cluster('c')).nodes[0].status).toBe('READY');
  await api.execute(plan.id);
  expect((await api.cluster('c')).nodes[0].status).toBe('CORDONED');

  await api.uncordon('c', 'a');
  await api.execute(plan.id);
  expect((await api.cluster('c')).nodes[0].status).toBe('READY');
});

test('a key gives the first plan again, and is not shared with another question', async () => {
  const { api } = await served(lopsided());
  const key = { idempotencyKey: 'k' };
  const plans = await Promise.all([1, 2, 3].map(() => api.rebalance('c', key)));
  expect(new Set(plans.map(({ id }) => id)).size).toBe(1);
  for (const call of [
    () => api.rebalance('c', { ...key, margin: 0.5 }),
    () => api.evacuate('c', ['a'], key),
    () => api.place('c', [vm('x')], key),
  ]) {
    expect(await refusal(call())).toMatchObject({ code: 'IDEMPOTENCY_CONFLICT' });
  }
});

test('plans replay after they have run, a restart and a new policy', async () => {
  const { world, api } = await served(lopsided());
  await api.place('c', [vm('held')]);
  const plans = [
    await api.rebalance('c', { strategy: { name: 'topsis' }, usage: 'ALLOCATED' }),
    await api.evacuate('c', ['a']),
  ];
  await api.execute(plans[1].id);
  await api.put('c', { nodes: [node('z')] });
  await api.rebalance('c');

  const restarted = await world.serve({ defaultPolicy: { rebalance: { maxMigrations: 0 } } });
  for (const client of [api, restarted]) {
    for (const plan of plans) {
      const { status, identical, decision } = await client.replay(plan.id);
      expect([status, identical, routes(decision), decision.after]).toEqual([
        'REPLAYED',
        true,
        routes(plan),
        plan.after,
      ]);
      expect(new Set(statusesOf(decision))).toEqual(new Set(['PLANNED']));
    }
  }
});

test('while a plan is made the API answers, and a plan that the changes have spoilt is made again', async () => {
  const world = await newWorld();
  const gate = await world.write('gate', 'closed');
  const plugin = await world.write(
    'patient.mjs',
    `import { readFileSync, writeFileSync } from 'node:fs';
    export default { name: 'patient', version: '1', sdk: '*', strategies: [{ name: 'patient', migrate({ whatIf }) {
      const gate = ${JSON.stringify(gate)};
      if (readFileSync(gate, 'utf8') === 'closed') writeFileSync(gate, 'waiting');
      while (readFileSync(gate, 'utf8') !== 'open') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      return { moves: [{ workload: 0, node: whatIf.targets(0)[0] }] };
    } }] };`,
  );
  const api = await world.serve({ plugins: [plugin] });
  const inventory = { ...lopsided(), nodes: [node('a'), node('b'), node('c')] };
  await api.put('c', inventory);
  const planning = api.rebalance('c', { strategy: { name: 'patient' } });
  await eventually(() => readFile(gate, 'utf8')).toBe('waiting');

  await api.put('c', {
    ...inventory,
    nodes: [node('a'), node('b', { status: 'draining' }), node('c')],
  });
  await world.write('gate', 'open');
  expect(routes(await planning)).toEqual(['1>c']);
});

test('bad requests name the field, and store nothing', async () => {
  const { world, api } = await served(lopsided());
  const placement = await api.place('c', [vm('x')]);
  const before = await world.eventTypes();
  const cases = [
    [() => api.rebalance('c', { threshold: 30 }), 'BAD_USER_INPUT', 'threshold'],
    [() => api.rebalance('c', { maxMigrations: -1 }), 'BAD_USER_INPUT', 'maxMigrations'],
    [
      () => api.rebalance('c', { strategy: { name: 'weighted-score' } }),
      'BAD_USER_INPUT',
      'strategy.name',
    ],
    [() => api.evacuate('c', []), 'BAD_USER_INPUT', 'nodeIds'],
    [() => api.evacuate('c', ['a', 'nope']), 'NOT_FOUND', 'nodeIds[1]'],
    [() => api.execute(placement.id), 'BAD_USER_INPUT', 'decisionId'],
    [() => api.cancel('nonsense'), 'NOT_FOUND', 'decisionId'],
    [() => api.report('nonsense', 'FAILED'), 'NOT_FOUND', 'id'],
    [() => api.report('nonsense', 'SUCCEEDED', { delivered: -1 }), 'BAD_USER_INPUT', 'delivered'],
  ];
  for (const [call, code, field] of cases)
    expect(await refusal(call())).toMatchObject({ code, field });
  expect(await world.eventTypes()).toEqual(before);
});
