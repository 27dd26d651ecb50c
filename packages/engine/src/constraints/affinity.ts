// The rules that keep the workloads of a group together or apart, and the holders of a host port apart.
import type { GroupRule } from '../ledger/group-rule.js';
import type { Context } from '../state/context.js';
import { inSameGroup, ruleKey, type Counts, type Membership } from '../state/groups.js';
import type { State } from '../state/state.js';
import { NO_CHECKS, rule as checkOf, type Check, type Constraint } from './check.js';
import { membershipsOf, type Demand } from './demand.js';

/** A group that is kept apart by node turns away too few nodes to be worth a search's notice below this. */
const MANY_MEMBERS = 32;

function codeOf({ port, mode, strict }: GroupRule): string {
  if (port) return 'HOST_PORT';
  const code = mode === 'together' ? 'AFFINITY_TOGETHER' : 'AFFINITY_APART';
  return strict ? code : `SOFT_${code}`;
}

const isAffinity = ({ port, spread }: GroupRule) => !port && !spread;
const isPort = ({ port }: GroupRule) => port !== undefined;

/** The node itself or its zone, as a number. */
export function domainOf({ index }: State, { scope }: GroupRule, node: number): number {
  return scope === 'node' ? node : index.zoneOf[node]!;
}

/** A rule, and the workloads that it keeps a demand with or away from. */
class AffinityCheck implements Check {
  readonly code: string;

  constructor(
    private readonly state: State,
    readonly rule: GroupRule,
    private readonly counts: Counts,
    /** The nodes on which the demand's own members are among the counts. */
    private readonly own: readonly number[],
  ) {
    this.code = codeOf(rule);
  }

  passes(node: number): boolean {
    const hasOthers = this.othersIn(domainOf(this.state, this.rule, node)) > 0;
    return hasOthers === (this.rule.mode === 'together');
  }

  problem(): string {
    const { scope, mode, group, port } = this.rule;
    if (port) return `has the port ${port} in use`;
    const where = scope === 'node' ? 'has' : 'is in a zone with';
    return `${where} ${mode === 'together' ? 'no' : 'a'} member of "${group}", which is kept ${mode}`;
  }

  othersIn(domain: number): number {
    let count = this.counts[this.rule.scope].get(domain) ?? 0;
    for (const node of this.own) if (domainOf(this.state, this.rule, node) === domain) count--;
    return count;
  }

  /** The nodes or the zones that have any of the others. */
  domains(): number[] {
    return [...this.counts[this.rule.scope].keys()].filter((domain) => this.othersIn(domain) > 0);
  }

  kind(): string | undefined {
    const { scope, mode } = this.rule;
    if (scope === 'zone')
      return `${mode} ${this.domains()
        .sort((a, b) => a - b)
        .join()}`;
    const isWorthIt = this.counts.total >= MANY_MEMBERS && this.own.length === 0;
    return mode === 'apart' && isWorthIt ? String(this.counts.id) : undefined;
  }

  among(): number[] | undefined {
    return this.rule.mode === 'together' && this.rule.scope === 'node' ? this.domains() : undefined;
  }
}

/** The demand's own rules, and those that others hold against its groups. */
export function affinityChecks(
  state: State,
  { memberships, members }: Demand,
  strict: boolean,
  isWanted = isAffinity,
): AffinityCheck[] {
  const checks: AffinityCheck[] = [];
  /** `holding` narrows the group's members to those that hold one rule. */
  const add = (membership: Membership, rule: GroupRule, counts: Counts, holding?: number) => {
    const own: number[] = [];
    for (const member of members) {
      for (const { node, tenant, affinity } of state.chargesNow(member)) {
        for (const one of affinity) {
          const isCounted = holding === undefined ? !one.outsider : ruleKey(one) === holding;
          if (isCounted && inSameGroup({ tenant, rule: one }, membership)) own.push(node!);
        }
      }
    }
    if (counts.total > own.length) checks.push(new AffinityCheck(state, rule, counts, own));
  };

  for (const membership of memberships) {
    if (!isWanted(membership.rule)) continue;
    // Each group is dealt with at the first membership in it.
    if (memberships.find((one) => inSameGroup(one, membership)) !== membership) continue;
    const group = state.load.groups.of(membership);
    if (!group) continue;
    const held: number[] = [];
    let isMember = false;
    for (const one of memberships) {
      if (!inSameGroup(one, membership) || held.includes(ruleKey(one.rule))) continue;
      held.push(ruleKey(one.rule));
      isMember ||= !one.rule.outsider;
      if (one.rule.strict === strict) add(membership, one.rule, group.members);
    }
    for (const { rule, key, at } of isMember ? group.holders : [])
      if (rule.strict === strict && (rule.outsider || !held.includes(key)))
        add(membership, rule, at, key);
  }
  return checks;
}

/** New partners that must also be kept apart fit nowhere. */
function conflictsWithin({ members, arrival }: Demand, isWanted: typeof isPort): Check[] {
  if (arrival !== 'new') return [];
  const each = members.map(({ charges }) =>
    membershipsOf(charges).filter(({ rule }) => isWanted(rule)),
  );
  const hasRival = (one: Membership, at: number) =>
    each.some(
      (theirs, other) =>
        other !== at && theirs.some((two) => !two.rule.outsider && inSameGroup(two, one)),
    );
  const [conflict] = each.flatMap((own, at) =>
    own.filter((one) => one.rule.strict && one.rule.mode === 'apart' && hasRival(one, at)),
  );
  if (!conflict) return [];
  const { port, group } = conflict.rule;
  const problem = port
    ? `would have two workloads on the port ${port}`
    : `would have two members of "${group}", which is kept apart`;
  return [checkOf(codeOf(conflict.rule), () => problem)];
}

function strictRules(isWanted: typeof isPort): Constraint {
  return ({ state }, demand) => {
    if (demand.memberships.length === 0) return NO_CHECKS;
    const checks = affinityChecks(state, demand, true, isWanted);
    return demand.members.length === 1 ? checks : [...checks, ...conflictsWithin(demand, isWanted)];
  };
}

export const strictAffinity = strictRules(isAffinity);
export const hostPorts = strictRules(isPort);

export const softAffinity: Constraint = ({ state }, demand) =>
  demand.memberships.length === 0 ? NO_CHECKS : affinityChecks(state, demand, false);

/**
 * A TOGETHER rule passes wherever another member is, so a group can be split without any member
 * failing it. These pass only where most of the others are, which draws such a group into one place.
 */
export function gatheringChecks({ state }: Context, demand: Demand): Check[] {
  const own = new Set(demand.memberships.map(({ rule }) => rule));
  return affinityChecks(state, demand, true)
    .filter(({ rule }) => rule.mode === 'together' && own.has(rule))
    .map((check) => {
      const most = Math.max(...check.domains().map((domain) => check.othersIn(domain)));
      return checkOf(
        'AFFINITY_TOGETHER',
        (node) =>
          check.othersIn(domainOf(state, check.rule, node)) < most &&
          `is away from most of "${check.rule.group}", which is kept together`,
      );
    });
}
