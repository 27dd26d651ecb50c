import { expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { apart, GiB, guest, local, node, shared, vm } from './support/builders.js';
import { cluster, figuresOf, pluginsOf } from './support/cluster.js';
import { queue, steps } from './support/moves.js';

const NODES = ['a', 'b', 'c'].map((id) => node(id));
const findingsIn = (c, open?) => engine.findingsOf(c.context(), pluginsOf(), open);
const loaded = (share) => node('a', { usedMemoryMiB: share * 64 * GiB });

test('a healthy cluster has none, and the state is left as it was', async () => {
  const workloads = ['a', 'b'].map((id) => guest(`on-${id}`, id, { affinity: [apart('g')] }));
  const c = cluster({ nodes: NODES, storages: [shared('ceph', 100, { usedGiB: 70 })], workloads });
  const before = figuresOf(c.state);
  expect(await findingsIn(c)).toEqual([]);
  expect(figuresOf(c.state)).toEqual(before);
});

const TROUBLED = {
  nodes: [
    node('1', { name: 'hot', usedMemoryMiB: 59 * GiB, usedCpuCores: 15 }),
    node('2', { name: 'down', status: 'offline', statusReason: 'no answer' }),
    node('3', { name: 'silent', usedMemoryMiB: null }),
    node('4', { name: 'fine' }),
    node('5'),
    node('6'),
  ],
  storages: [local('lvm', '4', 100, { usedGiB: 96 })],
  workloads: [
    guest('100', '2', { name: 'mail' }),
    ...['101', '102'].map((id) => guest(id, '4', { name: `web-${id}`, affinity: [apart('web')] })),
  ],
  pending: [vm('job')],
};

test('each kind is said in names, worst first, with a fix', async () => {
  const findings = await findingsIn(cluster(TROUBLED));
  expect(
    findings.map(({ severity, code, nodeId, workloadIds, message }) => [
      severity,
      code,
      nodeId,
      workloadIds,
      message,
    ]),
  ).toEqual([
    [
      'CRITICAL',
      'NODE_OFFLINE',
      '2',
      ['100'],
      'down is offline (no answer). It had 1 workload: mail.',
    ],
    ['CRITICAL', 'STORAGE_FULL', '4', [], 'The storage lvm on fine is 96% full, with 4 GiB free.'],
    ['WARNING', 'NODE_HOT', '1', [], "hot's memory is at 92%, and its CPU is at 94%."],
    ['WARNING', 'WORKLOADS_PENDING', null, ['job'], '1 workload waits for a node: job.'],
    [
      'WARNING',
      'RULE_BROKEN',
      '4',
      ['101', '102'],
      'A strict rule of web-101, web-102 is broken: fine has a member of "web", which is kept apart.',
    ],
    [
      'WARNING',
      'NODE_UNKNOWN',
      '3',
      [],
      'silent does not report its CPU and memory, so it is given no work.',
    ],
  ]);
  expect(findings.filter(({ fix }) => !fix)).toEqual([]);
});

test('the policy moves the thresholds, and leaves codes out', async () => {
  const policy = {
    findings: { nodeLoad: 0.95, storageUse: 0.97, ignore: ['rule_broken', 'NODE_UNKNOWN'] },
  };
  const findings = await findingsIn(cluster(TROUBLED, policy));
  expect(findings.map(({ code }) => code)).toEqual(['NODE_OFFLINE', 'WORKLOADS_PENDING']);
  expect(() => cluster(TROUBLED, { findings: { ignore: ['HOT'] } })).toThrow(
    /findings.ignore\[0\]/,
  );
});

test('a node that was cordoned and emptied is no emergency when it goes offline', async () => {
  const c = cluster({ nodes: NODES });
  c.cordon('a');
  c.observe({ nodes: [node('a', { status: 'offline' }), ...NODES.slice(1)] });
  expect(await findingsIn(c)).toMatchObject([{ code: 'NODE_OFFLINE', severity: 'INFO' }]);
});

test('neither holds nor requests that stand in for use make a node hot', async () => {
  const hot = async (c) => (await findingsIn(c)).filter(({ code }) => code === 'NODE_HOT');
  const held = cluster({ nodes: [node('a')] });
  await held.reserve(vm('large', { cpuCores: 16, memoryMiB: 62 * GiB }));
  expect(await hot(held)).toEqual([]);

  const workloads = [guest('x', 'a', { memoryMiB: 62 * GiB })];
  const policy = { fit: { by: 'requests' } };
  expect(await hot(cluster({ nodes: [node('a')], workloads }, policy))).toEqual([]);
  expect(await hot(cluster({ nodes: [loaded(0.99)], workloads }, policy))).toHaveLength(1);
});

const pairOn = (...nodeIds) =>
  nodeIds.map((nodeId, at) => guest(`${at + 1}`, nodeId, { affinity: [apart('g')] }));

test('a broken rule stands until a snapshot shows it mended, through a cordon and a queued move', async () => {
  const c = cluster({ nodes: NODES, workloads: pairOn('a', 'a') });
  const broken = async (open?) =>
    (await findingsIn(c, open)).filter(({ code }) => code === 'RULE_BROKEN');
  const [finding] = await broken();
  const open = new Map([[finding.key, finding.severity]]);
  c.cordon('a');
  expect(await broken(open)).toEqual([finding]);
  await queue(c, steps('1:a>b'));
  expect(await broken(open)).toEqual([finding]);
  expect(await broken()).toEqual([]);
  c.observe({ workloads: pairOn('b', 'a') });
  expect(await broken(open)).toEqual([]);
});

test('nobody is told of the failover room that a move takes while it counts on both nodes', async () => {
  const c = cluster({ nodes: NODES, workloads: pairOn('a', 'b') });
  expect(await findingsIn(c)).toEqual([]);
  await queue(c, steps('1:a>c'));
  const { tracked, opened } = engine.track([], await findingsIn(c), 0, () => 'id');
  expect(tracked).toContainEqual(expect.objectContaining({ code: 'NO_FAILOVER', nodeId: 'b' }));
  expect(opened).toEqual([]);
});

/** Checks once a minute, and gives what was announced at which minute. */
async function announcementsOver(nodesByMinute) {
  const said = [];
  let [tracked, ids] = [[], 0];
  for (const [minute, one] of nodesByMinute.entries()) {
    const open = new Map(tracked.filter(engine.isOpen).map(({ key, severity }) => [key, severity]));
    const found = await findingsIn(cluster({ nodes: [one] }), open);
    const changes = engine.track(tracked, found, minute * 60_000, () => `f${++ids}`);
    tracked = JSON.parse(JSON.stringify(changes.tracked));
    said.push(
      ...changes.opened.map(({ id, severity }) => `${minute}: ${id} ${severity}`),
      ...changes.closed.map(({ id }) => `${minute}: ${id} closed`),
    );
  }
  return said;
}

const minutes = (count, ...cycle) =>
  Array.from({ length: count }, (_, at) => cycle[at % cycle.length]);
const [UP, DOWN] = [node('a'), node('a', { status: 'offline' })];
const BUSY = node('a', { usedCpuCores: 16 });

test.each([
  [
    'a load that wavers about the threshold opens one',
    [...minutes(30, loaded(0.91), loaded(0.87)), UP],
    ['0: f1 WARNING', '30: f1 closed'],
  ],
  [
    'one that gets worse is announced again, once',
    [loaded(0.91), ...minutes(10, loaded(0.97), loaded(0.86))],
    ['0: f1 WARNING', '1: f1 CRITICAL'],
  ],
  [
    'a node that comes and goes is held open',
    [...minutes(30, DOWN, UP), ...minutes(20, UP)],
    ['0: f1 CRITICAL', '1: f1 closed', '2: f2 CRITICAL', '44: f2 closed'],
  ],
  [
    'a fault that returns much later closes at once again',
    [DOWN, ...minutes(20, UP), DOWN, UP],
    ['0: f1 CRITICAL', '1: f1 closed', '21: f2 CRITICAL', '22: f2 closed'],
  ],
  ['a burst of CPU tells nobody', [...minutes(10, BUSY), UP], []],
  [
    'nor do two bursts in a row',
    [BUSY, UP, BUSY, ...minutes(14, UP), BUSY, ...minutes(20, UP)],
    [],
  ],
  ['CPU that stays high does', [...minutes(16, BUSY), UP], ['15: f1 WARNING', '16: f1 closed']],
])('%s', async (_, nodes, expected) => {
  expect(await announcementsOver(nodes)).toEqual(expected);
});
