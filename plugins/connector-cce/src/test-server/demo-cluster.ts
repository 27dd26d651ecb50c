import { kubeDaemonSet, kubePod, type PodFields } from '@berth/kubernetes/test-server';
import type { TestCluster } from './cluster.js';

const REGION = 'ap-southeast-3';
const [A, B] = [`${REGION}a`, `${REGION}b`];

const replicas = (name: string, count: number, fields: PodFields) =>
  Array.from({ length: count }, (_, i) =>
    kubePod(`${name}-${i + 1}`, {
      namespace: 'shop',
      owner: 'ReplicaSet',
      labels: { app: name },
      ...fields,
    }),
  );

const ON_BATCH = {
  nodeSelector: { role: 'batch' },
  tolerations: [{ key: 'batch', operator: 'Exists' }],
};

/**
 * Two full nodes and twelve waiting pods. The preferred flavor looks on sale, and has no stock.
 * The pool `batch` has two nodes for work that fits on one.
 */
export function demoCluster(): TestCluster {
  const onNode = (nodeName: string) => ({ nodeName, cpu: '1700m', memory: '2Gi' });
  return {
    region: REGION,
    flavors: [
      { id: 'c7.2xlarge.2', cpuCores: 8, memoryGiB: 16 },
      { id: 'm7.2xlarge.8', cpuCores: 8, memoryGiB: 64 },
      { id: 's7.xlarge.2', cpuCores: 4, memoryGiB: 8 },
      { id: 's7.2xlarge.2', cpuCores: 8, memoryGiB: 16 },
    ],
    pools: [
      {
        name: 'general',
        priority: 10,
        maxNodes: 20,
        groups: [
          { flavor: 's7.xlarge.2', zone: A, nodes: 1 },
          { flavor: 's7.xlarge.2', zone: B, nodes: 1, name: 'small-b' },
          { flavor: 'c7.2xlarge.2', zone: A, name: 'compute-a', priority: 10, stock: 0 },
          { flavor: 's7.2xlarge.2', zone: A, name: 'large-a', priority: 5 },
          { flavor: 's7.2xlarge.2', zone: B, name: 'large-b', priority: 5 },
        ],
      },
      { name: 'memory', priority: 1, maxNodes: 5, groups: [{ flavor: 'm7.2xlarge.8', zone: B }] },
      {
        name: 'batch',
        maxNodes: 5,
        labels: ON_BATCH.nodeSelector,
        taints: [{ key: 'batch', value: '', effect: 'NoSchedule' }],
        groups: [A, B].map((zone) => ({ flavor: 's7.xlarge.2', zone, nodes: 1 })),
      },
    ],
    daemonSets: [
      kubeDaemonSet('log-agent', {
        cpu: '200m',
        memory: '256Mi',
        tolerations: [{ operator: 'Exists' }],
      }),
    ],
    pods: [
      ...replicas('catalog', 2, onNode('192.168.0.10')),
      ...replicas('search', 2, onNode('192.168.0.11')),
      ...replicas('reports', 1, { ...onNode('192.168.0.12'), ...ON_BATCH, cpu: '1' }),
      ...replicas('mailer', 1, { ...onNode('192.168.0.13'), ...ON_BATCH, cpu: '500m' }),
      ...replicas('checkout', 4, { cpu: '2', memory: '3Gi' }),
      ...replicas('web', 8, { cpu: '750m', memory: '1Gi' }),
    ],
  };
}
