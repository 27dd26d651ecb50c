import { kubeNode, type KubernetesServer, type PodObject } from '@berth/kubernetes/test-server';
import type { CloudNode, GroupState, NodeListener, PoolState } from './cloud.js';
import type { TestCluster, TestFlavor } from './cluster.js';

const UNINITIALIZED = {
  key: 'node.cloudprovider.kubernetes.io/uninitialized',
  effect: 'NoSchedule',
};

/** Near what CCE leaves, but not by the connector's formulas, so that tests can tell them apart. */
function allocatableOf({ cpuCores, memoryGiB, specs = {} }: TestFlavor) {
  const gpus = specs['pci_passthrough:alias']?.split(':')[1];
  return {
    cpu: `${cpuCores * 1000 - 65}m`,
    memory: `${Math.round(memoryGiB * 1024 * 0.91 - 1050)}Mi`,
    extra: { ...(gpus && { 'nvidia.com/gpu': gpus }) },
  };
}

/** Registers the cloud's nodes with the Kubernetes API, each with its DaemonSets' pods. */
export class Kubelets implements NodeListener {
  constructor(
    private readonly kubernetes: KubernetesServer,
    private readonly cluster: TestCluster,
  ) {}

  update(node: CloudNode, group: GroupState, { spec: pool }: PoolState): void {
    const { nodes, pods, daemonSets } = this.kubernetes;
    const flavor = this.cluster.flavors.find(({ id }) => id === group.spec.flavor);
    const known = nodes.findIndex(({ metadata }) => metadata.name === node.name);
    const isActive = node.phase === 'Active';
    const object = kubeNode(node.name, {
      ...(flavor && allocatableOf(flavor)),
      ...(!(isActive && known < 0) && { ageSeconds: 0 }),
      internalIP: node.name,
      taints: [...(pool.taints ?? []), ...(isActive ? [] : [UNINITIALIZED])],
      labels: {
        'cce.cloud.com/cce-nodepool': pool.name,
        'node.kubernetes.io/instance-type': group.spec.flavor,
        'topology.kubernetes.io/zone': node.zone,
        'topology.kubernetes.io/region': this.cluster.region,
        'kubernetes.io/arch': flavor?.specs?.['ecs:instance_architecture'] ?? 'amd64',
        ...pool.labels,
      },
    });
    nodes[known < 0 ? nodes.length : known] = object;
    if (known >= 0) return;
    for (const { metadata, spec } of daemonSets) {
      const ownerReferences = [{ kind: 'DaemonSet', name: metadata.name, controller: true }];
      pods.push({
        metadata: {
          ...metadata,
          name: `${metadata.name}-${node.uid.slice(0, 8)}`,
          ownerReferences,
        },
        spec: Object.assign(structuredClone(spec.template.spec), { nodeName: node.name }),
        status: { phase: 'Running' },
      } satisfies PodObject);
    }
  }

  remove({ name }: CloudNode): void {
    const { kubernetes } = this;
    kubernetes.nodes = kubernetes.nodes.filter(({ metadata }) => metadata.name !== name);
    kubernetes.pods = kubernetes.pods.filter(({ spec }) => spec.nodeName !== name);
  }
}
