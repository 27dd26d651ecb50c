// Affinity, spread and host ports all depend on where other workloads are, so all are counted as groups.
import type { AffinityRule, SpreadRule, WorkloadSpec } from '@berth/sdk';
import type { GroupRule } from '../ledger/group-rule.js';
import { inSameGroup, type Membership } from './groups.js';

/** Names hold no control characters, so these groups never meet an affinity group. */
const groupNamed = (kind: 'port' | 'spread', name: string) => `${kind}\t${name}`;

export const isSpread = ({ rule }: Membership) => rule.mode === 'spread';

/** The holders of a port are kept apart by node, whoever owns them. */
export function portRules(ports: readonly string[]): GroupRule[] {
  const apartFrom = (port: string): GroupRule => ({
    group: groupNamed('port', port),
    mode: 'apart',
    scope: 'node',
    strict: true,
    tenant: null,
    port,
  });
  return ports.flatMap((port) => {
    const [onEveryAddress, address] = port.split('@');
    return address === undefined
      ? apartFrom(port)
      : [apartFrom(port), { ...apartFrom(onEveryAddress!), outsider: true }];
  });
}

/** A workload counts once in a spread group, however many rules it has for it. */
export function countedOnce(
  tenant: string | null,
  rules: readonly GroupRule[],
  counted: readonly Membership[] = [],
): readonly GroupRule[] {
  if (!rules.some(({ spread }) => spread)) return rules;
  const all = counted.filter(({ rule }) => !rule.outsider);
  return rules.map((rule) => {
    if (!rule.spread || rule.outsider) return rule;
    if (all.some((other) => inSameGroup(other, { tenant, rule })))
      return { ...rule, outsider: true };
    all.push({ tenant, rule });
    return rule;
  });
}

interface Ruled extends Pick<WorkloadSpec, 'spread' | 'hostPorts'> {
  readonly affinity: readonly AffinityRule[];
  readonly stopping?: boolean;
}

/** A workload that is stopping holds its ports to the end, but no longer counts in a spread. */
export function groupRulesOf({
  affinity,
  spread,
  hostPorts,
  stopping,
}: Ruled): readonly GroupRule[] {
  if (!spread?.length && !hostPorts?.length) return affinity;
  const ruleOf = (rule: SpreadRule): GroupRule => ({
    group: groupNamed('spread', rule.group),
    mode: 'spread',
    scope: 'node',
    strict: true,
    outsider: rule.outsider === true,
    spread: rule,
  });
  const spreading = stopping ? [] : countedOnce(null, spread?.map(ruleOf) ?? []);
  return [...affinity, ...portRules(hostPorts ?? []), ...spreading];
}

/** The rules that a workload was placed with, to be counted beside those that its backend shows. */
export function rulesBeside(
  shown: Ruled & { readonly tenant?: string },
  placed: Ruled,
  tenant: string | null,
): readonly GroupRule[] {
  if (!placed.spread?.length) return groupRulesOf(placed);
  return countedOnce(
    tenant,
    groupRulesOf({ ...placed, stopping: shown.stopping }),
    groupRulesOf(shown).map((rule) => ({ tenant: shown.tenant ?? null, rule })),
  );
}
