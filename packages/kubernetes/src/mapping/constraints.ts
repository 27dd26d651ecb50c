import type { Constraints, NodeTerm, Requirement, Toleration } from '@berth/sdk';
import type { V1NodeSelectorTerm, V1Toleration } from '@kubernetes/client-node';
import { conditionOf, type PodObject, type PodSpec } from '../api/objects.js';
import { shorten, shortenKeys } from './names.js';

export type NodeConstraints = Omit<Constraints, 'extra' | 'affinity'>;

export const NO_NODE: NodeTerm = { matchExpressions: [] };

/** The API server accepts a comparison with a word, and the scheduler lets no node meet it. */
function isSound({ operator, values }: Requirement): boolean {
  if (operator !== 'Gt' && operator !== 'Lt') return true;
  const [value = ''] = values;
  return /^[+-]?\d+$/.test(value) && BigInt.asIntN(64, BigInt(value)) === BigInt(value);
}

export function termOf({ matchExpressions = [], matchFields = [] }: V1NodeSelectorTerm): NodeTerm {
  const requirements = [...matchExpressions, ...matchFields].map(
    ({ key, operator, values = [] }) => ({ key: shorten(key), operator, values }) as Requirement,
  );
  return requirements.every(isSound) ? { matchExpressions: requirements } : NO_NODE;
}

const isPlain = ({ operator }: V1Toleration) =>
  !operator || operator === 'Equal' || operator === 'Exists';

function tolerationOf({ key, operator, value = '', effect }: V1Toleration): Toleration {
  return {
    ...(key && { key: shorten(key) }),
    operator: operator === 'Exists' ? 'Exists' : 'Equal',
    value,
    ...(effect && { effect: effect as Toleration['effect'] }),
  };
}

export function constraintsOf({ nodeSelector, affinity, tolerations }: PodSpec): NodeConstraints {
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return {
    nodeSelector: shortenKeys(nodeSelector),
    nodeAffinity: required?.nodeSelectorTerms.map(termOf) ?? [],
    tolerations: tolerations?.filter(isPlain).map(tolerationOf) ?? [],
  };
}

/** Disks that a pod names itself, with no claim. Each lies in one zone, or can be on only one node at a time. */
const INLINE_DISKS = [
  'awsElasticBlockStore',
  'azureDisk',
  'cinder',
  'gcePersistentDisk',
  'iscsi',
  'rbd',
];

/** What else the scheduler filters this pod's nodes by. Some limits show only in its reasons for refusing the pod. */
export function uncheckedOf(pod: PodObject): string[] {
  const { spec } = pod;
  const { affinity, volumes } = spec;
  const refusal = spec.nodeName ? undefined : conditionOf(pod, 'PodScheduled')?.message;
  const uses = {
    'pod affinity': affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.length,
    'disks without a claim': volumes?.some((volume) => INLINE_DISKS.some((kind) => kind in volume)),
    'limits on attached volumes': refusal?.includes('exceed max volume count'),
    'storage capacity': refusal?.includes('did not have enough free storage'),
    'resource claims': spec.resourceClaims?.length,
    'tolerations that compare numbers': !(spec.tolerations ?? []).every(isPlain),
  };
  return Object.entries(uses).flatMap(([what, used]) => (used ? [what] : []));
}
