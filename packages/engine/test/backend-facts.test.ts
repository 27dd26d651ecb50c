// What a connector knows of where a workload could run.
import { describe, expect, it } from 'vitest';
import { GiB, guest, local, node, nodeWithFree, vmOf } from './support/builders.js';
import { place, cluster, pluginsOf, spec } from './support/cluster.js';
import {
  changesOf,
  evacuate,
  nodes,
  queue,
  rebalance,
  routesOf,
  steps,
  strandedOf,
} from './support/moves.js';
import { keptBy, scaling } from './support/scaling.js';

describe('a node that a workload is excluded from', () => {
  const excluded = [{ nodeIds: ['a', 'b'], reason: 'has no bridge vmbr1' }];
  const inventory = (...ids) => ({
    nodes: nodes(...ids),
    workloads: [guest('1', 'a', { excluded })],
  });

  it('takes it in no plan, and the reason is given', async () => {
    expect(routesOf(await evacuate(cluster(inventory('a', 'b', 'c'))))).toEqual(['1>c']);
    const c = cluster(inventory('a', 'b'));
    expect((await evacuate(c)).stranded[0].reason).toContain(
      'b comes closest, but has no bridge vmbr1',
    );
    expect(changesOf(await queue(c, steps('1:a>b')))[1]).toContain('b has no bridge vmbr1');
    expect(keptBy(await scaling(inventory('a', 'b')).scaleIn(2)).WORK_DOES_NOT_FIT).toEqual(['a']);
  });

  it('does not take it for a resize', async () => {
    const { workloads } = inventory();
    const c = cluster({
      nodes: [nodeWithFree('a', 1), node('b'), nodeWithFree('c', 30)],
      workloads,
    });
    const wanted = { ...spec(vmOf('1', 8)), existingId: '1', allowMove: true };
    expect((await place(c.context(), pluginsOf(), [wanted])).answer.placements[0].nodeId).toBe('c');
  });

  it('does not drive it out when it is there already', async () => {
    expect((await rebalance(cluster(inventory('a', 'b', 'c')), { threshold: 1 })).outcome).toBe(
      'NOTHING_TO_DO',
    );
  });
});

it('a replicated workload moves by default, only to its replica, and needs no room for its disks', async () => {
  const disks = [{ sizeGiB: 100, storage: 'zfs' }];
  const c = cluster({
    nodes: nodes('a', 'b', 'c'),
    storages: [
      local('zfs', 'a', 100),
      local('zfs', 'b', 500),
      local('zfs', 'c', 100, { usedGiB: 100 }),
    ],
    workloads: [guest('1', 'a', { disks, replicaNodeIds: ['c'] }), guest('2', 'a', { disks })],
  });
  const plan = await evacuate(c);
  expect(plan.migrations).toMatchObject([{ workloadId: '1', toNodeId: 'c', diskGiB: 0 }]);
  expect(strandedOf(plan)).toEqual(['2 LOCAL_DISKS']);
});

it('a workload that underreports its memory needs room for its size, and holds that much', async () => {
  const shy = (id) =>
    guest(id, 'a', { memoryMiB: 24 * GiB, usedMemoryMiB: GiB, underreportsMemory: true });
  const inventory = {
    nodes: [nodeWithFree('a', 10), nodeWithFree('b', 40)],
    workloads: [shy('1'), shy('2')],
  };
  const plan = await evacuate(cluster(inventory));
  expect([routesOf(plan), strandedOf(plan)]).toEqual([['1>b'], ['2 NO_HOME']]);
});

it('an evacuation says what would refill the node', async () => {
  const refillWarning = 'The balancer moves guests back. Turn it off first.';
  const c = cluster({ nodes: [node('a', { refillWarning }), node('b')] });
  expect((await evacuate(c)).summary).toBe(`Nothing has to leave a. ${refillWarning}`);
});
