// Kubernetes objects as JSON has them. The client library's own types hold dates as `Date`.
import type {
  V1ContainerStatus,
  V1LabelSelector,
  V1PersistentVolumeSpec,
  V1PodSpec,
  V1Taint,
} from '@kubernetes/client-node';

export type Strings = Record<string, string>;

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  /** It rises by one with each change to the spec. */
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Strings;
  annotations?: Strings;
  ownerReferences?: {
    apiVersion?: string;
    kind: string;
    name: string;
    uid?: string;
    controller?: boolean;
  }[];
  /** Who has written to the object. */
  managedFields?: { manager?: string }[];
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

export interface NodeObject {
  metadata: Metadata;
  spec?: { providerID?: string; unschedulable?: boolean; taints?: Omit<V1Taint, 'timeAdded'>[] };
  status?: {
    allocatable?: Strings;
    conditions?: Condition[];
    addresses?: { type: string; address: string }[];
  };
}

export type PodSpec = V1PodSpec;
type ContainerStatus = Pick<V1ContainerStatus, 'name' | 'resources' | 'allocatedResources'>;

export interface PodObject {
  metadata: Metadata;
  spec: PodSpec;
  status?: {
    phase?: string;
    startTime?: string;
    nominatedNodeName?: string;
    conditions?: Condition[];
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
  };
}

export interface DaemonSetObject {
  metadata: Metadata;
  spec: { template: { spec: PodSpec } };
}

/** A PodDisruptionBudget. */
export interface BudgetObject {
  metadata: Metadata;
  spec?: { selector?: V1LabelSelector | null };
  status?: { observedGeneration?: number; disruptionsAllowed?: number };
}

/** A PersistentVolume. */
export interface VolumeObject {
  metadata: Metadata;
  spec: Pick<V1PersistentVolumeSpec, keyof V1PersistentVolumeSpec>;
  status?: { phase?: string };
}

/** Stands in for a list that Berth cannot get, and says why. */
export interface Unreadable {
  readonly unreadable: string;
}

export const namespaceOf = ({ metadata }: { metadata: Metadata }) =>
  metadata.namespace ?? 'default';

export const qualifiedName = ({ namespace = 'default', name }: Metadata) => `${namespace}/${name}`;

export function conditionOf(
  object: { status?: { conditions?: Condition[] } },
  type: string,
): Condition | undefined {
  return object.status?.conditions?.find((condition) => condition.type === type);
}
