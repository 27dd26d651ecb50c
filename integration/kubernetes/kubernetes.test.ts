// One file, so that every test shares one control plane.
import { clusterApi } from '@berth/connector-cluster-api';
import { connectKubernetes, kubernetesOptions, qualifiedName } from '@berth/kubernetes';
import { kubeDaemonSet, kubeNode, kubePod } from '@berth/kubernetes/test-server';
import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import { scaleOutWith } from '@berth/testkit';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { eventually, useWorlds } from '../../apps/api/test/support/world.js';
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
  async function waitingPods() {
    await fleet.addDeployment('best', { 'berth/pool': 'web', 'berth/priority': '5' }, CAPACITY);
    await fleet.addDeployment('next', { 'berth/pool': 'web' }, CAPACITY);
    await cluster.addDaemonSet(kubeDaemonSet('agent', { limits: { cpu: '500m' } }));
    const pods = [1, 2, 3, 4, 5, 6].map((n) => kubePod(`web-${n}`, { cpu: '1', memory: '1Gi' }));
    await inBatches(pods, cluster.addPod);
    await cluster.verdicts();
    const options = {
      kubernetes: { kubeconfig: await plane.kubeconfigFor('berth') },
      clusterName: 'test',
    };
    const world = await newWorld();
    return world.serve({
      clusters: [{ id: 'c', connector: 'cluster-api', options, pollSeconds: 0.2 }],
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

  test('buys the nodes once, and the scheduler binds the pods to them', async () => {
    const api = await waitingPods();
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
    await fleet.addMachine('best', 'b', { phase: 'Failed', failureMessage: 'sold out' });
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

describe('the API server', () => {
  async function connectAs(user) {
    await fleet.addDeployment('best', { 'berth/pool': 'web' }, { cpu: '4', memory: '16Gi' });
    const options = { kubernetes: accessOf(user), clusterName: 'test' };
    return clusterApi.connect(clusterApi.options!.parse(options), context);
  }

  test('finds the documented rights enough', async () => {
    const findings = await (await connectAs('berth')).check!(signal);
    expect(findings.filter(({ level }) => level !== 'ok')).toEqual([]);
    expect(findings.at(-1)!.message).toBe('Berth may scale default/best');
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

  test('counts changes as the scaler expects, so an undone order is not repeated', async () => {
    const scaler = (await connectAs('berth')).scaler!;
    const order = { poolId: 'web', flavorId: 'best', zone: 'z1', count: 2 };
    const { ticket } = await scaler.prepare(order, signal);
    await scaler.send(order, ticket, signal);
    await scaler.send(order, ticket, signal);
    expect(await fleet.replicas()).toEqual({ best: 2 });
    await fleet.setReplicas('best', 0);
    expect(await scaler.send(order, ticket, signal)).toMatchObject({ outOfCapacity: false });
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
