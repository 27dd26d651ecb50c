import type { AffinityRule } from '@berth/sdk';

/** The members of a group that hold one rule, counted per node. */
export interface RuleHolders {
  readonly rule: AffinityRule;
  readonly nodes: Map<number, number>;
}

// Names hold no control characters, so a newline cannot be part of one.
export const groupKey = (tenant: string | null, group: string) => `${tenant ?? ''}\n${group}`;

export function ruleKey({ mode, scope, strict, outsider }: AffinityRule): string {
  return `${mode} ${scope} ${strict}${outsider ? ' outsider' : ''}`;
}

/** Where the members of each affinity group are. */
export class Groups {
  readonly #groups = new Map<string, Map<string, RuleHolders>>();

  /** In an order that does not depend on who joined first. */
  holders(tenant: string | null, group: string): RuleHolders[] {
    const byRule = this.#groups.get(groupKey(tenant, group));
    return byRule ? [...byRule.keys()].sort().map((key) => byRule.get(key)!) : [];
  }

  /** Without the outsiders, who only keep away from the group. */
  members(tenant: string | null, group: string): RuleHolders[] {
    return this.holders(tenant, group).filter(({ rule }) => !rule.outsider);
  }

  add(tenant: string | null, rule: AffinityRule, node: number, change: number): void {
    const key = groupKey(tenant, rule.group);
    const byRule = this.#groups.get(key) ?? new Map<string, RuleHolders>();
    const holders = byRule.get(ruleKey(rule)) ?? { rule, nodes: new Map<number, number>() };
    const count = (holders.nodes.get(node) ?? 0) + change;

    if (count === 0) holders.nodes.delete(node);
    else holders.nodes.set(node, count);
    if (holders.nodes.size === 0) byRule.delete(ruleKey(rule));
    else byRule.set(ruleKey(rule), holders);
    if (byRule.size === 0) this.#groups.delete(key);
    else this.#groups.set(key, byRule);
  }
}
