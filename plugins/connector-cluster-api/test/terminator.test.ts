import { kubeNode, kubePod } from '@berth/kubernetes/test-server';
import { checkRemoval } from '@berth/testkit';
import { describe, expect, test } from 'vitest';
import { clusterApi } from '../src/index.js';
import { connect, deployment, machine, setReplicas, signal } from './support.js';

const MARK = 'cluster.x-k8s.io/delete-machine';
const ORDER = { nodeId: 'b', decisionId: 'd1', aheadIds: [] };
const DRAIN = { ...ORDER, wasCordoned: false, requireFit: true };
const saying = (words) => expect.stringContaining(words);

function member(name, set = 'set-1') {
  const made = machine('small', `m-${name}`, { nodeRef: { name } });
  const ownerReferences = [{ kind: 'MachineSet', name: set, controller: true }];
  return { ...made, metadata: { ...made.metadata, uid: name, ownerReferences } };
}

const machineSet = (name, replicas) => ({ ...machine('small', name), spec: { replicas } });

/** One deployment with the nodes a, b and c. */
async function setUp(options = {}) {
  const small = {
    ...deployment('small', { 'berth/min-size': '1' }, { replicas: 3 }),
    status: { observedGeneration: 1 },
  };
  const names = ['a', 'b', 'c'];
  const connected = await connect({
    nodes: names.map((name) => kubeNode(name, { providerID: `test://${name}` })),
    deployments: [small],
    machinesets: [machineSet('set-0', 0), machineSet('set-1', 3)],
    machines: names.map((name) => member(name)),
    options: { nodeRemoval: 'delete', ...options },
  });
  const { fleet, workload, connection } = connected;

  /** As the MachineSet's controller does: it counts deleting Machines, and takes those first and then the annotated. */
  function reconcile() {
    const gone = fleet.machines.filter(({ metadata }) => metadata.deletionTimestamp);
    fleet.machines = fleet.machines.filter((one) => !gone.includes(one));
    workload.nodes = workload.nodes.filter(
      ({ metadata }) => !gone.some((one) => one.status.nodeRef.name === metadata.name),
    );
    const rank = ({ metadata }) => Number(MARK in (metadata.annotations ?? {}));
    const excess = Math.max(0, fleet.machines.length - small.spec.replicas);
    for (const { metadata } of fleet.machines
      .toSorted((x, y) => rank(y) - rank(x))
      .slice(0, excess))
      metadata.deletionTimestamp = new Date().toISOString();
    small.status.observedGeneration = small.metadata.generation;
  }

  async function prepare(order = ORDER) {
    const { ticket } = await connection.terminator.prepare(order, signal);
    return {
      send: () => connection.terminator.send(order, ticket, signal),
      state: async () => (await connection.terminator.progress(order, ticket, signal)).state,
    };
  }
  const marked = () =>
    fleet.machines
      .filter(({ metadata }) => metadata.annotations?.[MARK])
      .map(({ metadata }) => metadata.name);
  return { ...connected, small, reconcile, prepare, marked };
}

test('a removal passes the conformance suite', async () => {
  const { workload, options, reconcile, fleet } = await setUp();
  workload.bind = true;
  workload.pods.push(kubePod('web', { nodeName: 'b', owner: 'ReplicaSet' }));
  const results = await checkRemoval(clusterApi, { options, nodeId: 'b', advance: reconcile });
  expect(results.map(({ status, problem }) => problem ?? status)).toEqual(Array(5).fill('passed'));
  expect(fleet.writes).toEqual([2]);
});

test.each([
  [undefined, []],
  ['drain', ['drainer']],
])('with nodeRemoval %s, Berth deletes nothing', async (nodeRemoval, parts) => {
  const { connection } = await setUp({ nodeRemoval });
  expect(['drainer', 'terminator'].filter((part) => connection[part])).toEqual(parts);
});

describe('a plan keeps the node, and nothing is written,', () => {
  const unhealthy = { conditions: [{ type: 'NodeHealthy', status: 'False' }] };

  test.each([
    [
      'is rolling out',
      ({ small }) => Object.assign(small.status, { replicas: 3, upToDateReplicas: 2 }),
    ],
    ['several MachineSets', ({ fleet }) => (fleet.machines[0] = member('a', 'set-0'))],
    [
      `m-a is annotated ${MARK}`,
      ({ fleet }) => (fleet.machines[0].metadata.annotations = { [MARK]: '' }),
    ],
    ['m-a is being deleted', ({ fleet }) => (fleet.machines[0].metadata.deletionTimestamp = 'now')],
    ['m-a is unhealthy', ({ fleet }) => Object.assign(fleet.machines[0].status, unhealthy)],
    ['m-a has no node yet', ({ fleet }) => (fleet.machines[0].status = {})],
    ['3 Machines for 4 replicas', ({ small }) => (small.spec.replicas = 4)],
    ['its minimum is 3', ({ small }) => (small.metadata.annotations['berth/min-size'] = '3')],
    ['it is paused', ({ small }) => (small.spec.paused = true)],
  ])('when the deployment says: %s', async (words, change) => {
    const given = await setUp();
    const { send } = await given.prepare();
    change(given);
    expect((await given.read()).nodes[1]).toMatchObject({
      protected: true,
      statusReason: saying(words),
    });
    expect(await given.connection.terminator.obstacle(ORDER, signal)).toContain(words);
    expect(await send()).toEqual({ refused: saying(words) });
    expect([given.fleet.writes, given.marked()]).toEqual([[], []]);
  });
});

test.each([
  ['not all in the MachineSet', ({ fleet }) => (fleet.machinesets[0].spec.replicas = 1)],
  ['both name the node', ({ fleet }) => (fleet.machines[0].status.nodeRef.name = 'b')],
  ['different provider IDs', ({ fleet }) => (fleet.machines[1].spec.providerID = 'test://other')],
  ['no Machine', ({ fleet }) => fleet.machines.splice(1, 1)],
  ['right to patch machines.cluster.x-k8s.io', ({ fleet }) => (fleet.deniedVerb = 'patch')],
])('the drain does not begin: %s', async (words, change) => {
  const given = await setUp();
  change(given);
  expect(await given.connection.terminator.obstacle(ORDER, signal)).toContain(words);
});

test('the minimum counts the nodes that go first', async () => {
  const { terminator } = (await setUp()).connection;
  expect(await terminator.obstacle({ ...ORDER, aheadIds: ['a'] }, signal)).toBeUndefined();
  expect(await terminator.obstacle({ ...ORDER, aheadIds: ['a', 'c'] }, signal)).toContain(
    'its minimum is 1',
  );
});

test('a lost reply lowers the replicas once, and the next node follows while the first is deleting', async () => {
  const { management, fleet, prepare, reconcile, connection, marked } = await setUp();
  const first = await prepare();
  management.faults.push({ method: 'PUT', connection: 'lose-reply', times: 1 });
  await expect(first.send()).rejects.toThrow('PUT');
  expect([await first.send(), await first.state(), fleet.writes]).toEqual([
    undefined,
    'requested',
    [2],
  ]);
  await connection.drainer.restore(DRAIN, signal);
  expect(marked()).toEqual(['m-b']);

  const next = { ...ORDER, nodeId: 'c' };
  expect(await connection.terminator.obstacle(next, signal)).toBeUndefined();
  expect(await connection.terminator.prepare(next, signal)).toEqual({
    refused: saying('m-b is annotated'),
  });
  reconcile();
  await (await prepare(next)).send();
  expect([await first.state(), fleet.writes, marked()]).toEqual([
    'deleting',
    [2, 1],
    ['m-b', 'm-c'],
  ]);
});

test('replicas that change just before the write are left alone, and the annotation is taken back', async () => {
  const { fleet, small, prepare, connection, marked } = await setUp();
  const { send } = await prepare();
  fleet.beforeWrite = () => setReplicas(small, 5);
  expect([await send(), marked()]).toEqual([
    { refused: saying('changed by something else') },
    ['m-b'],
  ]);
  await connection.drainer.restore(DRAIN, signal);
  expect([fleet.writes, marked()]).toEqual([[], []]);
});

test('berth check names the right that a deletion lacks', async () => {
  const { fleet, connection } = await setUp();
  fleet.deniedVerb = 'patch';
  expect((await connection.check(signal)).filter(({ level }) => level === 'error')).toMatchObject([
    { fix: saying('patch machines.cluster.x-k8s.io in the namespace fleet') },
  ]);
});
