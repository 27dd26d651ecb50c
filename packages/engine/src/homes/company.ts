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

export const groupOf = ({ tenant, rule }: Membership) => groupKey(tenant, rule.group);

const SCOPES = ['node', 'zone'] as const;
type Scope = AffinityRule['scope'];

const placeOf = (site: Site, scope: Scope) => (scope === 'node' ? site.id : (site.zone ?? ''));

/** Where a group's members are, or the holders of one of its rules. */
class Whereabouts {
  total = 0;
  /** Counts of 0 stay: a large Map slows down when one key is deleted and added over and over. */
  readonly #counts = { node: new Map<string, number>(), zone: new Map<string, number>() };

  constructor(readonly id: string) {}

  add(site: Site, change: number): void {
    this.total += change;
    for (const scope of SCOPES) {
      const place = placeOf(site, scope);
      this.#counts[scope].set(place, (this.#counts[scope].get(place) ?? 0) + change);
    }
  }

  has(scope: Scope, site: Site): boolean {
    return (this.#counts[scope].get(placeOf(site, scope)) ?? 0) > 0;
  }

  /** The ids of the nodes, or the zones, that have any. */
  places(scope: Scope): string[] {
    return [...this.#counts[scope]].filter(([, count]) => count > 0).map(([place]) => place);
  }
}

/** A strict rule, and those whom it keeps a workload with or away from. */
export interface Bond {
  readonly rule: AffinityRule;
  readonly others: Whereabouts;
}

export function breaks({ rule: { scope, mode }, others }: Bond, site: Site): boolean {
  return others.has(scope, site) !== (mode === 'together');
}

class Group {
  readonly members: Whereabouts;
  /** By rule, each with its holders. */
  readonly bonds = new Map<string, Bond>();

  constructor(private readonly key: string) {
    this.members = new Whereabouts(key);
  }

  add(rule: AffinityRule, site: Site, change: number): void {
    if (!rule.outsider) this.members.add(site, change);
    if (!rule.strict) return;
    const key = ruleKey(rule);
    if (!this.bonds.has(key))
      this.bonds.set(key, { rule, others: new Whereabouts(`${this.key}\n${key}`) });
    this.bonds.get(key)!.others.add(site, change);
  }
}

/** Strict affinity over existing and future nodes. It starts from the state, and never changes it. */
export class Company {
  readonly #groups = new Map<string, Group>();

  constructor(private readonly state: ClusterState) {}

  add(memberships: readonly Membership[], site: Site, change: 1 | -1): void {
    for (const membership of memberships)
      this.#group(membership).add(membership.rule, site, change);
  }

  /** The rules that bind a workload now: its own, and those that others hold against its groups. */
  bondsOf(memberships: readonly Membership[]): Bond[] {
    const bonds: Bond[] = [];
    for (const membership of memberships) {
      const [{ rule }, group] = [membership, this.#group(membership)];
      if (rule.strict && group.members.total > 0) bonds.push({ rule, others: group.members });
      if (rule.outsider) continue;
      for (const bond of group.bonds.values()) if (bond.others.total > 0) bonds.push(bond);
    }
    return bonds;
  }

  /** The rule that a workload would break at `site`. */
  brokenRule(memberships: readonly Membership[], site: Site): AffinityRule | undefined {
    if (memberships.length === 0) return undefined;
    return this.bondsOf(memberships).find((bond) => breaks(bond, site))?.rule;
  }

  #group({ tenant, rule: { group: name } }: Membership): Group {
    const key = groupKey(tenant, name);
    let group = this.#groups.get(key);
    if (group) return group;
    this.#groups.set(key, (group = new Group(key)));
    for (const { rule, nodes } of this.state.load.groups.holders(tenant, name)) {
      for (const [node, count] of nodes) group.add(rule, this.state.snapshot.nodes[node]!, count);
    }
    return group;
  }
}
