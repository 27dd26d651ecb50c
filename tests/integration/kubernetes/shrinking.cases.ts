// Berth drains and deletes nodes, with Kubernetes' own controllers for Deployments and budgets.
import { kubeDaemonSet } from '@berth/kubernetes/test-server';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../../apps/api/test/support/world.js';
import { isReady, runStandIns } from './support/stand-ins.js';

const APPS = '/apis/apps/v1/namespaces/default';
const PODS = '/api/v1/namespaces/default/pods';
const BUDGETS = '/apis/policy/v1/namespaces/default/poddisruptionbudgets';
const CONSOLIDATION = `... on ConsolidationDecision {
  id summary orders { flavorId count history { status at } } removals { nodeId status failure history { status at } }
}`;
const labels = { app: 'web' };
/** Beside the DaemonSet, a large node has room for three pods, and a small one for two. */
const CAPACITIES = { large: { cpu: '4', memory: '16Gi' }, small: { cpu: '3', memory: '8Gi' } };

/** `shared` gives the control plane, once that has started. */
export function shrinkingCases(shared, newWorld) {
  /** A Deployment of pods of one core, of which one may be down, and Berth with the rights to remove nodes. */
  async function shop(replicas, options = {}, policy = {}) {
    const { plane, cluster, fleet } = shared();
    const { call } = plane;
    await fleet.addDeployment('large', { 'berth/pool': 'web' }, CAPACITIES.large);
    await cluster.addDaemonSet(kubeDaemonSet('agent', { cpu: '500m' }));
    const containers = [{ name: 'web', image: 'web', resources: { requests: { cpu: '1' } } }];
    const selector = { matchLabels: labels };
    const template = { metadata: { labels }, spec: { containers } };
    await call('POST', `${APPS}/deployments`, {
      metadata: { name: 'web' },
      spec: { replicas, selector, template },
    });
    await call('POST', BUDGETS, {
      metadata: { name: 'web' },
      spec: { selector, maxUnavailable: 1 },
    });
    const standIns = runStandIns(call, cluster, CAPACITIES);
    onTestFinished(async () => {
      await standIns.stop();
      for (const plural of ['deployments', 'replicasets'])
        await call('DELETE', `${APPS}/${plural}`);
    });

    const kubernetes = { kubeconfig: await plane.kubeconfigFor('remover') };
    const api = await (
      await newWorld()
    ).serve({
      clusters: [
        {
          id: 'c',
          connector: 'cluster-api',
          options: { kubernetes, clusterName: 'test', nodeRemoval: 'delete', ...options },
          pollSeconds: 1,
          policy,
        },
      ],
    });
    const pods = async () => (await call('GET', PODS)).items;
    const nodes = async () => (await call('GET', '/api/v1/nodes')).items;
    const isSettled = (count) =>
      eventually(async () => [
        (await pods()).length,
        (await call('GET', `${BUDGETS}/web`)).status,
      ]).toMatchObject([
        count,
        { expectedPods: count, currentHealthy: count, disruptionsAllowed: 1 },
      ]);

    /** Leaves so many pods on each node, in the order of the nodes' names. */
    async function shrinkTo(counts) {
      const [all, names] = [await pods(), (await nodes()).map(({ metadata }) => metadata.name)];
      const annotations = { 'controller.kubernetes.io/pod-deletion-cost': '-1' };
      for (const [at, name] of names.entries())
        for (const { metadata } of all
          .filter(({ spec }) => spec.nodeName === name)
          .slice(counts[at]))
          await call('PATCH', `${PODS}/${metadata.name}`, { metadata: { annotations } });
      const total = counts.reduce((sum, count) => sum + count);
      await call('PATCH', `${APPS}/deployments/web`, { spec: { replicas: total } });
      await isSettled(total);
    }

    /** Returns a function that gives the fewest pods that have been ready at any moment since. */
    async function watchReadiness() {
      const { items, metadata: list } = await call('GET', PODS);
      const ready = new Set(items.filter(isReady).map(({ metadata }) => metadata.uid));
      let fewest = ready.size;
      const stop = await plane.watch(PODS, list.resourceVersion, ({ type, object }) => {
        ready[type !== 'DELETED' && isReady(object) ? 'add' : 'delete'](object.metadata.uid);
        fewest = Math.min(fewest, ready.size);
      });
      onTestFinished(stop);
      return () => fewest;
    }
    const removalsOf = ({ id }) => eventually(async () => (await api.decision(id)).removals);
    return { ...shared(), api, standIns, nodes, isSettled, shrinkTo, watchReadiness, removalsOf };
  }

  describe('with the controllers', () => {
    let stopControllers;
    beforeAll(() => void (stopControllers = shared().plane.startControllers()));
    afterAll(() => stopControllers());

    test('a Deployment grows and shrinks, nodes come and go, and its budget is never broken', async () => {
      const { api, fleet, standIns, nodes, isSettled, shrinkTo, watchReadiness, removalsOf } =
        await shop(12);
      await eventually(async () => (await api.cluster('c')).pending).toHaveLength(12);
      const growth = await api.execute((await api.scaleOut('c')).id);
      await isSettled(12);
      await eventually(async () => (await api.decision(growth.id)).orders).toMatchObject([
        { count: 4, status: 'SUCCEEDED' },
      ]);

      const fewestReady = await watchReadiness();
      await shrinkTo([2, 2, 2, 0]);
      // Left to itself, Cluster API would delete large-1 first.
      await shared().plane.call('PATCH', '/api/v1/nodes/large-1', {
        metadata: { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } },
      });
      const plan = await api.scaleIn('c', { count: 4 });
      expect(plan.removals.map(({ nodeId }) => nodeId)).toEqual(['large-4', 'large-2']);

      standIns.holdsReadiness = true;
      await api.execute(plan.id);
      await removalsOf(plan).toMatchObject([
        {},
        { waitingFor: expect.stringContaining('to be Ready or replaced') },
      ]);
      standIns.holdsReadiness = false;
      await removalsOf(plan).toMatchObject([{ status: 'SUCCEEDED' }, { status: 'SUCCEEDED' }]);
      await isSettled(6);

      expect(fewestReady()).toBe(5);
      expect(standIns.deleted).toMatchObject(
        ['large-4', 'large-2'].map((name) => ({ name, pods: [{ daemon: 'agent' }] })),
      );
      expect((await nodes()).map(({ metadata }) => metadata.name)).toEqual(['large-1', 'large-3']);
      expect(await fleet.replicas()).toEqual({ large: 2 });
    });

    test('a drain that the budget blocks gives the node back', async () => {
      const { api, fleet, standIns, nodes, isSettled, shrinkTo, watchReadiness, removalsOf } =
        await shop(9, { drainTimeoutSeconds: 2 });
      await fleet.setReplicas('large', 3);
      await isSettled(9);
      await shrinkTo([2, 2, 2]);
      const fewestReady = await watchReadiness();

      standIns.holdsReadiness = true;
      await eventually(async () => (await api.scaleIn('c', { count: 1 })).removals).toHaveLength(1);
      // Otherwise Berth itself would wait for the replacement, and never ask too much of the budget.
      const plan = await api.execute((await api.scaleIn('c', { count: 1, requireFit: false })).id);
      await removalsOf(plan).toMatchObject([
        {
          status: 'FAILED',
          failure: expect.stringMatching(/waited 2 s for the eviction.*disruption budget/),
        },
      ]);

      const marks = (await nodes()).map(
        ({ spec, metadata }) => spec.unschedulable ?? metadata.annotations,
      );
      expect(marks).toEqual([undefined, undefined, undefined]);
      expect([fewestReady(), standIns.deleted, await fleet.replicas()]).toEqual([
        5,
        [],
        { large: 3 },
      ]);
    });

    test('a consolidation replaces a node with a cheaper one, which is ready first', async () => {
      const flavors = [
        { id: 'large', price: 0.4 },
        { id: 'small', price: 0.1 },
      ];
      const { api, fleet, standIns, isSettled } = await shop(1, {}, { flavors });
      await fleet.addDeployment('small', { 'berth/pool': 'web' }, CAPACITIES.small);
      await fleet.setReplicas('large', 1);
      await isSettled(1);

      const plan = await api.send(
        `mutation { consolidate(input: { clusterId: "c" }) { ${CONSOLIDATION} } }`,
      );
      expect(plan).toMatchObject({
        orders: [{ flavorId: 'small', count: 1 }],
        removals: [{ nodeId: 'large-1' }],
      });
      await api.execute(plan.id);
      const read = () => api.send(`{ decision(id: "${plan.id}") { ${CONSOLIDATION} } }`);
      await eventually(read).toMatchObject({ removals: [{ status: 'SUCCEEDED' }] });

      const { orders, removals } = await read();
      const timeOf = ({ history }, wanted) =>
        Date.parse(history.find(({ status }) => status === wanted).at);
      expect(timeOf(removals[0], 'RUNNING')).toBeGreaterThanOrEqual(timeOf(orders[0], 'SUCCEEDED'));
      expect(standIns.deleted).toMatchObject([{ name: 'large-1', pods: [{ daemon: 'agent' }] }]);
      expect(await fleet.replicas()).toEqual({ large: 0, small: 1 });
      await isSettled(1);
    });
  });
}
