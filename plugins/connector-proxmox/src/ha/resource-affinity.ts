import type { AffinityRule } from '@berth/sdk';
import { MAX_NAME_LENGTH } from '../api/resources.js';
import type { Bundle, Member, MemberRule } from './members.js';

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
export function straysOf({ members }: Bundle): Member[] {
  const running = members.filter((member) => !member.isStopped);
  const homes = new Set(
    (running.length > 0 ? running : members.slice(0, 1)).map(({ row }) => row.node),
  );
  return members.filter(({ row }) => !homes.has(row.node));
}

export function togetherGroups(bundle: Bundle): AffinityGroup[] {
  const strays = straysOf(bundle);
  const members = bundle.members.filter((member) => !strays.includes(member));
  return bundle.ruleNames.map((name) => ({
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
 * A member's partners avoid its rivals too. Each does so in a group of its own, `ha/RULE/VMID`:
 * in the rule's group it would be kept apart from the member that it must stay with.
 */
export function apartGroups(
  rule: MemberRule,
  bundles: ReadonlyMap<Member, Bundle>,
): AffinityGroup[] {
  const name = groupName(rule.rule);
  const inherited = rule.members.flatMap((member) => {
    const bundle = bundles.get(member)!;
    const rivals = rule.members.filter((other) => bundles.get(other) !== bundle);
    return bundle.members
      .filter((partner) => !rule.members.includes(partner))
      .map((partner) => apartGroup(`${name}/${partner.row.vmid}`, [partner, ...rivals]));
  });
  return [apartGroup(name, rule.members), ...inherited];
}
