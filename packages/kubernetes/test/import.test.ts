import { parseInventory } from '@berth/sdk';
import { describe, expect, test } from 'vitest';
import { importKubectl } from '../src/index.js';
import { kubeBudget, kubeDaemonSet, kubeNode, kubePod } from '../src/test-server/index.js';

const TYPE = 'node.kubernetes.io/instance-type';
const ZONE = 'topology.kubernetes.io/zone';

const node = (name, labels = {}, fields = {}) => {
  const made = kubeNode(name, { labels: { [TYPE]: 'big', ...labels }, ...fields });
  return { ...made, kind: 'Node', status: { ...made.status, capacity: fields['capacity'] } };
};
const pod = (name, fields = {}) => ({
  kind: 'Pod',
  ...kubePod(name, { nodeName: 'a', owner: 'ReplicaSet', cpu: '1', ...fields }),
});
const daemon = { namespace: 'kube-system', cpu: '500m', memory: '1Gi' };
const daemonPod = pod('logs', { ...daemon, owner: 'DaemonSet' });
const daemonSet = { kind: 'DaemonSet', ...kubeDaemonSet('logs', daemon) };
const budget = { kind: 'PodDisruptionBudget', ...kubeBudget('web', { app: 'web' }, 0) };
const REST = [pod('web'), daemonPod, daemonSet, budget];
const listOf = (items) => ({ apiVersion: 'v1', kind: 'List', items });

function read(items, listed = []) {
  const { inventory, warnings } = importKubectl(listOf(items), listed);
  return { ...parseInventory(inventory), warnings: warnings.join('\n') };
}

describe('pools and flavors', () => {
  test.each([
    [{ 'eks.amazonaws.com/nodegroup': 'p', 'eks.amazonaws.com/capacityType': 'SPOT' }, 'big/spot'],
    [{ 'eks.amazonaws.com/nodegroup': 'p', 'eks.amazonaws.com/capacityType': 'ON_DEMAND' }, 'big'],
    [{ 'cloud.google.com/gke-nodepool': 'p', 'cloud.google.com/gke-spot': 'true' }, 'big/spot'],
    [{ agentpool: 'p', 'kubernetes.azure.com/scalesetpriority': 'spot' }, 'big/spot'],
    [{ 'karpenter.sh/nodepool': 'p', 'karpenter.sh/capacity-type': 'reserved' }, 'big/reserved'],
    [{ 'kops.k8s.io/instancegroup': 'p' }, 'big'],
    [{ 'cce.cloud.com/cce-nodepool': 'p', [TYPE]: 'k3s' }, '4cpu-16gb'],
  ])('come from the labels %j', (labels, flavorId) => {
    expect(read([node('a', labels), ...REST])).toMatchObject({
      nodes: [{ poolId: 'p', flavorId }],
      pools: [{ flavors: [{ priority: flavorId.includes('/') ? -1 : 0 }] }],
    });
  });

  test("come from Cluster API's annotations, and leave the control plane and virtual nodes out", () => {
    const annotations = {
      'cluster.x-k8s.io/owner-kind': 'MachineSet',
      'cluster.x-k8s.io/owner-name': 'prod-md-0-zh8pf',
    };
    const { nodes, pools } = read([
      node('a', {}, { annotations }),
      node('b', { 'node-role.kubernetes.io/control-plane': '' }),
      node('c', { type: 'virtual-kubelet' }),
      ...REST,
    ]);
    expect(pools).toMatchObject([{ id: 'prod-md-0', minNodes: 1 }]);
    expect(nodes.map((one) => [one.protected, one.status])).toEqual([
      [false, 'ready'],
      [true, 'ready'],
      [true, 'cordoned'],
    ]);
  });

  test('a listed type is offered in each zone, less the reserve and the DaemonSets', () => {
    const sizes = { cpu: '3800m', memory: '14Gi', capacity: { cpu: '4', memory: '16Gi' } };
    const labels = { team: 'shop', 'karpenter.k8s.aws/instance-family': 'm5' };
    const gpu = { extra: { 'nvidia.com/gpu': '1' } };
    const { pools } = read(
      [
        node('a', { ...labels, [ZONE]: 'z1' }, { ...sizes, providerID: 'aws:///z1/a' }),
        node('b', { ...labels, [ZONE]: 'z2' }, sizes),
        node('c', { agentpool: 'with-gpus' }, gpu),
        ...REST,
      ],
      [{ id: 'small', cpuCores: 2, memoryMiB: 8000 }, { id: 'small/spot' }, { id: 'unsized' }],
    );
    expect(pools.map(({ flavors }) => flavors.map(({ id, zone }) => `${id} ${zone}`))).toEqual([
      ['big z1', 'big z2', 'small z1', 'small z2'],
      ['big undefined'],
    ]);
    const small = pools[0].flavors[3];
    expect(small).toMatchObject({
      cpuCores: 2 - 0.2 - 0.5,
      memoryMiB: 8000 - 600 - 2048 - 1024,
      maxWorkloads: 52,
      labels: { team: 'shop', [TYPE]: 'small', [ZONE]: 'z2' },
    });
    expect(Object.keys(small.labels)).not.toContain('karpenter.k8s.aws/instance-family');
  });
});

describe('a partial file', () => {
  const a = node('a');
  const counted = (object, status) => ({ ...object, status: { ...object.status, ...status } });
  const system = pod('dns', { namespace: 'kube-system' });

  test.each([
    [listOf(REST), 'has no nodes'],
    [listOf([a, daemonSet]), 'has no pods'],
    [listOf([a, pod('web'), budget]), 'has only the namespace default'],
    [{ apiVersion: 'v1', items: [a, ...REST] }, 'is cut short'],
    [{ ...listOf([a, ...REST]), metadata: { continue: 'x' } }, 'only one page'],
    [
      listOf([a, pod('web'), counted(daemonSet, { currentNumberScheduled: 1 })]),
      'the DaemonSet kube-system/logs counts pods',
    ],
    [
      listOf([a, system, counted(budget, { currentHealthy: 2 })]),
      'the PodDisruptionBudget default/web counts pods',
    ],
    [listOf([a, { ...system, kind: 'pod' }]), 'items[1].kind: must be spelt'],
    [listOf([a, { ...system, spec: '@{nodeName=a}' }]), 'items[1].spec: must be an object'],
    [listOf([node('a', {}, { memory: '16 GB' })]), 'items[0].status.allocatable.memory: must be'],
  ])('is refused: %#', (document, problem) => {
    expect(() => importKubectl(document)).toThrow(problem);
  });

  test('without DaemonSets has them worked out from their pods', () => {
    const { pools, warnings } = read([a, pod('web'), daemonPod]);
    expect(pools).toEqual(read([a, ...REST]).pools);
    expect(warnings).toMatch(/lacks the DaemonSets kube-system\/logs[^]*no PodDisruptionBudgets/);
  });

  test('with nodes missing moves no pod that minds where others are', () => {
    const topologySpreadConstraints = [
      { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'DoNotSchedule' },
    ];
    const { workloads, warnings } = read([
      a,
      ...REST,
      pod('far', { nodeName: 'gone' }),
      pod('spread', { topologySpreadConstraints }),
    ]);
    expect(warnings).toContain('nodes that the file does not have: gone');
    expect(workloads.filter(({ lock }) => lock).map(({ id }) => id)).toEqual(['default/spread']);
  });
});

test("the API's own lists, with nulls for what is not set, read as kubectl's one list does", () => {
  const items = [node('a'), ...REST];
  const lists = items.map(({ kind, metadata, ...rest }) => ({
    apiVersion: 'v1',
    kind: `${kind}List`,
    items: [{ ...rest, metadata: { ...metadata, deletionTimestamp: null } }],
  }));
  expect(importKubectl(lists)).toEqual(importKubectl(listOf(items)));
  expect(read(items).warnings).toBe('');
});

test("nothing of a pod's environment, arguments or annotations is kept", () => {
  const containers = [{ name: 'db', env: [{ name: 'KEY', value: 'hunter2' }], args: ['hunter2'] }];
  const secretive = pod('db', { containers, annotations: { applied: 'hunter2' } });
  const reading = JSON.stringify(importKubectl(listOf([node('a'), ...REST, secretive])));
  expect(reading).toContain('default/db');
  expect(reading).not.toContain('hunter2');
});
