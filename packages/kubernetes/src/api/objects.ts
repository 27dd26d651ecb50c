// Kubernetes objects as JSON has them.
import type * as k8s from '@kubernetes/client-node';

/** The client library's own types hold dates as `Date`. */
type Json<Type> = Type extends Date ? string : { [Key in keyof Type]: Json<Type[Key]> };

export type Strings = Record<string, string>;
export type Condition = Json<k8s.V1PodCondition>;
export type PodSpec = k8s.V1PodSpec;

export interface Metadata extends Omit<Json<k8s.V1ObjectMeta>, 'ownerReferences'> {
  name: string;
  ownerReferences?: (Partial<k8s.V1OwnerReference> & { kind: string; name: string })[];
}

export interface NodeObject {
  metadata: Metadata;
  spec?: Json<k8s.V1NodeSpec>;
  status?: Json<k8s.V1NodeStatus>;
}

export interface PodObject {
  metadata: Metadata;
  spec: PodSpec;
  status?: Json<k8s.V1PodStatus>;
}

export interface DaemonSetObject {
  metadata: Metadata;
  spec: { template: { spec: PodSpec } };
}

/** A PodDisruptionBudget. */
export interface BudgetObject {
  metadata: Metadata;
  spec?: { selector?: k8s.V1LabelSelector | null };
  status?: Partial<Json<k8s.V1PodDisruptionBudgetStatus>>;
}

/** A PersistentVolume. */
export interface VolumeObject {
  metadata: Metadata;
  spec: Json<k8s.V1PersistentVolumeSpec>;
  status?: { phase?: string };
}

/** A PersistentVolumeClaim. */
export interface ClaimObject {
  metadata: Metadata;
  spec?: Json<k8s.V1PersistentVolumeClaimSpec>;
  status?: { phase?: string };
}

export interface StorageClassObject extends Partial<
  Pick<k8s.V1StorageClass, 'provisioner' | 'volumeBindingMode' | 'allowedTopologies'>
> {
  metadata: Metadata;
}

/** A CSINode, which has the name of its node. */
export interface CsiNodeObject {
  metadata: Metadata;
  spec?: { drivers?: { name: string; allocatable?: { count?: number } }[] | null };
}

/** A VolumeAttachment. */
export interface AttachmentObject {
  metadata: Metadata;
  spec: { nodeName: string; source: { persistentVolumeName?: string } };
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
