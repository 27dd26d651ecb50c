// Which workloads have to stay together.
import type { GroupRule } from '../ledger/group-rule.js';
import { append } from '../collections/collections.js';
import { membershipsAt, type Demand } from '../constraints/demand.js';
import type { ClusterState } from '../state/cluster-state.js';
import { groupOf, type Membership } from '../state/groups.js';

/** Sorts items into the sets that TOGETHER rules bind, directly or through others. Order is kept. */
function partition<Item>(
  items: readonly Item[],
  membershipsOfItem: (item: Item) => readonly Membership[],
  binds: (rule: GroupRule) => boolean,
  keyOf: (membership: Membership, item: Item) => string = groupOf,
): Item[][] {
  const isBinding = ({ rule }: Membership) =>
    rule.mode === 'together' && !rule.outsider && binds(rule);
  const all = items.map(membershipsOfItem);
  if (!all.some((own) => own.some(isBinding))) return items.map((item) => [item]);

  const memberships = all.map((own) => own.filter(({ rule }) => !rule.outsider));
  const binding = new Set<string>();
  memberships.forEach((own, at) => {
    for (const one of own) if (isBinding(one)) binding.add(keyOf(one, items[at]!));
  });

  const leaders = new Map<string, string>();
  const leaderOf = (group: string): string => {
    let leader = group;
    while (leaders.has(leader)) leader = leaders.get(leader)!;
    if (leader !== group) leaders.set(group, leader);
    return leader;
  };
  const groups = memberships.map((own, at) =>
    own.map((one) => keyOf(one, items[at]!)).filter((group) => binding.has(group)),
  );
  for (const [first, ...others] of groups)
    for (const other of others)
      if (leaderOf(other) !== leaderOf(first!)) leaders.set(leaderOf(other), leaderOf(first!));

  const sets = new Map<string | number, Item[]>();
  items.forEach((item, at) => {
    const [group] = groups[at]!;
    append(sets, group === undefined ? at : leaderOf(group), item);
  });
  return [...sets.values()];
}

/** The sets of demands that strict rules keep on one node, or in one zone. */
export function keptTogether<Item extends Pick<Demand, 'memberships'>>(
  demands: readonly Item[],
  scope: 'node' | 'zone',
): Item[][] {
  return partition(
    demands,
    ({ memberships }) => memberships,
    (rule) => rule.strict && rule.scope === scope,
  );
}

/** Workloads that move as one, as ascending positions in the snapshot. The first stands for them all. */
export type Partners = readonly number[];

/** Sorts workloads into those that share a node and a TOGETHER group. With `soft`, a preference binds too. */
export function findPartners(
  state: ClusterState,
  positions: readonly number[],
  { soft = false } = {},
): Partners[] {
  return partition(
    positions,
    (position) => membershipsAt(state, position),
    ({ scope, strict }) => scope === 'node' && (strict || soft),
    (membership, position) => `${groupOf(membership)}\n${state.index.nodeOf[position]}`,
  );
}
