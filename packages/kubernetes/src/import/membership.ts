// A node's pool and flavor, by the labels that the usual providers give it.
import { flavorIdOf, ON_DEMAND, typeOfSize } from '@berth/connector-kit';
import type { Labels } from '@berth/sdk';
import type { NodeObject } from '../api/objects.js';
import { OLD_ZONE, ZONE } from '../mapping/names.js';
import type { Membership } from '../mapping/nodes.js';
import { isControlPlane } from '../mapping/protection.js';
import { resourcesOf, sizesOf } from '../mapping/resources.js';

export const KARPENTER_POOL = ['karpenter.sh/nodepool', 'karpenter.sh/provisioner-name'];
const POOL = [
  ...KARPENTER_POOL,
  'eks.amazonaws.com/nodegroup',
  'alpha.eksctl.io/nodegroup-name',
  'cloud.google.com/gke-nodepool',
  'kubernetes.azure.com/agentpool',
  'agentpool',
  'kops.k8s.io/instancegroup',
  'cce.cloud.com/cce-nodepool',
  'doks.digitalocean.com/node-pool',
];
const NO_POOL = 'other';

export const INSTANCE_TYPE = [
  'node.kubernetes.io/instance-type',
  'beta.kubernetes.io/instance-type',
];
/** These distributions put their own name there, whatever the machine. */
const NOT_A_TYPE = ['k3s', 'rke2'];

const SPOT: Labels = {
  'karpenter.sh/capacity-type': 'spot',
  'eks.amazonaws.com/capacityType': 'spot',
  'cloud.google.com/gke-spot': 'true',
  'cloud.google.com/gke-preemptible': 'true',
  'kubernetes.azure.com/scalesetpriority': 'spot',
  'kubernetes.azure.com/priority': 'spot',
  'node-role.kubernetes.io/spot-worker': 'true',
  'node.kubernetes.io/lifecycle': 'spot',
  'cluster.x-k8s.io/interruptible': '',
};

export const firstOf = (labels: Labels = {}, keys: readonly string[]) =>
  keys.map((key) => labels[key]).find(Boolean);

function capacityTypeOf(labels: Labels): string {
  if (Object.entries(SPOT).some(([key, value]) => labels[key]?.toLowerCase() === value))
    return 'spot';
  return labels['karpenter.sh/capacity-type'] === 'reserved' ? 'reserved' : ON_DEMAND;
}

/** A MachineSet is named after its MachineDeployment, with a suffix that changes at each rollout. */
function clusterApiPoolOf(annotations: Labels = {}): string | undefined {
  const name = annotations['cluster.x-k8s.io/owner-name'];
  const isSet = annotations['cluster.x-k8s.io/owner-kind'] === 'MachineSet';
  return isSet ? name?.replace(/-[bcdfghjklmnpqrstvwxz\d]{5,15}$/, '') : name;
}

/** Such a node stands for pods that are billed one by one, and is no machine to fill or to remove. */
export const isVirtual = ({ metadata: { labels } }: NodeObject) =>
  labels?.['eks.amazonaws.com/compute-type'] === 'fargate' ||
  labels?.['type'] === 'virtual-kubelet';

export const machineOf = ({ status }: NodeObject) =>
  sizesOf(resourcesOf(status?.capacity ?? status?.allocatable));

/** Undefined for a node that no autoscaler would touch. */
export function membershipOf(node: NodeObject): Membership | undefined {
  const { labels = {}, annotations } = node.metadata;
  if (isControlPlane(labels) || isVirtual(node)) return undefined;
  const { cpuCores, memoryMiB } = machineOf(node);
  const stated = firstOf(labels, INSTANCE_TYPE);
  const type = stated && !NOT_A_TYPE.includes(stated) ? stated : typeOfSize(cpuCores, memoryMiB);
  return {
    poolId: firstOf(labels, POOL) ?? clusterApiPoolOf(annotations) ?? NO_POOL,
    flavorId: flavorIdOf(type, capacityTypeOf(labels)),
    zone: firstOf(labels, [ZONE, OLD_ZONE]),
  };
}
