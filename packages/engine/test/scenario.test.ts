import { parseInput } from '@berth/sdk';
import { expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { GiB, guest, local, node, shared } from './support/builders.js';
import { cluster, figuresOf, pluginsOf } from './support/cluster.js';

const IDS = ['a', 'b', 'c'];
const SIZE = { cpuCores: 16, memoryMiB: 64 * GiB };

/** Three nodes of 64 GiB, each with `count` workloads of 10 GiB. */
const clusterWith = (count, fields = {}, more = {}) =>
  cluster({
    nodes: IDS.map((id) => node(id, { labels: { node: id, rack: 'r1' } })),
    workloads: IDS.flatMap((id) =>
      Array.from({ length: count }, (_, at) =>
        guest(`${id}${at}`, id, { cpuCores: 1, memoryMiB: 10 * GiB, ...fields }),
      ),
    ),
    ...more,
  });

async function suppose(c, changes) {
  const input = parseInput(engine.scenarioInputSchema, { clusterId: 'c', ...changes });
  const answer = await engine.scenario(c.context(), pluginsOf(), input);
  return {
    ...answer,
    codes: answer.findings.map(({ code, nodeId }) => [code, nodeId].join(' ').trim()),
  };
}

test('the work of a lost node spreads over the others, and the cluster itself is untouched', async () => {
  const c = clusterWith(2);
  const before = figuresOf(c.state);
  expect(await suppose(c, { loseNodeIds: ['a', 'a'] })).toMatchObject({
    summary: 'Every workload would have a node. 2 workloads would restart elsewhere.',
    strandedIds: [],
    codes: [],
  });
  expect(figuresOf(c.state)).toEqual(before);
});

test('it says what would be wrong after a loss that is survived', async () => {
  expect(await suppose(clusterWith(4), { loseNodeIds: ['a'] })).toMatchObject({
    strandedIds: [],
    codes: ['NODE_HOT b', 'NODE_HOT c', 'NO_FAILOVER b', 'NO_FAILOVER c'],
  });
});

test('what finds no node is named, until nodes are added', async () => {
  const c = clusterWith(4);
  const lost = await suppose(c, { loseNodeIds: ['a', 'b'] });
  expect(lost.strandedIds).toHaveLength(6);
  expect(lost.findings[0]).toMatchObject({
    code: 'WORKLOADS_STRANDED',
    workloadIds: lost.strandedIds,
  });
  expect(
    await suppose(c, { loseNodeIds: ['a', 'b'], addNodes: [{ count: 3, ...SIZE }] }),
  ).toMatchObject({ strandedIds: [], codes: [] });
  expect((await suppose(c, { loseNodeIds: IDS })).strandedIds).toHaveLength(12);
});

test('growth first costs the failover room, then heats nodes, then leaves work with no node', async () => {
  const c = clusterWith(3, {}, { storages: [shared('ceph', 100, { usedGiB: 45 })] });
  const kinds = async (growth) => [
    ...new Set((await suppose(c, { growth })).findings.map(({ code }) => code)),
  ];
  expect(await kinds(1.2)).toEqual([]);
  expect(await kinds(1.5)).toEqual(['NO_FAILOVER']);
  expect(await kinds(2)).toEqual(['STORAGE_FULL', 'NODE_HOT', 'NO_FAILOVER']);
  expect((await suppose(c, { growth: 2.5 })).strandedIds).toHaveLength(3);
  expect(
    (await suppose(c, { growth: 2.5, addNodes: [{ count: 2, ...SIZE }] })).strandedIds,
  ).toEqual([]);
});

test('a new node reaches what all share, and with `like` has the labels and storages of that node', async () => {
  const storages = [shared('ceph', 100), ...IDS.map((id) => local('lvm', id, 100))];
  const stranded = async (fields, added) =>
    (
      await suppose(clusterWith(1, fields, { storages }), {
        loseNodeIds: IDS,
        addNodes: [{ ...SIZE, ...added }],
      })
    ).strandedIds;
  expect(await stranded({ disks: [{ sizeGiB: 1, storage: 'ceph' }] }, {})).toEqual([]);
  expect(await stranded({ nodeSelector: { rack: 'r1' } }, {})).toHaveLength(3);
  expect(await stranded({ nodeSelector: { rack: 'r1' } }, { like: 'a' })).toEqual([]);
  expect(await stranded({ nodeSelector: { rack: 'r1' } }, { labels: { rack: 'r1' } })).toEqual([]);
  expect(await stranded({ nodeSelector: { node: 'a' } }, { like: 'a' })).toHaveLength(3);
  const excluded = [{ nodeIds: ['a'], reason: 'has no bridge vmbr1' }];
  expect(await stranded({ excluded }, { like: 'a' })).toHaveLength(3);
  expect(await stranded({ excluded }, { like: 'b' })).toEqual([]);
  expect(await stranded({ disks: [{ sizeGiB: 1, storage: 'lvm' }] }, { like: 'a' })).toHaveLength(
    3,
  );
});

test.each([
  [{ loseNodeIds: ['a', 'z'] }, /^loseNodeIds\[1\]: .*"z"/],
  [{ addNodes: [{ ...SIZE, like: 'z' }] }, /^addNodes\[0\].like: /],
  [{ addNodes: [{ ...SIZE, count: 9998 }] }, /more than 10000 nodes/],
  [{ growth: 20 }, /^growth: .*1.2 is 20% more/],
])('%j is refused with its cause', async (changes, message) => {
  await expect(suppose(clusterWith(1), changes)).rejects.toThrow(message);
});
