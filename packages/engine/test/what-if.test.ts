import { describe, expect, it } from 'vitest';
import { openView } from '../src/index.js';
import {
  apart,
  GiB,
  guest,
  local,
  node,
  nodeWithFree,
  rules,
  shared,
  vm,
  vmOf,
} from './support/builders.js';
import { cluster, figuresOf, spec } from './support/cluster.js';
import { rebalance } from './support/moves.js';

const [A, B, C] = [0, 1, 2];
const placing = (workload, target) => ({ type: 'place', workload: spec(workload), node: target });
const moving = (target, workload = 0) => ({ type: 'move', workload, node: target });

/** Moves are open only within a plan, so `use` runs as the strategy of one. */
async function withinPlan(c, use) {
  let result;
  const migrate = ({ whatIf }) => {
    result = use(whatIf);
    return { moves: [] };
  };
  const { outcome } = await rebalance(c, {}, { strategy: { name: 'probe', migrate } });
  expect(outcome).toBe('NOTHING_TO_DO');
  return result;
}

const canMove = async (c, target = B) =>
  (await withinPlan(c, (whatIf) => whatIf.fits(moving(target)))) ?? false;
const guestOnA = (fields, target = node('b'), more = {}) =>
  cluster(
    { nodes: [node('a'), target, node('c')], workloads: [guest('1', 'a', fields)], ...more },
    { migration: { localDisks: true }, loadLimit: 'none' },
  );

describe('a trial placement', () => {
  it('takes room until it is undone, latest first', () => {
    const c = cluster({ nodes: [nodeWithFree('a', 10)] });
    const before = figuresOf(c.state);
    const trial = openView(c.context()).view.whatIf;
    trial.apply(placing(vmOf('x', 6, rules(apart('g'))), A));
    trial.apply(placing(vmOf('y', 4), A));
    expect(trial.fits(placing(vmOf('z', 1), A))).toBe(false);
    trial.undo();
    expect(c.reservedMiB('a')).toBe(6 * GiB);
    trial.undo();
    trial.undo();
    expect(figuresOf(c.state)).toEqual(before);
  });

  it('throws when it does not fit, or names no node', () => {
    const trial = openView(cluster({ nodes: [node('a')] }).context()).view.whatIf;
    expect(() => trial.apply(placing(vmOf('x', 65), A))).toThrow('does not fit');
    expect([-1, 1, 0.5].map((at) => trial.fits(placing(vm('x'), at)))).toEqual([
      false,
      false,
      false,
    ]);
  });
});

describe('a trial move', () => {
  it('carries use and allocation over, once, and can be undone', async () => {
    const c = cluster({
      nodes: [node('a'), node('b'), node('c')],
      workloads: [guest('1', 'a', { usedMemoryMiB: GiB, ...rules(apart('g')) })],
    });
    const before = figuresOf(c.state);
    expect.assertions(6);
    await withinPlan(c, (trial) => {
      trial.apply(moving(B));
      expect([...c.state.load.usedMemoryMiB.values]).toEqual([0, GiB, 0]);
      expect([...c.state.load.allocatedMemoryMiB.values]).toEqual([0, 4 * GiB, 0]);
      const rival = vm('rival', rules(apart('g')));
      expect([A, B].map((at) => trial.fits(placing(rival, at)))).toEqual([true, false]);
      expect(trial.fits(moving(C))).toBe(false);
      trial.undo();
      expect(figuresOf(c.state)).toEqual(before);
    });
  });

  it('is closed outside a plan', () => {
    const trial = openView(guestOnA({}).context()).view.whatIf;
    expect([trial.fits(moving(B)), [...trial.targets(0)]]).toEqual([false, []]);
  });

  it('needs the memory that the workload uses, not its size', async () => {
    const fields = { memoryMiB: 32 * GiB, usedMemoryMiB: 2 * GiB };
    expect(await canMove(guestOnA(fields, nodeWithFree('b', 2)))).toBe(true);
    expect(await canMove(guestOnA(fields, nodeWithFree('b', 1.999)))).toBe(false);
  });

  it('never takes a 16-vCPU workload to a node of 8 threads', async () => {
    expect(
      await canMove(guestOnA({ cpuCores: 16, usedCpuCores: 0.1 }, node('b', { cpuCores: 8 }))),
    ).toBe(false);
  });

  it.each([{ pinned: true }, { state: 'finished' }, { cpuCores: null, usedCpuCores: 1 }])(
    'leaves a workload with %j alone',
    async (fields) => expect(await canMove(guestOnA(fields))).toBe(false),
  );

  it('needs a workload, and another node that is ready', async () => {
    expect(await withinPlan(guestOnA({}), (whatIf) => whatIf.fits(moving(B, 7)))).toBe(false);
    expect(await canMove(guestOnA({}), A)).toBe(false);
    expect(await canMove(guestOnA({}, node('b', { status: 'draining' })))).toBe(false);
  });

  it.each([
    ['a local disk needs room', [local('s', 'a', 50), local('s', 'b', 50)], true],
    ['a local disk does not go without', [local('s', 'a', 50), local('s', 'b', 49)], false],
    ['a shared disk needs no room, even on an overfull storage', [shared('s', 40)], true],
    ['a shared disk must be reached', [shared('s', 900, { nodeIds: ['a'] })], false],
  ])('%s', async (_, storages, fits) => {
    const c = guestOnA({ disks: [{ sizeGiB: 50, storage: 's' }] }, node('b'), { storages });
    expect(await canMove(c)).toBe(fits);
  });

  it('leaves a workload under a reservation alone, known by name or by id', async () => {
    const c = cluster({ nodes: [node('a'), node('b')] });
    const id = await c.reserve(vm('web'));
    c.observe({ workloads: [guest('1', 'a', { name: 'web' })] });
    expect(await canMove(c)).toBe(false);
    c.confirm(id, '1');
    expect(await canMove(c)).toBe(false);
    c.release(id);
    expect(await canMove(c)).toBe(true);
  });
});

describe('a trial move of a workload that Berth placed', () => {
  const has = (key) => ({ nodeAffinity: [{ matchExpressions: [{ key, operator: 'Exists' }] }] });
  const targets = (c) => withinPlan(c, (whatIf) => [B, C].map((at) => whatIf.fits(moving(at))));

  it.each([
    ['selector', { labels: { ssd: 'yes' } }, { nodeSelector: { ssd: 'yes' } }],
    ['node affinity', { labels: { ssd: 'yes' } }, has('ssd')],
    ['extra', { extra: { gpu: 1 } }, { extra: { gpu: 1 } }],
  ])('keeps to its %s', async (_, offered, asked) => {
    const c = cluster({ nodes: [node('a', offered), node('b'), node('c', offered)] });
    await c.settle('1', asked);
    expect(await targets(c)).toEqual([false, true]);
  });

  it('keeps to the backend’s node affinity as well', async () => {
    const both = { labels: { ssd: '', ha: '' } };
    const c = cluster({
      nodes: [node('a', both), node('b', { labels: { ssd: '' } }), node('c', both)],
    });
    await c.settle('1', has('ssd'), { shown: has('ha') });
    expect(await targets(c)).toEqual([false, true]);
  });

  it('keeps to its tenant’s groups and to the backend’s', async () => {
    const nodes = [node('a'), node('b'), node('c'), node('d')];
    const workloads = [
      guest('2', 'b', rules(apart('ha'))),
      guest('3', 'c', { tenant: 't', ...rules(apart('g')) }),
    ];
    const c = cluster({ nodes, workloads });
    await c.settle('1', rules(apart('g')), { tenant: 't', shown: rules(apart('ha')) });
    expect(await withinPlan(c, (whatIf) => [...whatIf.targets(0)])).toEqual([3]);
  });
});
