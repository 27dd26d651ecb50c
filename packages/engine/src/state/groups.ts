import type { GroupRule } from '../ledger/group-rule.js';

/** A workload's place in a group. Each tenant has its own groups, and a rule may name another's. */
export interface Membership<Rule extends GroupRule = GroupRule> {
  readonly tenant: string | null;
  readonly rule: Rule;
}

/** Whose group it is. */
export const tenantOf = ({ tenant, rule }: Membership) =>
  rule.tenant === undefined ? tenant : rule.tenant;

export function groupOf(membership: Membership): string {
  const [tenant, { group }] = [tenantOf(membership), membership.rule];
  // Names hold no control characters, so a newline cannot be part of one.
  return tenant === null ? group : `${tenant}\n${group}`;
}

export const inSameGroup = (a: Membership, b: Membership) =>
  a.rule.group === b.rule.group && tenantOf(a) === tenantOf(b);

/** The same rule, written for a workload or a charge of another tenant. */
export function ruleFor<Rule extends GroupRule>(
  holder: string | null,
  membership: Membership<Rule>,
): Rule {
  const { tenant: _, ...rule } = membership.rule;
  const tenant = tenantOf(membership);
  return (tenant === holder ? rule : { ...rule, tenant }) as Rule;
}

/** The same for rules that ask the same of their group. */
export function ruleKey({ mode, scope, strict, outsider }: GroupRule): number {
  return (
    8 * Number(mode === 'together') +
    4 * Number(scope === 'zone') +
    2 * Number(strict) +
    Number(outsider === true)
  );
}

/** How many of some workloads are on each node and in each zone. */
export class Counts {
  static #made = 0;
  /** Tells these counts from all others in a cache's key. */
  readonly id = Counts.#made++;
  total = 0;
  /** Rises with every change. */
  version = 0;
  /** Counts of 0 stay, because a large Map slows down when one key is deleted and added over and over. */
  readonly node = new Map<number, number>();
  readonly zone = new Map<number, number>();

  add(node: number, zone: number, change: number): void {
    this.total += change;
    this.version++;
    this.node.set(node, (this.node.get(node) ?? 0) + change);
    this.zone.set(zone, (this.zone.get(zone) ?? 0) + change);
  }
}

export interface Group {
  /** Without the outsiders, who only keep away from the group. */
  readonly members: Counts;
  /** The workloads that hold each rule, in the order of the rules' keys. */
  readonly holders: { readonly key: number; readonly rule: GroupRule; readonly at: Counts }[];
}

const MIN_EMPTIED_TO_SWEEP = 1000;

/** Where the members of each group are. */
export class Groups {
  readonly #groups = new Map<string, Group>();
  #emptied = 0;

  constructor(private readonly zoneOf: Int32Array) {}

  of(membership: Membership): Group | undefined {
    return this.#groups.get(groupOf(membership));
  }

  hasMembers(membership: Membership): boolean {
    return (this.of(membership)?.members.total ?? 0) > 0;
  }

  add(membership: Membership, node: number, change: number): void {
    const { rule } = membership;
    let group = this.of(membership);
    if (!group)
      this.#groups.set(groupOf(membership), (group = { members: new Counts(), holders: [] }));
    const key = ruleKey(rule);
    let holders = group.holders.find((one) => one.key === key);
    if (!holders) {
      group.holders.push((holders = { key, rule, at: new Counts() }));
      group.holders.sort((a, b) => a.key - b.key);
    }
    holders.at.add(node, this.zoneOf[node]!, change);
    if (!rule.outsider) group.members.add(node, this.zoneOf[node]!, change);
    if (holders.at.total === 0) this.#sweep();
  }

  /** Empty groups are dropped in bulk, for the same reason that counts of 0 stay. */
  #sweep(): void {
    if (++this.#emptied < Math.max(MIN_EMPTIED_TO_SWEEP, this.#groups.size)) return;
    this.#emptied = 0;
    for (const [key, { holders }] of this.#groups)
      if (holders.every(({ at }) => at.total === 0)) this.#groups.delete(key);
  }
}
