import type { NodeTerm } from '@berth/sdk';
import type { NodeRow } from '../api/resources.js';
import type { HaGroup, HaRule } from './config.js';
import type { Member } from './members.js';

/** A node rule or a group, in one form. */
export interface NodePreference {
  readonly priorities: ReadonlyMap<string, number>;
  readonly strict: boolean;
  /** Only a group has this setting. Under a rule, each resource has its own. */
  readonly failback?: boolean;
}

export function preferenceOfRule(rule: HaRule, nodes: readonly NodeRow[]): NodePreference {
  if (rule.affinity !== 'negative') return { priorities: rule.nodes, strict: rule.strict };
  const others = nodes.filter(({ node }) => !rule.nodes.has(node));
  return { priorities: new Map(others.map(({ node }) => [node, 0])), strict: rule.strict };
}

export function preferenceOfGroup({ nodes, restricted, nofailback }: HaGroup): NodePreference {
  return { priorities: nodes, strict: restricted, failback: !nofailback };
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
