import { node, scaleInWith, workload } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import plugin, {
  empty,
  emptyIgnoreSystem,
  leastBusy,
  newestCreateIndex,
  oldestCreateIndex,
} from '../src/index.js';

const idsOf = ({ removals }) => removals.map(({ nodeId }) => nodeId);
const ask = (strategy, nodes, workloads = [], request = {}) =>
  scaleInWith(strategy, {
    inventory: { nodes, workloads },
    request: { count: nodes.length, requireFit: false, ...request },
  });
const orderOf = async (...given) => idsOf(await ask(...given));

describe('least_busy', () => {
  const hundred = (id) => node(id, { cpuCores: 100, memoryMiB: 100 });
  const load = (nodeId, cpuCores, memoryMiB, more = {}) =>
    workload(`${nodeId}-${cpuCores}`, nodeId, { cpuCores, memoryMiB, ...more });
  async function scoreOf(workloads, host = hundred('a')) {
    const { removals } = await ask(leastBusy, [host], workloads);
    return Number(/is (\d+)% busy/.exec(removals[0].rationale)[1]);
  }

  it.each([
    [0, 0, 0],
    [10, 30, 20],
    [10, 11, 11],
    [10.1, 11.1, 12],
    [0.001, 0, 1],
    [150, 100, 125],
  ])('rounds up twice: CPU %d and memory %d of 100 score %d', async (cpu, memory, score) => {
    expect(await scoreOf([load('a', cpu, memory)])).toBe(score);
  });

  it('scores MHz that became fractions of a core as whole numbers would', async () => {
    for (const rate of [2400, 2893]) {
      const host = node('a', { cpuCores: 10_000 / rate, memoryMiB: 100 });
      for (let mhz = 300; mhz <= 6000; mhz += 100) {
        for (const more of [0, 1]) {
          const parts = [100, 50, mhz - 150 + more].map((part, at) =>
            workload(`w${at}`, 'a', { cpuCores: part / rate, memoryMiB: 0 }),
          );
          expect(await scoreOf(parts, host)).toBe(Math.ceil((mhz / 100 + more) / 2));
        }
      }
    }
  });

  it.each([
    [{ state: 'pending' }, 0],
    [{ state: 'finished' }, 0],
    [{ state: 'stopped' }, 0],
    [{ stopping: true }, 40],
    [{ system: true }, 40],
    [{ usedCpuCores: 1, usedMemoryMiB: 1 }, 40],
  ])('weighs a workload of 40 that is %j as %d', async (more, score) => {
    expect(await scoreOf([load('a', 40, 40, more)])).toBe(score);
  });

  it('goes by share, lowest first, and by id among equal scores', async () => {
    const nodes = [...['c', 'b', 'a'].map(hundred), node('big', { cpuCores: 1e3, memoryMiB: 1e3 })];
    const workloads = [
      load('a', 12, 12),
      load('b', 10.1, 11.1),
      load('c', 11, 11),
      load('big', 50, 50),
    ];
    expect(await orderOf(leastBusy, nodes, workloads)).toEqual(['big', 'c', 'a', 'b']);
  });
});

describe('empty and empty_ignore_system', () => {
  it.each([
    ['a running workload', {}, false, false],
    ['a pending one', { state: 'pending' }, false, false],
    ['one of no size', { cpuCores: 0, memoryMiB: 0 }, false, false],
    ['a finished one', { state: 'finished' }, true, true],
    ['a stopped one', { state: 'stopped' }, true, true],
    ['one that is stopping', { stopping: true }, true, true],
    ['a system one', { system: true }, false, true],
    ['a sysbatch one, which is not system', { labels: { type: 'sysbatch' } }, false, false],
  ])('judge a node with %s', async (_, more, ...expected) => {
    const goes = async (strategy) =>
      (await orderOf(strategy, [node('a')], [workload('w', 'a', more)])).length === 1;
    expect([await goes(empty), await goes(emptyIgnoreSystem)]).toEqual(expected);
  });

  const three = ['a', 'b', 'c'].map((id) => node(id));
  const busy = (...ids) => ids.map((id) => workload(`job-${id}`, id));

  it('are PARTIAL when 3 are asked and 1 is empty', async () => {
    const answer = await ask(empty, three, busy('a', 'c'), { requireFit: true });
    expect([answer.outcome, idsOf(answer)]).toEqual(['PARTIAL', ['b']]);
    expect(answer.summary).toMatch(/^Only 1 of 3 nodes.*a is not empty: it has job-a/);
  });

  it('are NO_FIT, with the reason, when none is', async () => {
    expect(await ask(empty, three, busy('a', 'b', 'c'), { requireFit: true })).toMatchObject({
      outcome: 'NO_FIT',
      summary: expect.stringContaining('a is not empty: it has job-a'),
      rejections: [{ code: 'KEPT_BY_STRATEGY', count: 3 }],
    });
  });
});

describe('by create index', () => {
  const joined = Object.entries({ d: 9, c: 10, b: 9, a: 100 }).map(([id, createIndex]) =>
    node(id, { createIndex }),
  );

  it.each(
    [
      [newestCreateIndex, 'acbd'],
      [empty, 'acbd'],
      [emptyIgnoreSystem, 'acbd'],
      [oldestCreateIndex, 'bdca'],
    ].map(([strategy, order]) => [strategy.name, order, strategy]),
  )('%s goes %s, with the lowest id first among equals', async (_, order, strategy) => {
    expect((await orderOf(strategy, joined)).join('')).toBe(order);
  });

  it('keeps its order past a protected node, and does not look at work', async () => {
    const nodes = joined.map((one) => ({ ...one, protected: one.id === 'a' }));
    const request = { count: 2, requireFit: true };
    expect(await orderOf(newestCreateIndex, nodes, [workload('w', 'c')], request)).toEqual([
      'c',
      'b',
    ]);
  });
});

it("has the Nomad Autoscaler's five names", () => {
  expect(plugin.strategies.map(({ name }) => name)).toEqual([
    'least_busy',
    'empty',
    'empty_ignore_system',
    'newest_create_index',
    'oldest_create_index',
  ]);
});
