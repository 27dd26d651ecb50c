import type {
  BudgetObject,
  DaemonSetObject,
  NodeObject,
  PodObject,
  PodSpec,
  Strings,
  VolumeObject,
} from '../api/objects.js';

export interface NodeFields {
  /** Allocatable, as quantities. The defaults are 4, 16Gi and 110. */
  readonly cpu?: string;
  readonly memory?: string;
  readonly pods?: string;
  /** Further allocatable resources, such as `{ 'nvidia.com/gpu': '1' }`. */
  readonly extra?: Strings;
  readonly labels?: Strings;
  readonly annotations?: Strings;
  readonly taints?: { key: string; value?: string; effect: string }[];
  readonly providerID?: string;
  readonly internalIP?: string;
  readonly ready?: boolean;
  readonly unschedulable?: boolean;
  /** An hour by default, which is too old to be joining. */
  readonly ageSeconds?: number;
}

export function kubeNode(name: string, fields: NodeFields = {}): NodeObject {
  const { cpu = '4', memory = '16Gi', pods = '110', ready = true, ageSeconds = 3600 } = fields;
  const { extra, labels, annotations, taints, providerID, internalIP, unschedulable } = fields;
  return {
    metadata: {
      name,
      creationTimestamp: new Date(Date.now() - ageSeconds * 1000).toISOString(),
      labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux', ...labels },
      annotations,
    },
    spec: { taints, providerID, unschedulable },
    status: {
      allocatable: { cpu, memory, pods, ...extra },
      conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }],
      addresses: internalIP ? [{ type: 'InternalIP', address: internalIP }] : [],
    },
  };
}

/** Any field of a pod's spec, with shorthands for the resources of a single container. */
export interface PodFields extends Partial<PodSpec> {
  readonly namespace?: string;
  readonly labels?: Strings;
  readonly annotations?: Strings;
  /** The kind of its controller, such as `ReplicaSet`. Left out, it has none. */
  readonly owner?: string;
  readonly cpu?: string;
  readonly memory?: string;
  /** Further requests. */
  readonly extra?: Strings;
  readonly limits?: Strings;
}

function partsOf(name: string, fields: PodFields) {
  const { namespace = 'default', labels, annotations, owner, ...rest } = fields;
  const { cpu, memory, extra, limits, ...spec } = rest;
  const requests = { ...(cpu && { cpu }), ...(memory && { memory }), ...extra };
  const containers = [{ name: 'main', image: 'app', resources: { requests, limits } }];
  const ownerReferences = owner
    ? [{ apiVersion: 'apps/v1', kind: owner, name, uid: name, controller: true }]
    : undefined;
  return {
    metadata: { name, namespace, labels, annotations, ownerReferences },
    spec: { containers, ...spec },
  };
}

/** Running when it has a `nodeName`, and unschedulable otherwise. */
export function kubePod(name: string, fields: PodFields = {}): PodObject {
  const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }];
  const status = fields.nodeName ? { phase: 'Running' } : { phase: 'Pending', conditions };
  return { ...partsOf(name, fields), status };
}

/** The test server makes no pods for it. */
export function kubeDaemonSet(name: string, fields: PodFields = {}): DaemonSetObject {
  const { metadata, spec } = partsOf(name, { namespace: 'kube-system', ...fields });
  return { metadata, spec: { template: { spec } } };
}

/** A PodDisruptionBudget on the pods with these labels. The test server never changes its status. */
export function kubeBudget(
  name: string,
  matchLabels: Strings,
  disruptionsAllowed: number,
  namespace = 'default',
): BudgetObject {
  return {
    metadata: { name, namespace, generation: 1 },
    spec: { selector: { matchLabels } },
    status: { observedGeneration: 1, disruptionsAllowed },
  };
}

/** A bound PersistentVolume on the disk of the node with this host name. */
export function kubeVolume(name: string, hostname: string): VolumeObject {
  const matchExpressions = [{ key: 'kubernetes.io/hostname', operator: 'In', values: [hostname] }];
  return {
    metadata: { name },
    spec: {
      capacity: { storage: '1Gi' },
      accessModes: ['ReadWriteOnce'],
      local: { path: `/mnt/${name}` },
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } },
    },
    status: { phase: 'Bound' },
  };
}
