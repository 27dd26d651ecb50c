import { flavor, GiB, node, pool, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const PLUGIN = `
  import { isMainThread } from 'node:worker_threads';
  const faults = {
    none: () => {},
    throws: () => { throw new Error('boom'); },
    loops: () => { for (;;); },
    heap: () => { const kept = []; for (;;) kept.push(1.5); },
    objects: () => { const kept = []; for (;;) kept.push(new Array(10000).fill({})); },
    buffers: () => { const kept = []; for (;;) kept.push(new Uint8Array(1e7).fill(1)); },
    exits: () => process.exit(0),
    edits: ({ snapshot }) => { snapshot.nodes[0].cpuCores = 999; },
    scribbles: ({ nodes }) => { nodes.usedMemoryMiB.fill(1e9); },
  };
  const options = { type: 'object', properties: { fault: { type: 'string', default: 'none' } } };
  export default ({ z }) => ({
    name: 'unruly', version: '1.0.0', sdk: '*',
    strategies: [
      {
        name: 'unruly', options,
        place(view, { candidates }, { fault }) {
          if (isMainThread || process.pid === ${process.pid}) throw new Error('not contained');
          faults[fault]?.(view);
          if (fault === 'promise') return Promise.reject(new Error('late'));
          if (fault === 'function') return { scores: () => 1 };
          return { scores: Array.from(candidates, (n) => (fault === 'nan' ? NaN : n / 10)) };
        },
        migrate(view, { movables, loads }, { fault }) {
          faults[fault]?.(view);
          const [workload, node] = [movables.workload[0], fault === 'misfit' ? 2 : view.whatIf.targets(movables.workload[0])[0]];
          if (fault !== 'misfit') view.whatIf.apply({ type: 'move', workload, node });
          if (fault === 'none' && !(loads.memoryMiB[node] > 0 && view.nodes.usedMemoryMiB[node] > 0)) throw new Error('the columns did not follow');
          return { moves: [{ workload, node }] };
        },
        scaleIn: () => ({ nodes: [{ node: 99, reason: 'is made up' }] }),
        scaleOut: () => ({ orders: [{ offer: 99, packing: [[0]], rationale: 'is made up' }] }),
      },
    ],
    filters: [{ name: 'sieve', options: z.object({ fault: z.string() }), filter: (view, _, { fault }) => faults[fault](view) ?? { allowed: [1, 0, 0], reason: 'no' } }],
  });`;

const unruly = (fault) => ({ strategy: { name: 'unruly', options: { fault } } });
const nodes = [node('a'), node('b'), node('tiny', { cpuCores: 1 })];

async function serve(containment, defaultPolicy = {}) {
  const world = await newWorld();
  const api = await world.serve({
    plugins: [await world.write('unruly.mjs', PLUGIN)],
    containment,
    defaultPolicy,
  });
  await api.put('c', { nodes, workloads: [workload('1', 'a'), workload('2', 'a')] });
  return api;
}

test('each kind of misbehaviour is a stored failure that names the plugin, and the next request works', async () => {
  const api = await serve({ placeSeconds: 20, memoryMiB: 64 });
  const cases = {
    throws: 'threw: boom',
    heap: 'ran out of memory; its limit is 64 MiB',
    objects: 'ran out of memory',
    buffers: 'ran out of memory',
    exits: 'ended its thread without an answer',
    edits: 'threw: Cannot assign to read only property',
    nan: 'did not return a finite score',
    promise: 'returned a promise',
    function: 'gave an answer that is not plain data',
  };
  for (const [fault, problem] of Object.entries(cases)) {
    const { id } = await api.place('c', [vm('x')], unruly(fault));
    expect(await api.decision(id)).toMatchObject({
      outcome: 'STRATEGY_FAILED',
      placements: [],
      summary: expect.stringContaining(`The strategy "unruly" 1.0.0 ${problem}`),
    });
  }
  expect((await api.place('c', [vm('x')], unruly('scribbles'))).placements).toMatchObject([
    { nodeId: 'b' },
  ]);
  expect((await api.cluster('c')).imbalance.memory).toBeGreaterThan(0);
  expect(
    (await api.place('c', [vm('y', { memoryMiB: 50 * GiB })], { strategy: { name: 'unruly' } }))
      .options,
  ).toEqual({ fault: 'none' });
});

test('one that loops is stopped at the deadline while other requests go on, and is rested after three', async () => {
  const api = await serve({ placeSeconds: 0.3 });
  await api.put('other', { nodes });
  const looping = Array.from({ length: 5 }, () => api.place('c', [vm('x')], unruly('loops')));
  expect(await Promise.race([api.place('other', [vm('x')]), ...looping])).toMatchObject({
    clusterId: 'other',
    outcome: 'DECIDED',
  });
  const summaries = (await Promise.all(looping)).map(({ summary }) => summary);
  expect(
    summaries.filter((summary) => summary.endsWith('1.0.0 did not answer within 0.3 s')),
  ).toHaveLength(3);
  expect(summaries.filter((summary) => summary.includes('is rested for 30 s'))).toHaveLength(2);
  expect((await api.place('c', [vm('x')], unruly('none'))).outcome).toBe('DECIDED');
});

test('a plan may try moves, and fails like a placement', async () => {
  const api = await serve({ planSeconds: 1 });
  expect(await api.rebalance('c', unruly('none'))).toMatchObject({
    outcome: 'DECIDED',
    migrations: [{ workloadId: '1', toNodeId: 'b' }],
  });
  expect((await api.rebalance('c', unruly('misfit'))).summary).toContain(
    'moved workload 1 to node tiny, which is not allowed',
  );
  expect((await api.rebalance('c', unruly('loops'))).summary).toContain(
    'did not answer within 1 s',
  );
  expect((await api.scaleIn('c', unruly('none'))).summary).toContain(
    'listed node 99, which is no candidate',
  );
});

test("the policy's fallback answers instead, is recorded as such, and replays", async () => {
  const api = await serve(undefined, {
    place: { fallback: { name: 'topsis', options: { cpuWeight: 3 } } },
    rebalance: { fallback: 'bruteforce' },
  });
  const failedStrategy = { name: 'unruly', failure: 'The strategy "unruly" 1.0.0 threw: boom' };
  const decisions = [
    await api.place('c', [vm('x')], unruly('throws')),
    await api.evacuate('c', ['a'], unruly('throws')),
  ];
  expect(decisions).toMatchObject([
    {
      outcome: 'DECIDED',
      strategy: 'topsis',
      options: { cpuWeight: 3 },
      failedStrategy,
      summary: expect.stringContaining(failedStrategy.failure),
    },
    { outcome: 'DECIDED', strategy: 'bruteforce', failedStrategy },
  ]);
  for (const { id, options } of decisions)
    expect(await api.replay(id)).toMatchObject({
      identical: true,
      decision: { options, failedStrategy },
    });
});

test('a filter is contained too, and no fallback gets past it', async () => {
  const api = await serve(
    { placeSeconds: 0.3 },
    { filters: [{ name: 'sieve', options: { fault: 'loops' } }], place: { fallback: 'topsis' } },
  );
  expect(await api.place('c', [vm('x')])).toMatchObject({
    outcome: 'STRATEGY_FAILED',
    strategy: 'weighted-score',
    summary: 'The filter "sieve" 1.0.0 did not answer within 0.3 s',
  });
});

test('a filter that throws fails capacity and each kind of plan, by name', async () => {
  const api = await serve(undefined, {
    filters: [{ name: 'sieve', options: { fault: 'throws' } }],
  });
  const summary = 'The filter "sieve" 1.0.0 threw: boom';
  await expect(api.capacity('c', vm('x'))).rejects.toThrow(summary);
  const plans = [
    await api.evacuate('c', ['a']),
    await api.scaleIn('c', { count: 3 }),
    await api.scaleOut('c', { workloads: [vm('x')] }),
  ];
  expect(plans).toMatchObject(plans.map(() => ({ outcome: 'STRATEGY_FAILED', summary })));
});

test('a scale-out strategy that orders what is not on offer is named', async () => {
  const api = await serve();
  await api.put('c', { nodes, pools: [pool('p', { flavors: [flavor('big', { cpuCores: 64 })] })] });
  const workloads = [vm('x', { cpuCores: 32 })];
  expect(await api.scaleOut('c', { workloads, ...unruly('none') })).toMatchObject({
    outcome: 'STRATEGY_FAILED',
    summary: expect.stringContaining('The strategy "unruly" 1.0.0'),
  });
});
