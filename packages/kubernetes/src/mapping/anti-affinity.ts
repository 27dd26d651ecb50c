import type { AffinityRule } from '@berth/sdk';
import type { PodObject } from '../api/objects.js';
import { HOSTNAME, MAX_RULES, OLD_ZONE, shorten, ZONE } from './names.js';
import { podFinder, selectorOf, type PodSelector } from './pod-selector.js';

const SCOPES = new Map<string, AffinityRule['scope']>([
  [HOSTNAME, 'node'],
  [ZONE, 'zone'],
  [OLD_ZONE, 'zone'],
]);

export interface AntiAffinity {
  readonly rules: AffinityRule[];
  readonly unchecked: Set<string>;
}

interface Group {
  readonly selector: PodSelector;
  /** The pods with a term on this selector, and those terms' topology keys. */
  readonly holders: Map<PodObject, Set<string>>;
}

function groupsOf(pods: readonly PodObject[], hasZones: boolean): Group[] {
  const groups = new Map<string, Group>();
  for (const pod of pods) {
    const terms =
      pod.spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
    for (const term of terms ?? []) {
      const selector = selectorOf(term, pod);
      // The scheduler applies a term only on nodes that have its topology label.
      if (!selector || (!hasZones && SCOPES.get(term.topologyKey) === 'zone')) continue;
      const group: Group = groups.get(selector.name) ?? { selector, holders: new Map() };
      group.holders.set(pod, (group.holders.get(pod) ?? new Set<string>()).add(term.topologyKey));
      groups.set(selector.name, group);
    }
  }
  return [...groups.values()];
}

/** The scope of a term that Berth can model, or else what to call it. */
function interpret({ exact }: PodSelector, topologyKey: string) {
  const scope = SCOPES.get(topologyKey);
  if (!exact) return { unchecked: 'pod anti-affinity with a namespace selector' };
  return scope ? { scope } : { unchecked: shorten(`pod anti-affinity on ${topologyKey}`) };
}

/**
 * Required anti-affinity as `apart` rules. It binds both ways: a pod that a term selects avoids
 * the term's holder too. A rule that is not strict makes such a pod a member of the group.
 */
export function antiAffinityOf(
  pods: readonly PodObject[],
  hasZones: boolean,
): ReadonlyMap<PodObject, AntiAffinity> {
  const byPod = new Map<PodObject, AntiAffinity>();
  const entryOf = (pod: PodObject) => {
    if (!byPod.has(pod)) byPod.set(pod, { rules: [], unchecked: new Set() });
    return byPod.get(pod)!;
  };
  const groups = groupsOf(pods, hasZones);
  const find = podFinder(
    pods,
    groups.map(({ selector }) => selector),
  );

  for (const { selector, holders } of groups) {
    const apart = { group: shorten(selector.name), mode: 'apart' } as const;
    const members = new Set(find(selector));
    const strictHolders = new Set<PodObject>();
    const leftUnchecked = new Set<string>();
    for (const [pod, topologyKeys] of holders) {
      for (const topologyKey of topologyKeys) {
        const { scope, unchecked } = interpret(selector, topologyKey);
        if (scope) {
          const outsider = !members.has(pod) && { outsider: true };
          entryOf(pod).rules.push({ ...apart, scope, strict: true, ...outsider });
          strictHolders.add(pod);
        } else {
          entryOf(pod).unchecked.add(unchecked);
          leftUnchecked.add(unchecked);
        }
      }
    }
    for (const pod of members) {
      const { rules, unchecked } = entryOf(pod);
      for (const what of leftUnchecked) unchecked.add(what);
      if (strictHolders.size > 0 && !strictHolders.has(pod)) {
        rules.push({ ...apart, scope: 'node', strict: false });
      }
    }
  }

  for (const { rules, unchecked } of byPod.values()) {
    if (rules.length <= MAX_RULES) continue;
    rules.sort((a, b) => Number(b.strict) - Number(a.strict)).splice(MAX_RULES);
    unchecked.add(`pod anti-affinity beyond ${MAX_RULES} rules`);
  }
  return byPod;
}
