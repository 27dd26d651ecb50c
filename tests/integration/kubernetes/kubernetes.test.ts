// One file, so that every test shares one control plane.
import { clusterApi } from '@berth/connector-cluster-api';
import { connectKubernetes, kubernetesOptions, qualifiedName } from '@berth/kubernetes';
import {
  kubeBudget,
  kubeDaemonSet,
  kubeNode,
  kubePod,
  kubeVolume,
} from '@berth/kubernetes/test-server';
import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import { scaleOutWith } from '@berth/testkit';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { runsLongTests } from '../../support/long.js';
import { eventually, useWorlds } from '../../../apps/api/test/support/world.js';
import { agreeOnConstraints } from './constraints.cases.js';
import { shrinkingCases } from './shrinking.cases.js';
import { installClusterApi } from './support/cluster-api.js';
import { clusterOn, inBatches } from './support/cluster.js';
import { startControlPlane } from './support/control-plane.js';
import { OVERHEAD, seededPairs } from './support/pairs.js';

const newWorld = useWorlds();
const signal = new AbortController().signal;
const context = { clusterId: 'c', resolvePath: (path) => path, readDocument: async () => ({}) };
let plane;
let cluster;
let fleet;

beforeAll(async () => {
  plane = await startControlPlane();
  cluster = clusterOn(plane.call);
  fleet = await installClusterApi(plane.call);
});
afterAll(() => plane?.stop());
beforeEach(async () => {
  await Promise.all([cluster.clear(), fleet.clear()]);
});

const accessOf = (user) => ({
  server: plane.server,
  token: plane.tokens[user],
  caFile: plane.caFile,
});
const connectWith = (options) => connectKubernetes(kubernetesOptions.parse(options), context);

describe('a scale-out through the server', () => {
  const CAPACITY = { cpu: '4', memory: '16Gi' };

  /** Six pods of one core. A DaemonSet leaves room for three on a node, so they need two. */
  async function waitingPods(user = 'berth') {
    await fleet.addDeployment('best', { 'berth/pool': 'web', 'berth/priority': '5' }, CAPACITY);
    await fleet.addDeployment('next', { 'berth/pool': 'web' }, CAPACITY);
    await cluster.addDaemonSet(kubeDaemonSet('agent', { limits: { cpu: '500m' } }));
    const pods = [1, 2, 3, 4, 5, 6].map((n) => kubePod(`web-${n}`, { cpu: '1', memory: '1Gi' }));
    await inBatches(pods, cluster.addPod);
    await cluster.verdicts();
    const options = {
      kubernetes: { kubeconfig: await plane.kubeconfigFor(user) },
      clusterName: 'test',
    };
    const world = await newWorld();
    return world.serve({
      clusters: [{ id: 'c', connector: 'cluster-api', options, pollSeconds: 0.6 }],
    });
  }

  /** A Machine and its node, still tainted, with the DaemonSet's pod. */
  async function deliver(deployment, name) {
    await fleet.addMachine(deployment, name, { phase: 'Running', nodeRef: { name } });
    const agent = { namespace: 'kube-system', nodeName: name, limits: { cpu: '500m' } };
    await cluster.addPod(kubePod(`agent-${name}`, agent));
    await cluster.registerNode(kubeNode(name, CAPACITY));
  }

  const podsByNode = async () =>
    (await cluster.pods())
      .filter(({ metadata }) => metadata.namespace === 'default')
      .map(({ spec }) => spec.nodeName)
      .toSorted((a, b) => String(a).localeCompare(String(b)));
  const threeOnEach = (...names) => names.flatMap((name) => [name, name, name]);
  const ordersOf = (api, id) => eventually(async () => (await api.decision(id)).orders);

  test('buys the nodes once, with no right to list budgets, and the scheduler binds the pods', async () => {
    const api = await waitingPods('budgetless');
    const plan = await api.scaleOut('c');
    expect(plan.orders).toMatchObject([{ poolId: 'web', flavorId: 'best', zone: 'z1', count: 2 }]);
    expect(await fleet.replicas()).toEqual({ best: 0, next: 0 });

    await api.execute(plan.id);
    await eventually(fleet.replicas).toEqual({ best: 2, next: 0 });
    expect(await api.scaleOut('c')).toMatchObject({ outcome: 'NOTHING_TO_DO', orders: [] });

    for (const name of ['a', 'b']) await deliver('best', name);
    await eventually(async () => (await api.cluster('c')).nodes).toMatchObject([
      { status: 'JOINING' },
      { status: 'JOINING' },
    ]);
    const meanwhile = await api.scaleOut('c');
    expect(meanwhile.orders).toEqual([]);
    expect(meanwhile.setAside).toHaveLength(6);
    await ordersOf(api, plan.id).toMatchObject([{ status: 'RUNNING' }]);

    for (const name of ['a', 'b']) await cluster.finishJoining(name);
    await eventually(podsByNode).toEqual(threeOnEach('a', 'b'));
    await ordersOf(api, plan.id).toMatchObject([{ status: 'SUCCEEDED' }]);
    await eventually(async () => (await api.cluster('c')).pending).toEqual([]);
    expect(await api.scaleOut('c')).toMatchObject({ outcome: 'NOTHING_TO_DO', orders: [] });
    expect(await fleet.replicas()).toEqual({ best: 2, next: 0 });
  });

  test('falls back for a Machine that failed, and only for that one', async () => {
    const api = await waitingPods();
    const plan = await api.execute((await api.scaleOut('c')).id);
    await eventually(fleet.replicas).toEqual({ best: 2, next: 0 });

    await deliver('best', 'a');
    await fleet.addMachine('best', 'b', {
      phase: 'Provisioning',
      conditions: [
        {
          type: 'InfrastructureReady',
          status: 'False',
          reason: 'InstanceProvisionFailed',
          message: 'sold out',
        },
      ],
    });
    await eventually(fleet.replicas).toEqual({ best: 2, next: 1 });
    expect((await api.cluster('c')).cooldowns).toMatchObject([
      { flavorId: 'best', zone: 'z1', reason: expect.stringContaining('sold out') },
    ]);
    expect((await api.scaleOut('c')).orders).toEqual([]);

    await deliver('next', 'c');
    for (const name of ['a', 'c']) await cluster.finishJoining(name);
    await eventually(podsByNode).toEqual(threeOnEach('a', 'c'));
    const [child] = (await api.decisions({ parentId: plan.id })).nodes;
    await ordersOf(api, child.id).toMatchObject([{ flavorId: 'next', status: 'SUCCEEDED' }]);
    expect((await api.cluster('c')).warnings).toEqual([
      expect.stringContaining('default/best has nodes for 1 of its 2 replicas'),
    ]);
    expect(await fleet.replicas()).toEqual({ best: 2, next: 1 });
  });
});

describe('a scale-in', () => {
  const replica = (name, nodeName, fields = {}) =>
    kubePod(name, { nodeName, owner: 'ReplicaSet', labels: { app: name }, cpu: '100m', ...fields });

  async function planAs(user) {
    const options = { kubernetes: accessOf(user), clusterName: 'test' };
    const api = await (
      await newWorld()
    ).serve({ clusters: [{ id: 'c', connector: 'cluster-api', options }] });
    return api.scaleIn('c', { count: 20 });
  }
  const leaving = ({ removals }) => removals.map(({ nodeId }) => nodeId);

  test('locks exactly the pods that the API server would not evict', async () => {
    const names = ['closed', 'doubled', 'open', 'stale', 'uncovered'];
    await inBatches(names, (name) => cluster.addNode(kubeNode(name)));
    await inBatches(names, (name) => cluster.runPod(replica(name, name)));
    await inBatches(
      [
        kubeBudget('closed', { app: 'closed' }, 0),
        kubeBudget('one', { app: 'doubled' }, 1),
        kubeBudget('two', { app: 'doubled' }, 1),
        kubeBudget('open', { app: 'open' }, 1),
        { ...kubeBudget('stale', { app: 'stale' }, 1), status: { disruptionsAllowed: 1 } },
        { ...kubeBudget('no-selector', {}, 0), spec: {} },
      ],
      cluster.addBudget,
    );
    const state = await connectWith(accessOf('berth')).read(signal);
    const { workloads } = state.inventory({ pools: [], memberOf: () => undefined }).inventory;
    const evictable = await Promise.all(
      names.map((name) => cluster.evict(name, { dryRun: ['All'] })),
    );
    expect(workloads.map(({ lock }) => lock === undefined)).toEqual(evictable);
    expect(evictable).toEqual([false, false, true, false, true]);
  });

  test('keeps each protected node, and takes no more from a budget than it allows', async () => {
    const pods = [
      replica('bare', 'bare', { owner: undefined }),
      replica('unsafe', 'unsafe', {
        annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' },
      }),
      replica('scratch', 'scratch', { volumes: [{ name: 'cache', emptyDir: {} }] }),
      replica('plain', 'plain'),
      ...['web-1', 'web-2'].map((name) => replica(name, name, { labels: { app: 'web' } })),
    ];
    await inBatches(pods, ({ spec }) => cluster.addNode(kubeNode(spec.nodeName)));
    await cluster.addNode(
      kubeNode('marked', { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } }),
    );
    await cluster.addNode(kubeNode('with-data'));
    await cluster.addVolume(kubeVolume('pg', 'with-data'));
    await inBatches(pods, cluster.runPod);
    await cluster.addBudget(kubeBudget('web', { app: 'web' }, 1));

    expect(leaving(await planAs('berth')).toSorted()).toEqual(['plain', 'web-1']);
    const blind = await planAs('budgetless');
    expect(leaving(blind)).toEqual([]);
    expect(JSON.stringify(blind)).toContain('RBAC right to list poddisruptionbudgets.policy');
    expect([await cluster.evict('web-1'), await cluster.evict('web-2')]).toEqual([true, false]);
  });
});

shrinkingCases(() => ({ plane, cluster, fleet }), newWorld);

describe('the API server', () => {
  const ORDER = { poolId: 'web', flavorId: 'best', zone: 'z1', count: 2 };

  async function connectAs(user, more = {}) {
    await fleet.addDeployment('best', { 'berth/pool': 'web' }, { cpu: '4', memory: '16Gi' });
    const options = {
      kubernetes: accessOf(user),
      clusterName: 'test',
      clusterAutoscaler: 'absent',
      ...more,
    };
    return clusterApi.connect(clusterApi.options!.parse(options), context);
  }

  test('finds the documented rights enough', async () => {
    const findings = await (await connectAs('berth')).check!(signal);
    expect(findings.filter(({ level }) => level !== 'ok')).toEqual([]);
    expect(findings.at(-1)!.message).toBe('Berth may scale default/best');
  });

  test.each([
    ['remover', []],
    ['berth', [/patch nodes .* create pods\/eviction/, /list machinesets.* patch machines/]],
  ])('says what the account %s lacks to delete nodes', async (user, fixes) => {
    const findings = await (await connectAs(user, { nodeRemoval: 'delete' })).check!(signal);
    expect(findings.flatMap(({ fix }) => fix ?? [])).toEqual(
      fixes.map((fix) => expect.stringMatching(fix)),
    );
  });

  test('refuses an account without rights, and Berth names them', async () => {
    await expect((await connectAs('stranger')).read!(signal)).rejects.toThrow(
      'the RBAC right to list nodes across the cluster',
    );
  });

  test('is not trusted without its CA', async () => {
    const kubernetes = connectWith({ ...accessOf('berth'), caFile: undefined });
    await expect(kubernetes.read(signal)).rejects.toThrow("give the cluster's CA certificate");
  });

  test('shows a pause in a condition, and Berth then adds no replica', async () => {
    const scaler = (await connectAs('berth')).scaler!;
    const { ticket } = await scaler.prepare(ORDER, signal);
    await fleet.setStatus('best', { conditions: [{ type: 'Paused', status: 'True' }] });
    expect(await scaler.send(ORDER, ticket, signal)).toMatchObject({
      refused: expect.stringContaining('paused'),
    });
    expect(await fleet.replicas()).toEqual({ best: 0 });
  });

  test('refuses an order that arrives after someone has enlarged the deployment', async () => {
    const scaler = (await connectAs('berth')).scaler!;
    const { ticket } = await scaler.prepare(ORDER, signal);
    const { api } = connectWith(accessOf('berth'));
    const update = api.update.bind(api);
    const heldUp = vi.spyOn<typeof api, 'update'>(Object.getPrototypeOf(api), 'update');
    heldUp.mockImplementationOnce(async (...given) => {
      await fleet.setReplicas('best', 7);
      return update(...given);
    });
    await scaler.send(ORDER, ticket, signal);
    expect(heldUp.mock.settledResults).toMatchObject([
      { type: 'rejected', value: { status: 409 } },
    ]);
    heldUp.mockRestore();
    expect(await fleet.replicas()).toEqual({ best: 7 });
  });

  test('counts changes as the scaler expects, so an undone order is not repeated', async () => {
    const scaler = (await connectAs('berth')).scaler!;
    const { ticket } = await scaler.prepare(ORDER, signal);
    await scaler.send(ORDER, ticket, signal);
    await scaler.send(ORDER, ticket, signal);
    expect(await fleet.replicas()).toEqual({ best: 2 });
    await fleet.setReplicas('best', 0);
    expect(await scaler.send(ORDER, ticket, signal)).toMatchObject({ outOfCapacity: false });
    expect(await fleet.replicas()).toEqual({ best: 0 });
  });
});

test('on 200 pairs of a pod and a node, Berth and the scheduler agree on what fits', async () => {
  const pairs = seededPairs(20_260_101, 200);
  await cluster.addNamespace('other');
  await plane.call('POST', '/apis/node.k8s.io/v1/runtimeclasses', {
    metadata: { name: 'sandbox' },
    handler: 'sandbox',
    overhead: { podFixed: OVERHEAD },
  });
  // With no node yet, the scheduler itself marks every pod unschedulable.
  await inBatches(pairs, ({ pod }) => cluster.addPod(pod));
  await cluster.verdicts();

  const { inventory, warnings } = await plane.withoutScheduler(async () => {
    await inBatches(
      pairs.flatMap(({ nodes }) => nodes),
      cluster.addNode,
    );
    await inBatches(
      pairs.flatMap(({ neighbours }) => neighbours),
      cluster.addPod,
    );
    const state = await connectWith(accessOf('berth')).read(signal);
    return state.inventory({ pools: [], memberOf: () => undefined });
  });
  expect([inventory.pending.length, warnings]).toEqual([pairs.length, []]);
  const { setAside, unchecked } = await scaleOutWith(priorityFlavorPool, { inventory });
  expect(unchecked).toEqual([]);

  const berth = new Map(setAside.map(({ workload, nodeId }) => [workload, nodeId]));
  const judged = (await cluster.verdicts(/^0\/\d+ nodes/)).filter(
    ({ metadata }) => metadata.name === metadata.labels.pair,
  );
  const disagreements = judged
    .filter(({ metadata, spec }) => berth.get(qualifiedName(metadata)) !== spec.nodeName)
    .map(({ metadata, status }) =>
      JSON.stringify({
        scheduler: status.conditions[0].message ?? 'fits',
        ...pairs.find(({ pod }) => pod.metadata.name === metadata.name),
      }),
    );
  expect(disagreements).toEqual([]);

  expect(judged).toHaveLength(pairs.length);
  expect(berth.size / pairs.length).toBeGreaterThan(0.35);
  expect(berth.size / pairs.length).toBeLessThan(0.65);
  const refusals = judged.map(({ status }) => status.conditions[0].message).join();
  const causes = ['cpu', 'memory', 'ephemeral-storage', 'example.com/gpu'].map(
    (resource) => `Insufficient ${resource}`,
  );
  causes.push('Too many pods', 'match pod anti-affinity', 'existing pods anti-affinity');
  expect(causes.filter((cause) => !refusals.includes(cause))).toEqual([]);
});

test.runIf(runsLongTests)(
  'on 500 pairs with topology spread, host ports and volumes, they agree too',
  async () => {
    expect(await agreeOnConstraints(plane, cluster, 500)).toHaveLength(500);
  },
);
