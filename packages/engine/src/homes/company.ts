import type { AffinityRule } from '@berth/sdk';
import type { ClusterState } from '../state/cluster-state.js';
import { groupKey, ruleKey } from '../state/groups.js';

/** A node that exists or is still to come. */
export interface Site {
  readonly id: string;
  readonly zone?: string | undefined;
}

export interface Membership {
  readonly tenant: string | null;
  readonly rule: AffinityRule;
}

/** Where the holders of one rule are. */
class Whereabouts {
  total = 0;
  readonly #counts = { node: new Map<string, number>(), zone: new Map<string, number>() };

  add(site: Site, change: number): void {
    this.total += change;
    for (const [counts, key] of [
      [this.#counts.node, site.id],
      [this.#counts.zone, site.zone ?? ''],
    ] as const) {
      counts.set(key, (counts.get(key) ?? 0) + change);
    }
  }

  has({ scope }: AffinityRule, site: Site): boolean {
    return (this.#counts[scope].get(scope === 'node' ? site.id : (site.zone ?? '')) ?? 0) > 0;
  }
}

class Group {
  readonly members = new Whereabouts();
  readonly strictRules = new Map<string, { rule: AffinityRule; holders: Whereabouts }>();

  add(rule: AffinityRule, site: Site, change: number): void {
    if (!rule.outsider) this.members.add(site, change);
    if (!rule.strict) return;
    const entry = this.strictRules.get(ruleKey(rule)) ?? { rule, holders: new Whereabouts() };
    this.strictRules.set(ruleKey(rule), entry);
    entry.holders.add(site, change);
  }
}

function breaks(rule: AffinityRule, others: Whereabouts, site: Site): boolean {
  return others.total > 0 && others.has(rule, site) !== (rule.mode === 'together');
}

/** Strict affinity over existing and future nodes. It starts from the state, and never changes it. */
export class Company {
  readonly #groups = new Map<string, Group>();

  constructor(private readonly state: ClusterState) {}

  add(memberships: readonly Membership[], site: Site, change: 1 | -1): void {
    for (const membership of memberships)
      this.#group(membership).add(membership.rule, site, change);
  }

  /** The rule, its own or a member's, that a workload would break at `site`. */
  brokenRule(memberships: readonly Membership[], site: Site): AffinityRule | undefined {
    for (const membership of memberships) {
      const { members, strictRules } = this.#group(membership);
      const own = membership.rule;
      if (own.strict && breaks(own, members, site)) return own;
      if (own.outsider) continue;
      for (const { rule, holders } of strictRules.values()) {
        if (breaks(rule, holders, site)) return rule;
      }
    }
    return undefined;
  }

  #group({ tenant, rule: { group: name } }: Membership): Group {
    const key = groupKey(tenant, name);
    let group = this.#groups.get(key);
    if (group) return group;
    this.#groups.set(key, (group = new Group()));
    for (const { rule, nodes } of this.state.load.groups.holders(tenant, name)) {
      for (const [node, count] of nodes) group.add(rule, this.state.snapshot.nodes[node]!, count);
    }
    return group;
  }
}
