import type { AffinityRule } from '@berth/sdk';
import { MAX_NAME_LENGTH } from '../api/resources.js';
import type { Member, MemberRule, TogetherSet } from './members.js';

/** Leaves room for the prefix, and for a vmid after it. */
const MAX_RULE_NAME_LENGTH = MAX_NAME_LENGTH - 16;

/** One of Berth's groups, and the guests that hold its rule. */
export interface AffinityGroup {
  readonly rule: AffinityRule;
  readonly members: readonly Member[];
}

export function strictRule(group: string, mode: AffinityRule['mode']): AffinityRule {
  return { group, mode, scope: 'node', strict: true };
}

const groupName = (ruleName: string) => `ha/${ruleName.slice(0, MAX_RULE_NAME_LENGTH)}`;

/** The stopped members that HA has left on another node than the rest. */
export function misplacedIn({ members }: TogetherSet): Member[] {
  const running = members.filter((member) => !member.isStopped);
  const homes = new Set(
    (running.length > 0 ? running : members.slice(0, 1)).map(({ row }) => row.node),
  );
  return members.filter(({ row }) => !homes.has(row.node));
}

export function togetherGroups(set: TogetherSet): AffinityGroup[] {
  const misplaced = misplacedIn(set);
  const members = set.members.filter((member) => !misplaced.includes(member));
  return set.ruleNames.map((name) => ({
    rule: strictRule(groupName(name), 'together'),
    members,
  }));
}

/** HA lets a stopped member share a node with another, so Berth must not call that broken. */
function apartGroup(name: string, candidates: readonly Member[]): AffinityGroup {
  const members = candidates.filter((member) => !member.isStopped);
  for (const stopped of candidates.filter((member) => member.isStopped)) {
    if (!members.some(({ row }) => row.node === stopped.row.node)) members.push(stopped);
  }
  return { rule: strictRule(name, 'apart'), members };
}

/**
 * A guest that must stay with a member must also avoid the rule's other members. It gets a group of
 * its own, `ha/RULE/VMID`, since the rule's group would keep it apart from that member too.
 */
export function apartGroups(
  rule: MemberRule,
  sets: ReadonlyMap<Member, TogetherSet>,
): AffinityGroup[] {
  const name = groupName(rule.rule);
  const inherited = rule.members.flatMap((member) => {
    const set = sets.get(member)!;
    const others = rule.members.filter((other) => sets.get(other) !== set);
    return set.members
      .filter((partner) => !rule.members.includes(partner))
      .map((partner) => apartGroup(`${name}/${partner.row.vmid}`, [partner, ...others]));
  });
  return [apartGroup(name, rule.members), ...inherited];
}
