// What keeps a node from a scale-in, by the conventions of Cluster Autoscaler and Karpenter.
import type { V1Volume } from '@kubernetes/client-node';
import { namespaceOf, qualifiedName, type NodeObject, type PodObject } from '../api/objects.js';

const AUTOSCALER = 'cluster-autoscaler.kubernetes.io';
const SAFE_TO_EVICT = `${AUTOSCALER}/safe-to-evict`;
const SAFE_VOLUMES = `${SAFE_TO_EVICT}-local-volumes`;
const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
// Each list ends with the spelling that Karpenter had before `do-not-disrupt`.
const NODE_MARKS = [
  `${AUTOSCALER}/scale-down-disabled`,
  DO_NOT_DISRUPT,
  'karpenter.sh/do-not-consolidate',
];
const POD_MARKS = [DO_NOT_DISRUPT, 'karpenter.sh/do-not-evict'];
const CONTROL_PLANE = ['node-role.kubernetes.io/control-plane', 'node-role.kubernetes.io/master'];

export const isControlPlane = (labels: NodeObject['metadata']['labels']) =>
  CONTROL_PLANE.some((key) => labels?.[key] !== undefined);

const DURATION_PART = /(\d+(?:\.\d+)?)(ms|s|m|h)/g;
const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Whoever mistyped the value meant to protect something, so only `false` turns a mark off. */
const isOn = (value: string | undefined) => value !== undefined && value !== 'false';

/** Undefined unless the text is a duration as Go writes one, such as `1h30m`. */
function durationMs(text: string): number | undefined {
  if (text === '' || text.replace(DURATION_PART, '') !== '') return undefined;
  return [...text.matchAll(DURATION_PART)].reduce(
    (total, [, amount, unit]) => total + Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS],
    0,
  );
}

/** A mark that is a duration lasts that long from the pod's start. */
function karpenterMarkOn({ metadata, status }: PodObject, now: number): string | undefined {
  return POD_MARKS.find((key) => {
    const value = metadata.annotations?.[key];
    if (!isOn(value)) return false;
    const startedAt = Date.parse(status?.startTime ?? '') || now;
    return now < startedAt + (durationMs(value!) ?? Infinity);
  });
}

/** Why the node is never removed. Karpenter heeds its mark on any pod, a DaemonSet's included. */
export function protectionOf(
  { metadata: { labels, annotations } }: NodeObject,
  systemPods: readonly PodObject[],
  now: number,
): string | undefined {
  if (isControlPlane(labels)) return 'runs the control plane';
  const own = NODE_MARKS.find((key) => isOn(annotations?.[key]));
  if (own) return `annotated ${own}`;
  for (const pod of systemPods) {
    const mark = karpenterMarkOn(pod, now);
    if (mark) return `its pod ${qualifiedName(pod.metadata)} is annotated ${mark}`;
  }
  return undefined;
}

const isOnNodesDisk = ({ hostPath, emptyDir }: V1Volume) =>
  hostPath !== undefined || (emptyDir !== undefined && !emptyDir.medium);

/** Why a pod that would need another node must not be evicted, its disruption budgets apart. */
export function lockOf(
  pod: PodObject,
  hasBudget: boolean,
  networkClaims: ReadonlySet<string>,
  now: number,
): string | undefined {
  const { annotations = {}, ownerReferences = [] } = pod.metadata;
  const mark = karpenterMarkOn(pod, now);
  if (mark) return `annotated ${mark}`;
  const safeToEvict = annotations[SAFE_TO_EVICT];
  if (safeToEvict !== undefined && safeToEvict !== 'true') return `${SAFE_TO_EVICT} is not "true"`;

  const waived = (annotations[SAFE_VOLUMES] ?? '').split(',').map((name) => name.trim());
  const volumes = (pod.spec.volumes ?? []).filter(({ name }) => !waived.includes(name));
  // `safe-to-evict` does not cover a persistent volume, whose data is meant to outlive the pod.
  const claim = volumes.find(
    ({ persistentVolumeClaim: source }) =>
      source && !networkClaims.has(`${namespaceOf(pod)}/${source.claimName}`),
  );
  if (claim) {
    return `its persistent volume ${claim.name} is not known to be network storage; if it is, name it in the annotation ${SAFE_VOLUMES}`;
  }
  if (safeToEvict) return undefined;

  if (!ownerReferences.some(({ controller }) => controller)) {
    return 'no controller would start it again';
  }
  const local = volumes.find(isOnNodesDisk);
  if (local) return `its volume ${local.name} is on the node's own disk`;
  const ephemeral = volumes.find((volume) => volume.ephemeral);
  if (ephemeral) return `its ephemeral volume ${ephemeral.name} would be deleted with it`;
  return namespaceOf(pod) === 'kube-system' && !hasBudget
    ? 'it is in kube-system, and has no PodDisruptionBudget'
    : undefined;
}
