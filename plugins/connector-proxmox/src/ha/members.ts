import { compareIds } from '@berth/sdk';
import type { GuestRow } from '../api/resources.js';
import type { HaConfig, HaResource, HaRule } from './config.js';
import { isManaged, sidOf } from './states.js';

/** A guest that HA's rules bind. */
export interface Member {
  readonly row: GuestRow;
  readonly resource: HaResource;
  readonly isStopped: boolean;
}

export interface MemberRule extends HaRule {
  /** By id. */
  readonly members: readonly Member[];
}

/** The members that positive rules keep on one node, directly or through each other. Most sets have one. */
export interface TogetherSet {
  readonly members: readonly Member[];
  readonly ruleNames: readonly string[];
}

export function membersOf(guests: readonly GuestRow[], config: HaConfig): Map<string, Member> {
  const resources = new Map(config.resources.map((resource) => [resource.sid, resource]));
  const members = new Map<string, Member>();
  for (const row of guests) {
    const resource = resources.get(sidOf(row));
    if (!resource || resource.state === 'ignored' || !isManaged(row)) continue;
    const isStopped = row.status === 'stopped' || row.hastate === 'stopped';
    members.set(resource.sid, { row, resource, isStopped });
  }
  return members;
}

const byId = (a: Member, b: Member) => compareIds(a.row.vmid, b.row.vmid);

export function withMembers(rule: HaRule, members: ReadonlyMap<string, Member>): MemberRule {
  const named = [...new Set(rule.resources)].flatMap((sid) => members.get(sid) ?? []);
  return { ...rule, members: named.sort(byId) };
}

export function togetherSetsOf(
  members: Iterable<Member>,
  rules: readonly MemberRule[],
): Map<Member, TogetherSet> {
  const sets = new Map<Member, TogetherSet>();
  for (const member of members) sets.set(member, { members: [member], ruleNames: [] });
  for (const rule of rules) {
    const isPositive = rule.type === 'resource-affinity' && rule.affinity === 'positive';
    if (!isPositive || rule.members.length < 2) continue;
    const parts = [...new Set(rule.members.map((member) => sets.get(member)!))];
    const joined = {
      members: parts.flatMap((part) => part.members).sort(byId),
      ruleNames: [...parts.flatMap((part) => part.ruleNames), rule.rule].sort(),
    };
    for (const member of joined.members) sets.set(member, joined);
  }
  return sets;
}
