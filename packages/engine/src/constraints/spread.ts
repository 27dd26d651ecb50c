// Spreads a group over domains, by the rule of Kubernetes' topology spread.
import { labelOf, tolerates, type SpreadRule, type WorkloadSpec } from '@berth/sdk';
import { increase } from '../collections/collections.js';
import { isSpread } from '../state/group-rules.js';
import { Counts, groupOf, inSameGroup, type Membership } from '../state/groups.js';
import type { State } from '../state/state.js';
import { plural } from '../text/format.js';
import { NO_CHECKS, rule as checkOf, type Check, type Constraint } from './check.js';
import { membershipsOf, type Demand } from './demand.js';
import { narrowed, topologyOf, type Topology } from './topology.js';

export const SPREAD = 'SPREAD';

const binds = ({ rule: { spread } }: Membership) => spread !== undefined && !spread.countedOnly;

/** Where it may go depends on which members of its groups come before it. */
export const hasSpread = ({ memberships }: Pick<Demand, 'memberships'>) => memberships.some(binds);

const NO_MEMBERS = new Counts();

/** A group's members by domain, without those on the nodes in `own`. */
function census(
  { domainOf, included, sizes, count }: Topology,
  members: Counts,
  own: readonly number[],
) {
  const counts = new Map<number, number>();
  const add = (node: number, change: number) => {
    if (change !== 0 && included[node] === 1) increase(counts, domainOf[node]!, change);
  };
  members.node.forEach((change, node) => add(node, change));
  for (const node of own) add(node, -1);

  let [fewest, occupied, domains] = [Infinity, 0, count];
  counts.forEach((held, domain) => {
    if (held <= 0) return;
    fewest = Math.min(fewest, held);
    occupied++;
    if (sizes[domain] === 0) domains++;
  });
  return { counts, domains, fewest: occupied < domains ? 0 : fewest, version: members.version };
}

/** A search asks about many members of a group between two changes to it. */
const censuses = new WeakMap<Counts, WeakMap<Topology, ReturnType<typeof census>>>();

function latestCensus(topology: Topology, members: Counts) {
  if (!censuses.has(members)) censuses.set(members, new WeakMap());
  const known = censuses.get(members)!;
  if (known.get(topology)?.version !== members.version)
    known.set(topology, census(topology, members, []));
  return known.get(topology)!;
}

/** One rule, with its group counted as the state stood when the check was prepared. */
export class SpreadCheck implements Check {
  readonly code = SPREAD;
  readonly rule: SpreadRule;
  /** Tells the group from every other, of any tenant. */
  readonly group: string;
  /** How many members the demand brings. */
  readonly arriving: number;
  /** The other members, by domain. */
  readonly counts: ReadonlyMap<number, number>;
  /** What the emptiest domain counts as having. */
  readonly fewest: number;

  constructor(
    private readonly state: State,
    membership: Membership,
    readonly topology: Topology,
    { members, memberships }: Demand,
  ) {
    const isMember = (one: Membership) => !one.rule.outsider && inSameGroup(one, membership);
    this.rule = membership.rule.spread!;
    this.group = groupOf(membership);
    this.arriving = memberships.filter(isMember).length;

    const all = state.load.groups.of(membership)?.members ?? NO_MEMBERS;
    const own = members
      .flatMap((member) => state.chargesNow(member))
      .flatMap((charge) =>
        membershipsOf([charge])
          .filter(isMember)
          .map(() => charge.node!),
      );
    const { counts, domains, fewest } =
      own.length > 0 ? census(topology, all, own) : latestCensus(topology, all);
    this.counts = counts;
    this.fewest = domains < (this.rule.minDomains ?? 0) ? 0 : fewest;
  }

  /** Each node is a domain of its own. */
  get isByNode(): boolean {
    return this.rule.scope === 'node' && this.rule.topologyKey === undefined;
  }

  /** The most members that a domain may have. */
  get limit(): number {
    return this.rule.maxPerDomain ?? this.fewest + this.rule.maxSkew;
  }

  /** The other members in a node's domain. */
  countAt(node: number): number {
    return this.counts.get(this.topology.domainOf[node]!) ?? 0;
  }

  passes(node: number): boolean {
    return this.countAt(node) + this.arriving <= this.limit;
  }

  problem(node: number): string {
    const { group, topologyKey, maxPerDomain, maxSkew, minDomains = 0 } = this.rule;
    const { labels } = this.state.index.snapshot.nodes[node]!;
    const domain = topologyKey ? `${topologyKey}=${labelOf(labels, topologyKey)}` : 'a zone';
    const members = `${plural(this.countAt(node), 'member')} of "${group}"`;
    const has = this.isByNode ? `has ${members}` : `is in ${domain} with ${members}`;
    if (maxPerDomain !== undefined) return `${has}, and the limit is ${maxPerDomain}`;
    return this.topology.count < minDomains
      ? `${has}, and the limit is ${maxSkew} until there are ${minDomains} domains`
      : `${has}, against ${this.fewest} in the emptiest domain, and the skew may be at most ${maxSkew}`;
  }
}

function keysOf(memberships: readonly Membership[]): string[] {
  return [...new Set(memberships.flatMap(({ rule }) => rule.spread!.topologyKey ?? []))].sort();
}

function isUsable({ ready, index }: State, { tolerations }: WorkloadSpec, node: number): boolean {
  return (
    ready[node] === 1 &&
    index.snapshot.nodes[node]!.taints.every(
      (taint) =>
        taint.effect === 'PreferNoSchedule' || tolerations.some((one) => tolerates(one, taint)),
    )
  );
}

/** Unless a rule says otherwise, a domain that can take nothing does not hold the others back. */
function usablePart(state: State, rule: SpreadRule, spec: WorkloadSpec, all: Topology): Topology {
  if (rule.honorTaints) return narrowed(state, all, (node) => isUsable(state, spec, node));
  if (rule.honorTaints === false || rule.maxPerDomain !== undefined) return all;
  const { domainOf, included } = all;
  const usable = new Uint8Array(domainOf.length);
  domainOf.forEach((domain, node) => {
    if (included[node] !== 1 || usable[domain] === 1 || state.supposed.has(node)) return;
    usable[domain] = Number(isUsable(state, spec, node));
  });
  return narrowed(state, all, (node) => usable[domainOf[node]!] === 1 || state.supposed.has(node));
}

export function spreadChecks(state: State, demand: Demand): SpreadCheck[] {
  if (!hasSpread(demand)) return [];
  return demand.members.flatMap(({ spec, charges }) => {
    const binding = membershipsOf(charges).filter(binds);
    const keys = keysOf(binding);
    return binding.map((membership) => {
      const rule = membership.rule.spread!;
      const topology = usablePart(state, rule, spec, topologyOf(state, rule, spec, keys));
      return new SpreadCheck(state, membership, topology, demand);
    });
  });
}

/** A node without a rule's label is in no domain. */
export const topologyLabels: Constraint = ({ state }, { memberships }) => {
  if (!memberships.some(isSpread)) return NO_CHECKS;
  const { nodes } = state.index.snapshot;
  return keysOf(memberships.filter(binds)).map((key) =>
    checkOf(
      'NO_TOPOLOGY_LABEL',
      (node) =>
        labelOf(nodes[node]!.labels, key) === undefined &&
        `lacks the label ${key}, by which the workload is spread`,
    ),
  );
};

export const spread: Constraint = ({ state }, demand) =>
  demand.memberships.length === 0 ? NO_CHECKS : spreadChecks(state, demand);

/**
 * Tries each item, and then those that failed again, for as long as that gets anywhere: one member
 * of a spread group can open a domain to another. Returns those that never succeeded.
 */
export function inPasses<Item>(
  items: readonly Item[],
  mayFitLater: (item: Item) => boolean,
  attempt: (item: Item) => boolean,
): Item[] {
  const failed: Item[] = [];
  for (let waiting = items; ;) {
    const left = waiting.filter((item) => !attempt(item));
    if (left.length === waiting.length) return [...failed, ...left];
    for (const item of left) if (!mayFitLater(item)) failed.push(item);
    waiting = left.filter(mayFitLater);
  }
}
