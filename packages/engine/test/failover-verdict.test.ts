import { expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { apart, GiB, guest, local, node, shared, together } from './support/builders.js';
import { cluster, pluginsOf } from './support/cluster.js';
import { randomOf } from './support/random.js';

async function verdicts(inventory, policy = {}, filters = []) {
  const findings = await engine.findingsOf(
    cluster(inventory, policy).context(),
    pluginsOf({ filters }),
  );
  const unsafe = findings.filter(({ code }) => code === 'NO_FAILOVER');
  return Object.fromEntries(unsafe.map((finding) => [finding.nodeId, finding]));
}

const sized = (id, nodeId, memoryGiB, fields = {}) =>
  guest(id, nodeId, { memoryMiB: memoryGiB * GiB, ...fields });

/** Whether `one` may run on `host`, beside `others`. It shares no code with the engine. */
function fits(one, host, others, nodes) {
  const here = [one, ...others.filter(({ nodeId }) => nodeId === host.id)];
  const sum = (amountOf) => here.reduce((total, each) => total + amountOf(each), 0);
  const zoneOf = ({ nodeId }) => nodes.find(({ id }) => id === nodeId).zone;
  const isRival = (other) =>
    one.affinity.some(
      ({ group, scope }) =>
        other.affinity.some((rule) => rule.group === group) &&
        (scope === 'zone' ? zoneOf(other) === host.zone : other.nodeId === host.id),
    );
  return (
    one.cpuCores <= host.cpuCores &&
    sum(({ memoryMiB }) => memoryMiB) <= host.memoryMiB &&
    sum(({ extra }) => extra.gpu) <= host.extra.gpu &&
    (!one.nodeSelector.rack || one.nodeSelector.rack === host.labels.rack) &&
    (host.taints.length === 0 || one.tolerations.length > 0) &&
    !others.some(isRival)
  );
}

/** Tries every assignment. */
function canRestart([one, ...rest], hosts, placed, nodes) {
  return (
    !one ||
    hosts.some(
      (host) =>
        fits(one, host, placed, nodes) &&
        canRestart(rest, hosts, [...placed, { ...one, nodeId: host.id }], nodes),
    )
  );
}

/** Filled to about what the other nodes could take, so that most verdicts are close. */
function tightCluster(seed) {
  const random = randomOf(seed).next;
  const upTo = (most) => 1 + Math.floor(random() * most);
  const nodes = Array.from({ length: 2 + upTo(3) }, (_, at) =>
    node(`n${at}`, {
      cpuCores: 4 + 4 * upTo(2),
      memoryMiB: 40 + 8 * upTo(3),
      extra: { gpu: upTo(3) },
      zone: `z${at % 3}`,
      labels: { rack: `r${at % 2}` },
      taints: random() < 0.05 ? [{ key: 'k', effect: 'NoSchedule' }] : [],
    }),
  );
  const sizes = nodes.map(({ memoryMiB }) => memoryMiB);
  let left = (sizes.reduce((a, b) => a + b) - Math.max(...sizes)) * (0.85 + 0.17 * random());
  const workloads = [];
  for (let tries = 0; tries < 60; tries++) {
    const host = nodes[upTo(nodes.length) - 1];
    const one = {
      id: `w${tries}`,
      nodeId: host.id,
      cpuCores: random() < 0.03 ? 10 : upTo(4),
      memoryMiB: 2 + upTo(11),
      extra: { gpu: Number(random() < 0.08) },
      nodeSelector: random() < 0.06 ? { rack: host.labels.rack } : {},
      tolerations: random() < 0.5 ? [{ key: 'k', operator: 'Exists' }] : [],
      affinity:
        [[apart(`g${upTo(3)}`)], [apart('z', { scope: 'zone' })]][Math.floor(random() * 14)] ?? [],
    };
    if (one.memoryMiB > left || !fits(one, host, workloads, nodes)) continue;
    workloads.push(one);
    left -= one.memoryMiB;
  }
  return { nodes, workloads };
}

test('on 200 seeded clusters it is never wrongly safe, and wrongly unsafe in at most 1%', async () => {
  const counts = { safe: 0, unsafe: 0, wronglySafe: 0, clustersWronglyUnsafe: 0 };
  for (let seed = 1; seed <= 200; seed++) {
    const { nodes, workloads } = tightCluster(seed);
    const found = await verdicts({ nodes, workloads });
    const truths = nodes.map(({ id }) => {
      const own = workloads
        .filter(({ nodeId }) => nodeId === id)
        .sort((a, b) => b.memoryMiB - a.memoryMiB);
      const hosts = nodes.filter((other) => other.id !== id);
      const others = workloads.filter(({ nodeId }) => nodeId !== id);
      return { isSafe: canRestart(own, hosts, others, nodes), saysSafe: !found[id] };
    });
    for (const { isSafe } of truths) counts[isSafe ? 'safe' : 'unsafe']++;
    counts.wronglySafe += truths.filter(({ isSafe, saysSafe }) => saysSafe && !isSafe).length;
    counts.clustersWronglyUnsafe += Number(
      truths.some(({ isSafe, saysSafe }) => isSafe && !saysSafe),
    );
  }
  expect(counts.wronglySafe).toBe(0);
  expect(counts.clustersWronglyUnsafe).toBeLessThanOrEqual(2);
  expect(Math.min(counts.safe, counts.unsafe)).toBeGreaterThan(200);
});

test('it packs: room that is enough in sum is not enough in pieces', async () => {
  const found = await verdicts({
    nodes: ['a', 'b', 'c'].map((id) => node(id)),
    workloads: [
      sized('1', 'a', 30, { name: 'db' }),
      ...['b', 'c'].flatMap((id) => [sized(`${id}1`, id, 20), sized(`${id}2`, id, 20)]),
    ],
  });
  expect(Object.keys(found)).toEqual(['a']);
  expect(found.a).toMatchObject({
    severity: 'WARNING',
    workloadIds: ['1'],
    message:
      'If a failed, 1 workload could not restart elsewhere. No node would take db (30 GiB). b has 24 GiB of memory free, and the workload needs 30 GiB.',
  });
});

test('it finds an arrangement that first fit misses', async () => {
  const found = await verdicts({
    nodes: [node('a'), node('b', { memoryMiB: 10 * GiB }), node('c', { memoryMiB: 10 * GiB })],
    workloads: [5, 4, 3, 3, 3, 2].map((size, at) => sized(`w${at}`, 'a', size)),
  });
  expect(found).toEqual({});
});

test.each([
  ['is pinned', { pinned: true }],
  ['has local disks', { disks: [{ sizeGiB: 5, storage: 'lvm' }] }],
  ['is locked (PCI passthrough)', { lock: 'PCI passthrough' }],
  ['has constraints that Berth cannot check (host ports)', { unchecked: ['host ports'] }],
  ['selects no other node', { allowedNodeIds: ['a'] }],
  ['has no known size', { memoryMiB: null, usedMemoryMiB: 1 }],
])('a workload that %s is named', async (cause, fields) => {
  const found = await verdicts({
    nodes: [node('a'), node('b')],
    storages: [local('lvm', 'a', 100), local('lvm', 'b', 100)],
    workloads: [guest('x', 'a', fields), guest('y', 'a')],
  });
  expect(found.a).toMatchObject({ severity: 'INFO', workloadIds: ['x'] });
  expect(found.a.message).toContain(`x ${cause}.`);
});

test.each([
  ['a backup', [guest('x', 'a', { lock: 'backup' })]],
  ['a stopped workload', [sized('x', 'a', 500, { state: 'stopped', pinned: true })]],
  ['a rule that allows only the other node', [guest('x', 'a', { allowedNodeIds: ['b'] })]],
  ['a daemon', [guest('x', 'a', { system: true, pinned: true })]],
  ['a shared disk', [guest('x', 'a', { disks: [{ sizeGiB: 90, storage: 'ceph' }] })]],
  [
    'a partner that is stopped',
    ['running', 'stopped'].map((state) => guest(state, 'a', { state, affinity: [together('g')] })),
  ],
])('%s is no obstacle', async (_, workloads) => {
  const nodes = [node('a'), node('b')];
  expect(await verdicts({ nodes, storages: [shared('ceph', 100)], workloads })).toEqual({});
});

test('a cordoned node can fail too, and takes nobody', async () => {
  const nodes = [node('a', { status: 'cordoned' }), node('b')];
  const found = await verdicts({ nodes, workloads: [sized('x', 'a', 40), sized('y', 'b', 40)] });
  expect(found.a.workloadIds).toEqual(['x']);
  expect(found.b.message).toContain('No other node is ready to take y.');
});

test('a workload that asks for no memory still needs a node that its rules allow', async () => {
  const workloads = ['a', 'b'].map((id) => sized(`on-${id}`, id, 0, { affinity: [apart('g')] }));
  expect(Object.keys(await verdicts({ nodes: [node('a'), node('b')], workloads }))).toEqual([
    'a',
    'b',
  ]);
});

test('filter plugins and reservations count, and a filter that throws is no verdict', async () => {
  const inventory = { nodes: [node('a'), node('b')], workloads: [sized('x', 'a', 40)] };
  const onlyA = { name: 'only-a', filter: () => ({ allowed: [1, 0], reason: 'no licence' }) };
  expect((await verdicts(inventory, {}, [onlyA])).a.message).toContain('no licence');

  const c = cluster(inventory);
  const codes = async (filters = []) =>
    (await engine.findingsOf(c.context(), pluginsOf({ filters }))).map(({ code }) => code);
  expect(await codes()).toEqual([]);
  expect(await codes([{ name: 'broken', filter: () => JSON.parse('{') }])).toEqual([
    'CHECK_FAILED',
  ]);
  await c.reserve({ name: 'new', cpuCores: 1, memoryMiB: 40 * GiB });
  expect(await codes()).toEqual(['NO_FAILOVER', 'NO_FAILOVER']);
});
