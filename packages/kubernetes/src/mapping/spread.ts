// Topology spread constraints as spread rules. A constraint counts every pod that it selects, but binds only its holder.
import { labelOf, tolerates, type NodeInput, type SpreadRule } from '@berth/sdk';
import type { V1TopologySpreadConstraint } from '@kubernetes/client-node';
import type { PodObject } from '../api/objects.js';
import { constraintsOf } from './constraints.js';
import { HOSTNAME, shorten } from './names.js';
import { podFinder, selectorOf, type PodSelector } from './pod-selector.js';

const CORDON = {
  key: 'node.kubernetes.io/unschedulable',
  value: '',
  effect: 'NoSchedule',
} as const;
/** No selector's name is this, since each ends in its namespace. */
const NO_PODS = '(no pods)';

/** Undefined when it counts no pod. To the scheduler, an empty selector is such a one. */
function selectorFor(
  { labelSelector, matchLabelKeys = [] }: V1TopologySpreadConstraint,
  pod: PodObject,
): PodSelector | undefined {
  if (!labelSelector) return undefined;
  const own = matchLabelKeys.flatMap((key) => {
    const value = labelOf(pod.metadata.labels ?? {}, key);
    return value === undefined ? [] : { key, operator: 'In', values: [value] };
  });
  const matchExpressions = [...(labelSelector.matchExpressions ?? []), ...own];
  const { matchLabels } = labelSelector;
  const selector = selectorOf({ labelSelector: { matchLabels, matchExpressions } }, pod);
  return selector?.requirements.length ? selector : undefined;
}

function ruleOf(
  constraint: V1TopologySpreadConstraint,
  { spec }: PodObject,
  hostsAreNodes: boolean,
): Omit<SpreadRule, 'group'> {
  const { topologyKey, maxSkew, minDomains = 1, nodeAffinityPolicy, nodeTaintsPolicy } = constraint;
  // For a pod that tolerates a cordon, a node that is being drained stays a domain.
  const honorTaints =
    nodeTaintsPolicy === 'Honor' &&
    !constraintsOf(spec).tolerations.some((toleration) => tolerates(toleration, CORDON));
  return {
    scope: 'node',
    ...(!(hostsAreNodes && topologyKey === HOSTNAME) && { topologyKey: shorten(topologyKey) }),
    maxSkew,
    ...(minDomains > 1 && { minDomains }),
    ...(nodeAffinityPolicy === 'Ignore' && { nodeAffinity: [] }),
    honorTaints,
  };
}

const isSound = ({ topologyKey, maxSkew }: V1TopologySpreadConstraint) =>
  Boolean(topologyKey) && Number.isInteger(maxSkew) && maxSkew > 0;

const bindingOf = ({ spec }: PodObject) =>
  spec.topologySpreadConstraints?.filter((one) => one.whenUnsatisfiable === 'DoNotSchedule') ?? [];

/** The API server lets no such constraint in, but a saved file may have one. */
export const hasUnsoundSpread = (pod: PodObject) => !bindingOf(pod).every(isSound);

/** `holders` are the pods that may yet be scheduled. A pod's own rules come first. */
export function spreadOf(
  pods: readonly PodObject[],
  holders: readonly PodObject[],
  nodes: readonly NodeInput[],
): ReadonlyMap<PodObject, SpreadRule[]> {
  // Only then can each new node be told to be a domain of its own.
  const hostsAreNodes =
    new Set(nodes.flatMap(({ labels }) => labels?.[HOSTNAME] ?? [])).size === nodes.length;
  const held = holders.flatMap((pod) =>
    bindingOf(pod)
      .filter(isSound)
      .map((constraint) => ({ pod, constraint, selector: selectorFor(constraint, pod) })),
  );
  const selectors = new Map(
    held.flatMap(({ selector }) => (selector ? [[selector.name, selector]] : [])),
  );
  const find = podFinder(pods, [...selectors.values()]);
  const members = new Map(
    [...selectors].map(([name, selector]) => [name, new Set(find(selector))]),
  );

  const byPod = new Map<PodObject, SpreadRule[]>();
  const add = (pod: PodObject, rule: SpreadRule) => {
    if (!byPod.get(pod)?.push(rule)) byPod.set(pod, [rule]);
  };
  for (const { pod, constraint, selector: { name } = { name: NO_PODS } } of held) {
    const outsider = !members.get(name)?.has(pod) && { outsider: true };
    add(pod, { group: shorten(name), ...ruleOf(constraint, pod, hostsAreNodes), ...outsider });
  }
  for (const [name, selected] of members) {
    const counted = { group: shorten(name), scope: 'node', maxSkew: 1, countedOnly: true } as const;
    for (const pod of selected)
      if (!byPod.get(pod)?.some(({ group }) => group === counted.group)) add(pod, counted);
  }
  return byPod;
}
