import { describe, expect, it } from 'vitest';
import { local, node, shared, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';
import {
  ballast,
  evacuate,
  heldOf,
  nodes,
  queue,
  rebalance,
  routesOf,
  sized,
  steps,
  strandedOf,
} from './support/moves.js';

const storages = [local('lvm', 'a', 100), local('lvm', 'b', 100), shared('ceph', 100)];
const withGuest = (fields, migration = {}) =>
  cluster(
    { nodes: nodes('a', 'b'), storages, workloads: [sized('1', 'a', 8, fields), ballast('a', 8)] },
    { migration },
  );
const diskOn = (storage) => ({ disks: [{ sizeGiB: 10, storage }] });

describe('a workload', () => {
  it.each([
    ['PINNED', { pinned: true }],
    ['LOCKED', { lock: 'backup' }],
    ['RUNNING_CONTAINER', { kind: 'container' }],
    ['LOCAL_DISKS', diskOn('lvm')],
    ['UNKNOWN_FIGURES', { memoryMiB: null, usedMemoryMiB: 8192 }],
  ])('that is %s stays, also in an evacuation', async (code, fields) => {
    const plan = await rebalance(withGuest(fields));
    expect(plan.outcome).toBe('NOTHING_TO_DO');
    expect(heldOf(plan)[code]).toContain('1');
    expect(strandedOf(await evacuate(withGuest(fields)))).toContain(`1 ${code}`);
  });

  it.each([
    ['BALANCED_BY_BACKEND', { balancedBy: 'its own balancer' }],
    ['UNKNOWN_FIGURES', { usedCpuCores: null }],
  ])('that is %s stays, except in an evacuation', async (code, fields) => {
    const plan = await rebalance(withGuest(fields));
    expect([routesOf(plan), heldOf(plan)[code]]).toEqual([[], ['1']]);
    expect(routesOf(await evacuate(withGuest(fields)))).toEqual(['1>b']);
  });

  it.each([
    [{}, {}, { memoryMiB: 8192, diskGiB: 0 }],
    [diskOn('ceph'), {}, { memoryMiB: 8192, diskGiB: 0 }],
    [diskOn('lvm'), { localDisks: true }, { memoryMiB: 8192, diskGiB: 10 }],
    [{ kind: 'container' }, { restartContainers: true }, { memoryMiB: 0, diskGiB: 0 }],
  ])('with %j moves under %j, and copies %j', async (fields, migration, cost) => {
    const { migrations } = await rebalance(withGuest(fields, migration));
    expect(migrations).toMatchObject([{ workloadId: '1', toNodeId: 'b', ...cost }]);
  });

  it.each([{ system: true }, { state: 'finished' }])('with %j needs no home', async (fields) => {
    expect(routesOf(await rebalance(withGuest(fields)))).toEqual([]);
    const plan = await evacuate(withGuest(fields));
    expect([routesOf(plan), strandedOf(plan)]).toEqual([[], ['on-a PINNED']]);
  });

  it('that is a stopped container needs no leave to restart', async () => {
    expect(routesOf(await evacuate(withGuest({ kind: 'container', state: 'stopped' })))).toEqual([
      '1>b',
    ]);
  });

  it('rests until its cooldown ends, unless its node is emptied', async () => {
    const c = withGuest({});
    c.record([{ type: 'cooldown.started', workloadId: '1', reason: 'x', until: c.now + 60_000 }]);
    c.wait(59);
    expect(heldOf(await rebalance(c)).WORKLOAD_COOLDOWN).toEqual(['1']);
    expect(routesOf(await evacuate(c))).toEqual(['1>b']);
    c.wait(1);
    expect(routesOf(await rebalance(c))).toEqual(['1>b']);
  });

  it('is not planned again while it moves', async () => {
    const c = withGuest({});
    await queue(c, steps('1:a>b'));
    expect(heldOf(await rebalance(c)).MIGRATING).toEqual(['1']);
    expect(strandedOf(await evacuate(c))).toContain('1 MIGRATING');
  });

  it('is left to warm up', async () => {
    const c = cluster({ nodes: nodes('a', 'b') });
    await c.reserve(vm('web'));
    c.observe({ workloads: [sized('1', 'a', 4, { name: 'web' }), ballast('a', 8)] });
    expect(heldOf(await rebalance(c)).WARMING_UP).toEqual(['1']);
  });

  it('cannot leave a node that is offline', async () => {
    const c = cluster({
      nodes: [node('a', { status: 'offline' }), node('b')],
      workloads: [sized('1', 'a', 8)],
    });
    expect(strandedOf(await evacuate(c))).toEqual(['1 NODE_OFFLINE']);
  });
});
