import type { NodeTerm } from '@berth/sdk';
import type { NodeRow } from '../api/resources.js';
import type { HaGroup } from './config.js';
import type { Member, MemberRule } from './members.js';

/** A node rule or a group, in one form. */
interface NodePreference {
  readonly priorities: ReadonlyMap<string, number>;
  readonly strict: boolean;
  /** Only a group has this setting. Under a rule, each resource has its own. */
  readonly failback?: boolean;
}

/** A member follows the last node rule that names it, or else its group. */
export function preferencesIn(rules: MemberRule[], groups: HaGroup[], rows: readonly NodeRow[]) {
  const byGroup = new Map<string | undefined, NodePreference>();
  for (const { group, nodes, restricted, nofailback } of groups) {
    byGroup.set(group, { priorities: nodes, strict: restricted, failback: !nofailback });
  }
  const byMember = new Map<Member, NodePreference>();
  for (const { type, nodes, affinity, strict, members } of rules) {
    if (type !== 'node-affinity') continue;
    const others = rows
      .filter(({ node }) => !nodes.has(node))
      .map(({ node }) => [node, 0] as const);
    const preference = { priorities: affinity === 'negative' ? new Map(others) : nodes, strict };
    for (const member of members) byMember.set(member, preference);
  }
  return (member: Member) => byMember.get(member) ?? byGroup.get(member.resource.group);
}

function isAvailable({ status, hastate = 'online' }: NodeRow): boolean {
  return status !== 'offline' && hastate === 'online';
}

/** The nodes on which HA would leave the member. Undefined means any node. */
function allowedNodes(member: Member, preference: NodePreference, nodes: readonly NodeRow[]) {
  const { priorities, strict, failback = member.resource.failback } = preference;
  const available = nodes.filter((row) => isAvailable(row) && priorities.has(row.node));
  if (!failback || available.length === 0) return strict ? [...priorities.keys()] : undefined;
  const best = Math.max(...available.map(({ node }) => priorities.get(node)!));
  return available.map(({ node }) => node).filter((node) => priorities.get(node) === best);
}

export function nodeAffinityOf(
  member: Member,
  preferences: readonly NodePreference[],
  nodes: readonly NodeRow[],
): NodeTerm[] {
  const here = member.row.node;
  const matchExpressions = preferences.flatMap((preference) => {
    const places = allowedNodes(member, preference, nodes);
    if (!places) return [];
    // The present node is allowed too, unless the guest runs there against a strict rule.
    const mayStay = member.isStopped || !preference.strict || preference.priorities.has(here);
    const values = [...new Set(mayStay || places.length === 0 ? [...places, here] : places)].sort();
    return { key: 'node', operator: 'In' as const, values };
  });
  return matchExpressions.length > 0 ? [{ matchExpressions }] : [];
}
