import { describe, expect, it } from 'vitest';
import { apart, GiB, local, node, rules, shared, SOFT } from './support/builders.js';
import { cluster } from './support/cluster.js';
import {
  ballast,
  evacuate,
  nodes,
  rebalance,
  routesOf,
  sized,
  strandedOf,
} from './support/moves.js';

/** b is the emptiest, so workload 1 goes to c only when something rules b out. */
const world = ({ a, b, c, workload, others = [], storages, policy }) =>
  cluster(
    {
      nodes: [node('a', a), node('b', b), node('c', c)],
      workloads: [sized('1', 'a', 8, workload), ballast('a', 40), ballast('c', 16), ...others],
      storages,
    },
    policy,
  );
const targetsIn = async (c, plugins?) => [
  routesOf(await rebalance(c, {}, plugins)),
  routesOf(await evacuate(c, ['a'], plugins)),
];
const both = (nodeId) => [[`1>${nodeId}`], [`1>${nodeId}`]];
const model = (name, key = 'cpu-model') => ({ labels: { [key]: name } });
const models = { a: model('zen4'), b: model('zen2'), c: model('zen4') };
const disk = { disks: [{ sizeGiB: 10, storage: 's' }] };
const gpu = { extra: { gpu: 1 } };
const idle = (fields) => sized('2', 'b', 4, { state: 'stopped', pinned: true, ...fields });

describe('a move', () => {
  it.each([
    ['nothing is in the way', {}],
    ['the CPU is portable', { ...models, workload: { portableCpu: true } }],
    ['the source names no CPU model', { ...models, a: {} }],
    [
      'a container restarts on another CPU model',
      {
        ...models,
        workload: { kind: 'container' },
        policy: { migration: { restartContainers: true } },
      },
    ],
    ['no spare node is left', { policy: { spareNodes: 2 } }],
    [
      'a stopped workload’s size fills it and there is no ceiling',
      { others: [idle({ memoryMiB: 60 * GiB })] },
    ],
  ])('goes to the emptiest node when %s', async (_, given) => {
    expect(await targetsIn(world(given))).toEqual(both('b'));
  });

  it.each([
    ['has another CPU model', models],
    ['names no CPU model', { ...models, b: {} }],
    [
      'differs in the policy’s CPU label',
      {
        a: model('x', 'arch'),
        c: model('x', 'arch'),
        policy: { migration: { cpuModelLabel: 'arch' } },
      },
    ],
    [
      'has 8 threads for 16 vCPUs',
      { b: { cpuCores: 8 }, workload: { cpuCores: 16, usedCpuCores: 0.1 } },
    ],
    ['is cordoned', { b: { status: 'cordoned' } }],
    [
      'is at its memory ceiling',
      { others: [idle({ memoryMiB: 57 * GiB })], policy: { overcommit: { memory: 1 } } },
    ],
    [
      'is at its CPU ceiling',
      { others: [idle({ cpuCores: 31 })], policy: { overcommit: { cpu: 2 } } },
    ],
    ['has no GPU', { a: gpu, c: gpu, workload: gpu }],
    [
      'lacks the selected label',
      { a: model('1', 'ssd'), c: model('1', 'ssd'), workload: { nodeSelector: { ssd: '1' } } },
    ],
    ['is tainted', { b: { taints: [{ key: 'x' }] } }],
    ['is softly tainted', { b: { taints: [{ key: 'x', effect: 'PreferNoSchedule' }] } }],
    ['holds a rival', { workload: rules(apart('g')), others: [idle(rules(apart('g')))] }],
    [
      'holds a soft rival',
      { workload: rules(apart('g', SOFT)), others: [idle(rules(apart('g', SOFT)))] },
    ],
    [
      'does not reach the storage',
      { workload: disk, storages: [shared('s', 99, { nodeIds: ['a', 'c'] })] },
    ],
    [
      'has no room for the disk',
      {
        workload: disk,
        storages: [local('s', 'a', 10), local('s', 'b', 9), local('s', 'c', 10)],
        policy: { migration: { localDisks: true } },
      },
    ],
  ])('passes over a node that %s', async (_, given) => {
    expect(await targetsIn(world(given))).toEqual(both('c'));
  });

  it('takes a stopped VM to another CPU model', async () => {
    expect(routesOf(await evacuate(world({ ...models, workload: { state: 'stopped' } })))).toEqual([
      '1>b',
    ]);
  });

  it('passes over a node that cools down, and gives way only when it has to go', async () => {
    const c = world({});
    const cool = (nodeId) =>
      c.record([{ type: 'cooldown.started', nodeId, reason: 'x', until: c.now + 1000 }]);
    cool('b');
    expect(await targetsIn(c)).toEqual(both('c'));
    cool('c');
    expect(await targetsIn(c)).toEqual([[], ['1>b']]);
    c.wait(1);
    expect(await targetsIn(c)).toEqual(both('b'));
  });

  it('breaks a soft rule only when it has to go', async () => {
    const soft = rules(apart('g', SOFT));
    const c = world({ c: { status: 'draining' }, workload: soft, others: [idle(soft)] });
    expect(await targetsIn(c)).toEqual([[], ['1>b']]);
  });

  it('obeys a filter', async () => {
    const filters = [{ name: 'not-b', filter: () => ({ allowed: [1, 0, 1], reason: 'no' }) }];
    expect(await targetsIn(world({}), { filters })).toEqual(both('c'));
  });

  it('obeys a filter on the state that the moves before it leave', async () => {
    const filter = (view) => ({
      allowed: Array.from(view.nodes.usedMemoryMiB, (used: number) => used < 8 * GiB),
      reason: 'busy',
    });
    const workloads = [ballast('a', 40), ...['1', '2', '3'].map((id) => sized(id, 'a', 8))];
    const c = cluster({ nodes: nodes('a', 'b'), workloads });
    expect(routesOf(await rebalance(c))).toHaveLength(3);
    expect(routesOf(await rebalance(c, {}, { filters: [{ name: 'quiet', filter }] }))).toEqual([
      '1>b',
    ]);
  });

  it('frees no more memory than its node reports in use', async () => {
    const ssd = { nodeSelector: { ssd: '1' } };
    const c = cluster({
      nodes: [
        node('a', { usedMemoryMiB: 8 * GiB, ...model('1', 'ssd') }),
        node('b', { memoryMiB: 256 * GiB, cpuCores: 64, ...model('1', 'hdd') }),
      ],
      workloads: [
        sized('1', 'a', 32, { nodeSelector: { hdd: '1' } }),
        sized('2', 'b', 65, { cpuCores: 1, ...ssd }),
      ],
    });
    const plan = await rebalance(c);
    expect([routesOf(plan), strandedOf(plan)]).toEqual([['1>b'], ['2 NO_HOME']]);
  });
});
