import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  kubeBudget,
  kubeNode,
  kubePod,
  kubeVolume,
  type VolumeObject,
} from '../src/test-server/index.js';
import { snapshotOf } from './support.js';

const SAFE = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const VOLUMES = `${SAFE}-local-volumes`;
const DISRUPT = 'karpenter.sh/do-not-disrupt';
const WEB = { app: 'web' };
const scratch = { name: 'scratch', emptyDir: {} };
const claim = { name: 'data', persistentVolumeClaim: { claimName: 'data' } };

const replica = (name, nodeName, fields = {}) =>
  kubePod(name, { nodeName, owner: 'ReplicaSet', labels: WEB, ...fields });
const workloadOf = (pod, budgets = []) =>
  snapshotOf({ nodes: [kubeNode('a')], pods: [pod], budgets }).workloads[0];
const saying = (words) => words && expect.stringContaining(words);

describe('a pod', () => {
  it.each([
    [{}, undefined],
    [{ owner: undefined }, 'no controller'],
    [{ owner: undefined, annotations: { [SAFE]: 'true' } }, undefined],
    [{ annotations: { [SAFE]: 'false' } }, SAFE],
    [{ annotations: { [SAFE]: 'False' } }, SAFE],
    [{ annotations: { [DISRUPT]: 'true', [SAFE]: 'true' } }, DISRUPT],
    [{ annotations: { [DISRUPT]: 'false' } }, undefined],
    [{ annotations: { 'karpenter.sh/do-not-evict': 'true' } }, 'do-not-evict'],
    [{ volumes: [scratch] }, 'its volume scratch'],
    [{ volumes: [{ name: 'tmp', ephemeral: {} }] }, 'its ephemeral volume tmp'],
    [{ volumes: [{ name: 'host', hostPath: { path: '/srv' } }] }, 'its volume host'],
    [
      {
        volumes: [
          { name: 'shm', emptyDir: { medium: 'Memory' } },
          { name: 'c', configMap: {} },
        ],
      },
      undefined,
    ],
    [{ volumes: [scratch], annotations: { [SAFE]: 'true' } }, undefined],
    [{ volumes: [scratch], annotations: { [VOLUMES]: 'other' } }, 'its volume scratch'],
    [{ volumes: [scratch, claim], annotations: { [VOLUMES]: 'data, scratch' } }, undefined],
    [{ volumes: [claim], annotations: { [SAFE]: 'true' } }, 'its persistent volume data'],
    [{ namespace: 'kube-system' }, 'has no PodDisruptionBudget'],
  ])('with %j has the lock %s', (fields, words) => {
    expect(workloadOf(replica('p', 'a', fields)).lock).toEqual(saying(words));
  });

  it.each([
    ['1h30m', DISRUPT],
    ['59.5m', undefined],
    ['2 days', DISRUPT],
  ])(
    'that started an hour ago and is not to be disrupted for %s has the lock %s',
    (time, words) => {
      const pod = replica('p', 'a', { annotations: { [DISRUPT]: time } });
      pod.status = { phase: 'Running', startTime: new Date(Date.now() - 3_600_000).toISOString() };
      expect(workloadOf(pod).lock).toEqual(saying(words));
    },
  );

  it('that needs no new home keeps no node, whatever it mounts or listens on', () => {
    const fields = {
      volumes: [scratch, claim],
      containers: [{ name: 'c', ports: [{ containerPort: 80, hostPort: 80 }] }],
    };
    const leaving = replica('p', 'a', fields);
    leaving.metadata.deletionTimestamp = new Date().toISOString();
    for (const pod of [leaving, replica('p', 'a', { ...fields, owner: 'DaemonSet' })]) {
      const { lock, unchecked } = workloadOf(pod, [kubeBudget('web', WEB, 0)]);
      expect([lock, unchecked]).toEqual([undefined, undefined]);
    }
  });
});

describe('a node', () => {
  it.each([
    [{}, undefined],
    [{ annotations: { [DISRUPT]: 'false' } }, undefined],
    [{ annotations: { [DISRUPT]: 'true' } }, DISRUPT],
    [
      { annotations: { 'cluster-autoscaler.kubernetes.io/scale-down-disabled': 'true' } },
      'scale-down-disabled',
    ],
    [{ labels: { 'node-role.kubernetes.io/control-plane': '' } }, 'control plane'],
  ])('with %j is protected for %s', (fields, words) => {
    const [node] = snapshotOf({ nodes: [kubeNode('a', fields)] }).nodes;
    expect([node.protected, node.statusReason]).toEqual([words !== undefined, saying(words)]);
  });

  it("is protected by Karpenter's annotation on a DaemonSet's pod", () => {
    const pods = [replica('p', 'a', { owner: 'DaemonSet', annotations: { [DISRUPT]: 'true' } })];
    expect(snapshotOf({ nodes: [kubeNode('a'), kubeNode('b')], pods }).nodes).toMatchObject([
      { protected: true, statusReason: saying('default/p') },
      { protected: false },
    ]);
  });
});

describe('a persistent volume that no pod uses', () => {
  const where = (key, value) => ({
    required: {
      nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: [value] }] }],
    },
  });
  const csi = { local: undefined, csi: { driver: 'any' } };
  const hostPath = { local: undefined, hostPath: { path: '/srv' } };
  const labels = { 'topology.kubernetes.io/zone': 'z1', 'topology.topolvm.io/node': 'a' };

  it.each([
    [{}, 'a'],
    [{ status: { phase: 'Released' } }, 'a'],
    [{ status: { phase: 'Failed' } }, 'a'],
    [{ status: { phase: 'Available' } }, ''],
    [{ metadata: { name: 'pg', annotations: { 'berth/disposable': 'true' } } }, ''],
    [{ spec: { nodeAffinity: where('topology.kubernetes.io/zone', 'z1') } }, 'a'],
    [{ spec: hostPath }, 'a'],
    [{ spec: { ...hostPath, nodeAffinity: undefined } }, 'ab'],
    [{ spec: csi }, 'a'],
    [{ spec: { ...csi, nodeAffinity: where('topology.topolvm.io/node', 'a') } }, 'a'],
    [{ spec: { ...csi, nodeAffinity: where('topology.kubernetes.io/zone', 'z1') } }, ''],
    [{ spec: { ...csi, nodeAffinity: undefined } }, ''],
  ])('with %j protects the nodes "%s"', ({ spec, ...changes }: Partial<VolumeObject>, expected) => {
    const volume = kubeVolume('pg', 'a');
    const { nodes } = snapshotOf({
      nodes: [kubeNode('a', { labels }), kubeNode('b')],
      volumes: [{ ...volume, ...changes, spec: { ...volume.spec, ...spec } }],
    });
    expect(nodes.filter((node) => node.protected)).toMatchObject(
      expected.split('').map((id) => ({ id, statusReason: saying('PersistentVolume pg') })),
    );
  });
});

describe('a disruption budget', () => {
  const open = kubeBudget('web', WEB, 1);

  it.each([
    [[open], undefined],
    [[kubeBudget('web', WEB, 0)], 'default/web allows no disruption'],
    [[kubeBudget('all', {}, 0)], 'default/all allows no disruption'],
    [[kubeBudget('db', { app: 'db' }, 0), kubeBudget('web', WEB, 0, 'other')], undefined],
    [[{ ...kubeBudget('none', {}, 0), spec: {} }], undefined],
    [[{ ...open, metadata: { name: 'web', generation: 2 } }], 'out of date'],
    [[open, kubeBudget('all', {}, 5)], 'both select it'],
  ])('binds a pod that is safe to evict: %#', (budgets, words) => {
    const pod = replica('p', 'a', { annotations: { [SAFE]: 'true' } });
    expect(workloadOf(pod, budgets).lock).toEqual(saying(words));
  });

  it('lets a pod of kube-system go', () => {
    const pod = replica('p', 'a', { namespace: 'kube-system' });
    expect(workloadOf(pod, [kubeBudget('dns', WEB, 1, 'kube-system')]).lock).toBeUndefined();
  });

  it.each([
    [{}, 'c'],
    [{ c: { annotations: { [DISRUPT]: 'true' } } }, 'b'],
    [{ c: { ready: false } }, 'b'],
    [{ c: { labels: { flavor: 'f' } } }, 'b'],
    [{ a: { unschedulable: true } }, 'a'],
  ])('gives its one disruption to the likeliest node, of %j to %s', (fields, expected) => {
    const { nodes, workloads } = snapshotOf({
      nodes: ['a', 'b', 'c'].map((name) => kubeNode(name, fields[name])),
      pods: ['a', 'b', 'c'].map((name, at) => replica(name, name, { cpu: String(3 - at) })),
      budgets: [open],
    });
    const free = workloads.filter(({ lock }, at) => !lock && !nodes[at].protected);
    expect(free.map(({ nodeId }) => nodeId)).toEqual([expected]);
  });

  it('holds even if every node that nothing keeps goes at once', () => {
    const [names, apps] = [
      ['a', 'b', 'c', 'd'],
      ['x', 'y'],
    ];
    const pod = fc.record({
      node: fc.constantFrom(...names),
      app: fc.constantFrom(...apps),
      bare: fc.nat(9),
    });
    let evicted = 0;
    const property = fc.property(
      fc.array(pod),
      fc.tuple(fc.nat(3), fc.nat(3)),
      (given, allowed) => {
        const { workloads } = snapshotOf({
          nodes: names.map((name) => kubeNode(name)),
          pods: given.map(({ node, app, bare }, at) =>
            replica(`p${at}`, node, { labels: { app }, ...(bare === 0 && { owner: undefined }) }),
          ),
          budgets: apps.map((app, at) => kubeBudget(app, { app }, allowed[at])),
        });
        const kept = new Set(workloads.filter(({ lock }) => lock).map(({ nodeId }) => nodeId));
        apps.forEach((app, at) => {
          const going = workloads.filter(
            ({ labels, nodeId }) => labels.app === app && !kept.has(nodeId),
          );
          expect(going.length).toBeLessThanOrEqual(allowed[at]);
          evicted += going.length;
        });
      },
    );
    fc.assert(property, { seed: 20260101, numRuns: 200 });
    expect(evicted).toBeGreaterThan(100);
  });
});
