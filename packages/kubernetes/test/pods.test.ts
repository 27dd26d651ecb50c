import { mismatch } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { kubeNode, kubePod } from '../src/test-server/index.js';
import { container, snapshotOf } from './support.js';

const pendingOf = (fields) => snapshotOf({ pods: [kubePod('p', fields)] }).pending[0];
const changed = (pod, { metadata = {}, status = {} }) => ({
  ...pod,
  metadata: { ...pod.metadata, ...metadata },
  status: { ...pod.status, ...status },
});
const sidecar = (cpu) => container({ cpu }, { restartPolicy: 'Always' });
const requiring = (...nodeSelectorTerms) => ({
  nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
});
const ownedByDaemonSet = { ownerReferences: [{ kind: 'DaemonSet', name: 'd' }] };
const deleting = { deletionTimestamp: '2026-01-01T00:00:00Z' };

describe('effective requests', () => {
  it.each([
    [
      'a sidecar before an init',
      { initContainers: [sidecar('1'), container({ cpu: '3.5' })] },
      4.5,
    ],
    ['a sidecar after an init', { initContainers: [container({ cpu: '3.5' }), sidecar('1')] }, 3.5],
    ['a sidecar beside the app', { initContainers: [sidecar('200m')] }, 1.2],
    ['overhead', { overhead: { cpu: '250m' } }, 1.25],
    ['pod-level requests', { resources: { requests: { cpu: '2' } }, overhead: { cpu: '1' } }, 3],
    ['a pod-level request for memory alone', { resources: { requests: { memory: '1Gi' } } }, 1],
    ['a pod-level limit above a request', { resources: { limits: { cpu: '2' } } }, 1],
  ])('counts %s', (_, fields, cpuCores) => {
    expect(pendingOf({ cpu: '1', ...fields }).cpuCores).toBe(cpuCores);
  });

  it('sums exactly and rounds up once', () => {
    const containers = ['0.1', '0.2'].map((cpu) => container({ cpu, memory: '0.1Gi' }));
    expect(pendingOf({ containers })).toMatchObject({
      cpuCores: 0.3,
      memoryMiB: 214_748_365 / 2 ** 20,
    });
  });

  it('puts other resources in extra, in base units', () => {
    const fields = { extra: { 'ephemeral-storage': '1Ki' }, limits: { 'nvidia.com/gpu': '2' } };
    expect(pendingOf(fields).extra).toEqual({ 'ephemeral-storage': 1024, 'nvidia.com/gpu': 2 });
  });

  it.each([
    ['shrinking', '1', [], 2],
    ['growing', '3', [], 3],
    ['refused', '3', [{ type: 'PodResizePending', status: 'True', reason: 'Infeasible' }], 2],
  ])('counts a resize that is %s', (_, cpu, conditions, cpuCores) => {
    const containerStatuses = [{ name: 'main', resources: { requests: { cpu: '2' } } }];
    const pod = changed(kubePod('p', { nodeName: 'a', cpu }), {
      status: { conditions, containerStatuses },
    });
    expect(snapshotOf({ nodes: [kubeNode('a')], pods: [pod] }).workloads[0]).toMatchObject({
      cpuCores,
    });
  });
});

it('waits only for pods that a new node would help', () => {
  const gated = [{ type: 'PodScheduled', status: 'False', reason: 'SchedulingGated' }];
  const pods = [
    kubePod('waiting', { namespace: 'shop', priority: -10 }),
    kubePod('expendable', { priority: -11 }),
    changed(kubePod('gated'), { status: { conditions: gated } }),
    changed(kubePod('unseen'), { status: { conditions: [] } }),
    changed(kubePod('preempting'), { status: { nominatedNodeName: 'a' } }),
    changed(kubePod('deleting'), { metadata: deleting }),
    changed(kubePod('daemon'), { metadata: ownedByDaemonSet }),
  ];
  expect(snapshotOf({ pods }).pending.map(({ name }) => name)).toEqual(['shop/waiting']);
});

it('makes workloads of bound pods that are not finished', () => {
  const bound = (name, change = {}) => changed(kubePod(name, { nodeName: 'a' }), change);
  const pods = [
    bound('daemon', { metadata: ownedByDaemonSet }),
    bound('done', { status: { phase: 'Succeeded' } }),
    bound('failed', { status: { phase: 'Failed' } }),
    bound('leaving', { metadata: deleting }),
    bound('mirror', { metadata: { annotations: { 'kubernetes.io/config.mirror': 'x' } } }),
    bound('starting', { status: { phase: 'Pending' } }),
    kubePod('orphan', { nodeName: 'gone' }),
  ];
  expect(snapshotOf({ nodes: [kubeNode('a')], pods }).workloads).toMatchObject([
    { id: 'default/daemon', system: true, stopping: false, state: 'running' },
    { id: 'default/leaving', system: false, stopping: true },
    { id: 'default/mirror', system: true },
    { id: 'default/starting', system: false, state: 'pending' },
  ]);
});

it('selects by node name, and lets an unsound term match nothing', () => {
  const affinity = requiring(
    { matchFields: [{ key: 'metadata.name', operator: 'In', values: ['b'] }] },
    { matchExpressions: [{ key: 'gen', operator: 'Gt', values: ['old'] }] },
  );
  const { nodes, pending } = snapshotOf({
    nodes: [kubeNode('a', { labels: { gen: '5' } }), kubeNode('b')],
    pods: [kubePod('p', { affinity })],
  });
  expect(nodes.map((node) => mismatch(pending[0], node)?.code)).toEqual([
    'NODE_AFFINITY',
    undefined,
  ]);
});

it('names what it cannot check, and only that', () => {
  const fields = (hard) => ({
    affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: hard ? [{}] : [] } },
    topologySpreadConstraints: [{ whenUnsatisfiable: hard ? 'DoNotSchedule' : 'ScheduleAnyway' }],
    volumes: [hard ? { persistentVolumeClaim: { claimName: 'data' } } : { emptyDir: {} }],
    resourceClaims: hard ? [{ name: 'gpu' }] : [],
  });
  expect(pendingOf(fields(false)).unchecked).toBeUndefined();
  expect(pendingOf(fields(true)).unchecked).toEqual([
    'pod affinity',
    'resource claims',
    'topology spread',
    'volume zones (no PersistentVolumeClaims were read)',
  ]);
});

describe('an odd pod', () => {
  it('keeps its room when bound, and buys nothing when pending', () => {
    const tolerations = Array.from({ length: 65 }, (_, i) => ({ key: `k${i}` }));
    const { workloads, pending, warnings } = snapshotOf({
      nodes: [kubeNode('a')],
      pods: [
        kubePod('bound', { nodeName: 'a', cpu: '2', tolerations }),
        kubePod('odd', { tolerations }),
        kubePod('huge', { extra: { 'ephemeral-storage': '8E' } }),
      ],
    });
    expect(workloads).toMatchObject([{ cpuCores: 2, pinned: true }]);
    expect(pending).toMatchObject([{ name: 'default/huge' }]);
    expect(warnings[0]).toBe(
      'No node is ordered for the pod default/odd: tolerations: must have at most 64 entries',
    );
  });

  it('may have the longest names and keys', () => {
    const key = `${'d'.repeat(253)}/${'k'.repeat(63)}`;
    const fields = {
      namespace: 'n'.repeat(63),
      labels: { [key]: 'v' },
      nodeSelector: { [key]: 'v' },
    };
    const { nodes, pending } = snapshotOf({
      nodes: [kubeNode('a', { labels: { [key]: 'v' } })],
      pods: ['1', '2'].map((end) => kubePod('p'.repeat(252) + end, fields)),
    });
    expect(pending.map((pod) => mismatch(pod, nodes[0]))).toEqual([undefined, undefined]);
  });
});
