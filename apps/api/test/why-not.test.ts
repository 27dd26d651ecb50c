import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

async function serve(inventory) {
  const api = await (await newWorld()).serve();
  await api.put('c', inventory);
  const verdicts = async ({ id }, nodeId, more = {}) =>
    (await api.whyNot(id, nodeId, more)).verdicts;
  return { api, verdicts };
}

test('a placement gives every rule that a node fails, or its score gap, however the cluster has changed', async () => {
  const ranked = Array.from({ length: 8 }, (_, at) =>
    node(`n${at}`, { usedMemoryMiB: at * 6.4 * GiB }),
  );
  const others = [
    node('small', { cpuCores: 1, memoryMiB: 3 * GiB }),
    node('down', { status: 'offline' }),
    node('twin'),
    node('soft', { taints: [{ key: 'k', effect: 'PreferNoSchedule' }] }),
  ];
  const { api, verdicts } = await serve({ nodes: [...ranked, ...others] });
  const placed = await api.place('c', [vm('web')]);
  await api.put('c', { nodes: [node('z')] });

  expect(await verdicts(placed, 'n7')).toMatchObject([
    {
      code: 'LOWER_SCORE',
      chosenNodeId: 'n0',
      rank: 9,
      gap: expect.closeTo(0.35),
      message:
        'n7 scored 0.650 against 1.000 for n0, a gap of 0.350 that ranks it 9; it lost most on free memory, with 0.150 points against 0.500.',
    },
  ]);
  expect((await verdicts(placed, 'small'))[0].rules).toEqual([
    {
      code: 'INSUFFICIENT_CPU',
      message: 'small has 1 core for workloads, and the workload needs 2 cores.',
    },
    {
      code: 'INSUFFICIENT_MEMORY',
      message: 'small has 3 GiB of memory free, and the workload needs 4 GiB.',
    },
  ]);
  for (const [nodeId, code] of [
    ['n0', 'CHOSEN'],
    ['twin', 'TIE'],
    ['down', 'NODE_OFFLINE'],
    ['soft', 'SOFT_TAINT'],
  ])
    expect(await verdicts(placed, nodeId)).toMatchObject([{ code }]);
  expect(await refusal(api.whyNot(placed.id, 'z'))).toMatchObject({
    code: 'NOT_FOUND',
    field: 'nodeId',
  });
  expect(await refusal(api.whyNot(placed.id, 'n0', { workload: 'db' }))).toMatchObject({
    code: 'NOT_FOUND',
    field: 'workload',
  });
});

test('in a batch, each workload is judged on what those before it left', async () => {
  const { api, verdicts } = await serve({
    nodes: [node('a'), node('b', { usedMemoryMiB: 10 * GiB })],
  });
  const big = (name) => vm(name, { memoryMiB: 40 * GiB });
  const placed = await api.place('c', [big('x'), big('y')], { reserve: false });
  expect(await verdicts(placed, 'a')).toMatchObject([
    { workload: 'x', code: 'CHOSEN' },
    { workload: 'y', message: 'a has 24 GiB of memory free, and the workload needs 40 GiB.' },
  ]);
  const refused = await api.place('c', [big('x'), big('y'), big('z')]);
  expect(await verdicts(refused, 'b', { workload: 'x' })).toMatchObject([
    { workload: 'z', code: 'INSUFFICIENT_MEMORY', chosenNodeId: null },
  ]);
});

test('a migration gives the rule, or the imbalance that the node would have left', async () => {
  const { api, verdicts } = await serve({
    nodes: [node('a'), node('b'), node('c'), node('tiny', { cpuCores: 1 })],
    workloads: [
      workload('1', 'a', { name: 'web' }),
      workload('2', 'a'),
      workload('3', 'c', { pinned: true }),
    ],
  });
  const usual = await api.rebalance('c');
  expect(await verdicts(usual, 'c', { workload: 'web' })).toMatchObject([
    {
      code: 'HIGHER_IMBALANCE',
      message: expect.stringContaining('the peak load is 25%, against 13%'),
    },
  ]);
  const plan = await api.rebalance('c', { strategy: { name: 'bruteforce' } });
  expect(plan.migrations).toMatchObject([{ workloadId: '1', toNodeId: 'b' }]);
  expect(await verdicts(plan, 'c', { workload: 'web' })).toMatchObject([
    {
      code: 'HIGHER_IMBALANCE',
      chosenScore: plan.after.blended,
      score: expect.closeTo(plan.before.blended),
    },
  ]);
  const cases = [
    ['b', '1', 'CHOSEN'],
    ['a', '1', 'SOURCE'],
    ['tiny', '1', 'INSUFFICIENT_CPU'],
    ['b', '3', 'PINNED'],
    ['b', '2', 'HIGHER_IMBALANCE'],
  ];
  for (const [nodeId, name, code] of cases)
    expect(await verdicts(plan, nodeId, { workload: name })).toMatchObject([{ code }]);
  expect(await verdicts(await api.evacuate('c', ['a', 'b']), 'b')).toMatchObject([
    { code: 'EVACUATED' },
    { code: 'EVACUATED' },
  ]);
});

test('a scale-in says why a node stays, and a scale-out why it takes no pending workload', async () => {
  const { api, verdicts } = await serve({
    nodes: [
      node('empty'),
      node('stuck', { labels: { gpu: 'yes' } }),
      node('light'),
      node('heavy'),
      node('own', { protected: true }),
    ],
    workloads: [
      workload('1', 'stuck', { nodeSelector: { gpu: 'yes' } }),
      workload('2', 'light', { cpuCores: 4 }),
      workload('3', 'heavy', { cpuCores: 12 }),
    ],
    pending: [vm('pod', { cpuCores: 14 })],
  });
  const plan = await api.scaleIn('c', { count: 2 });
  const cases = [
    ['light', 'CHOSEN'],
    ['own', 'PROTECTED'],
    ['stuck', 'WORK_DOES_NOT_FIT'],
    ['heavy', 'LOWER_RANK'],
  ];
  for (const [nodeId, code] of cases)
    expect(await verdicts(plan, nodeId)).toMatchObject([{ code }]);
  expect((await api.whyNot(plan.id, 'heavy')).summary).toMatch(
    /^heavy is 41% busy.*ranks it 4.*light, which is 16% busy/,
  );
  expect(await verdicts(await api.scaleOut('c'), 'heavy')).toMatchObject([
    { workload: 'pod', message: 'heavy has 4 cores free, and the workload needs 14 cores.' },
  ]);
});

test('when its plugin is gone, a replay says so, and the stored candidates still answer', async () => {
  const world = await newWorld();
  const plugin = await world.write(
    'first.mjs',
    `export default { name: 'first', version: '1.2.0', sdk: '*', strategies: [{ name: 'first', place: (_, { candidates }) => ({ scores: Array.from(candidates, (n) => 1 / (n + 1)) }) }] }`,
  );
  const before = await world.serve({ plugins: [plugin] });
  await before.put('c', { nodes: [node('a'), node('b'), node('off', { status: 'offline' })] });
  const { id } = await before.place('c', [vm('x')], { strategy: { name: 'first' } });
  const api = await world.serve();
  const gone = {
    status: 'PLUGIN_MISSING',
    changes: ['The strategy "first" was 1.2.0, and is no longer loaded.'],
  };
  expect(await api.replay(id)).toMatchObject(gone);
  expect(await api.whyNot(id, 'b')).toMatchObject({
    ...gone,
    verdicts: [{ code: 'LOWER_SCORE', gap: 0.5 }],
  });
  expect(await api.whyNot(id, 'off')).toMatchObject({
    verdicts: [],
    summary: expect.stringContaining('no longer loaded'),
  });
});
