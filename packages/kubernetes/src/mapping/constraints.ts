import type { Constraints, NodeTerm, Requirement, Toleration } from '@berth/sdk';
import type { V1NodeSelectorTerm, V1Toleration } from '@kubernetes/client-node';
import type { PodSpec } from '../api/objects.js';
import { shorten, shortenKeys } from './names.js';

export type NodeConstraints = Omit<Constraints, 'extra' | 'affinity'>;

const NO_NODE: NodeTerm = { matchExpressions: [] };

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

/** What else the scheduler filters this pod's nodes by, apart from anti-affinity. */
export function uncheckedOf(spec: PodSpec): string[] {
  const { affinity, containers, initContainers = [], topologySpreadConstraints, volumes } = spec;
  const uses = {
    'pod affinity': affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.length,
    'topology spread': topologySpreadConstraints?.some(
      ({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule',
    ),
    'host ports': [...containers, ...initContainers].some(({ ports }) =>
      ports?.some(({ hostPort }) => hostPort),
    ),
    'volume zones': volumes?.some((volume) => volume.persistentVolumeClaim ?? volume.ephemeral),
    'resource claims': spec.resourceClaims?.length,
    'tolerations that compare numbers': !(spec.tolerations ?? []).every(isPlain),
  };
  return Object.entries(uses).flatMap(([what, used]) => (used ? [what] : []));
}
