import type { AffinityRule } from '@berth/sdk';
import type { ClusterState } from '../state/cluster-state.js';
import { ruleKey, type RuleHolders } from '../state/groups.js';
import type { Check, Demand } from './check.js';

/** The node itself or its zone, as a number. */
export function domainOf(state: ClusterState, { scope }: AffinityRule, node: number): number {
  return scope === 'node' ? node : state.index.zoneOf[node]!;
}

function ruleCheck(state: ClusterState, rule: AffinityRule, others: readonly RuleHolders[]): Check {
  const occupied = new Set<number>();
  for (const { nodes } of others) {
    for (const node of nodes.keys()) occupied.add(domainOf(state, rule, node));
  }
  const together = rule.mode === 'together';
  const where = rule.scope === 'node' ? 'has' : 'is in a zone with';
  return {
    code: `${rule.strict ? '' : 'SOFT_'}AFFINITY_${rule.mode.toUpperCase()}`,
    passes: (node) => occupied.has(domainOf(state, rule, node)) === together,
    problem: () =>
      `${where} ${together ? 'no' : 'a'} member of "${rule.group}", which is kept ${rule.mode}`,
  };
}

/**
 * A TOGETHER rule passes wherever another member is, so a group can be split without any member
 * failing it. These pass only where most of the others are, which draws such a group into one place.
 */
export function gatheringChecks(state: ClusterState, { tenant, workload }: Demand): Check[] {
  return workload.affinity
    .filter(({ mode, strict }) => mode === 'together' && strict)
    .map((rule) => {
      const counts = new Map<number, number>();
      for (const { nodes } of state.load.groups.members(tenant, rule.group)) {
        for (const [node, count] of nodes) {
          const domain = domainOf(state, rule, node);
          counts.set(domain, (counts.get(domain) ?? 0) + count);
        }
      }
      const most = Math.max(0, ...counts.values());
      return {
        code: 'AFFINITY_TOGETHER',
        passes: (node) => (counts.get(domainOf(state, rule, node)) ?? 0) === most,
        problem: () => `is away from most of "${rule.group}", which is kept together`,
      };
    });
}

/** The workload's own rules, and those of the members whose groups it would join. */
export function affinityChecks(state: ClusterState, demand: Demand, strict: boolean): Check[] {
  const affinity = [...demand.workload.affinity, ...(demand.partnersRules ?? [])];
  return [...new Set(affinity.map(({ group }) => group))].flatMap((group) => {
    const everyone = state.load.groups.holders(demand.tenant, group);
    const members = state.load.groups.members(demand.tenant, group);
    const rules = affinity.filter((rule) => rule.group === group);
    const own = members.length === 0 ? [] : rules.filter((rule) => rule.strict === strict);
    const theirs = (rules.every(({ outsider }) => outsider) ? [] : everyone).filter(
      ({ rule }) =>
        rule.strict === strict &&
        (rule.outsider || !own.some((mine) => ruleKey(mine) === ruleKey(rule))),
    );
    return [
      ...own.map((rule) => ruleCheck(state, rule, members)),
      ...theirs.map((holders) => ruleCheck(state, holders.rule, [holders])),
    ];
  });
}
