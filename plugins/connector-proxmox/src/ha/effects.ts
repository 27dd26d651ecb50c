import type { AffinityRule, NodeTerm } from '@berth/sdk';
import type { Resources } from '../api/resources.js';
import type { HaConfig } from './config.js';
import { membersOf, togetherSetsOf, withMembers, type Member, type MemberRule } from './members.js';
import {
  nodeAffinityOf,
  preferenceOfGroup,
  preferenceOfRule,
  type NodePreference,
} from './node-affinity.js';
import { apartGroups, misplacedIn, togetherGroups } from './resource-affinity.js';
import { isManaged } from './states.js';

export const BALANCER = "Proxmox's auto rebalancer";

/** What HA means for one guest. */
export interface HaEffect {
  readonly affinity: AffinityRule[];
  readonly nodeAffinity?: readonly NodeTerm[];
  readonly lock?: string;
  readonly balancedBy?: string;
}

export interface HaEffects {
  readonly byVmid: ReadonlyMap<string, HaEffect>;
  readonly warnings: readonly string[];
}

function preferencesOf(
  members: Iterable<Member>,
  rules: readonly MemberRule[],
  config: HaConfig,
  { nodes }: Resources,
) {
  const groups = new Map(config.groups.map((group) => [group.group, preferenceOfGroup(group)]));
  const preferences = new Map<Member, NodePreference | undefined>();
  for (const member of members) preferences.set(member, groups.get(member.resource.group ?? ''));
  for (const rule of rules.filter(({ type }) => type === 'node-affinity')) {
    const preference = preferenceOfRule(rule, nodes);
    for (const member of rule.members) preferences.set(member, preference);
  }
  return preferences;
}

function effectsOfConfig(resources: Resources, config: HaConfig): HaEffects {
  const members = membersOf(resources.guests, config);
  const rules = config.rules.map((rule) => withMembers(rule, members));
  const sets = togetherSetsOf(members.values(), rules);
  const preferences = preferencesOf(members.values(), rules, config, resources);

  const byVmid = new Map<string, HaEffect>();
  const groups = rules
    .filter(({ type, affinity }) => type === 'resource-affinity' && affinity === 'negative')
    .flatMap((rule) => apartGroups(rule, sets));
  for (const set of new Set(sets.values())) {
    groups.push(...togetherGroups(set));
    const shared = [...new Set(set.members.flatMap((member) => preferences.get(member) ?? []))];
    // HA would move the misplaced member along with any other, and no plan could show that move.
    const [misplaced] = misplacedIn(set);
    const lock =
      misplaced &&
      `HA rule ${set.ruleNames[0]} has its stopped member ${misplaced.row.vmid} on another node`;
    for (const member of set.members) {
      const isBalanced =
        config.autoRebalances && member.resource['auto-rebalance'] && !member.isStopped;
      byVmid.set(member.row.vmid, {
        affinity: [],
        nodeAffinity: nodeAffinityOf(member, shared, resources.nodes),
        lock,
        balancedBy: isBalanced ? BALANCER : undefined,
      });
    }
  }
  for (const group of groups) {
    for (const { row } of group.members) byVmid.get(row.vmid)!.affinity.push(group.rule);
  }

  const balanced = [...byVmid.values()].filter((effect) => effect.balancedBy).length;
  const warnings = [
    config.autoRebalances &&
      `${BALANCER} is on, so a rebalance leaves its guests alone (${balanced} now)`,
    config.rebalancesOnStart &&
      'ha-rebalance-on-start is on, so HA may start its guests on other nodes than Berth has chosen',
  ];
  return { byVmid, warnings: warnings.filter((warning) => warning !== false) };
}

/** `config` is left out for a saved file, which does not hold it. */
export function haEffects(
  resources: Resources,
  config?: HaConfig | { readonly unreadable: string },
): HaEffects {
  if (config && 'rules' in config) return effectsOfConfig(resources, config);
  const managed = resources.guests.filter(isManaged);
  if (!config) {
    const warning = 'the file has HA guests but not their rules, so a plan may break those';
    return { byVmid: new Map(), warnings: managed.length > 0 ? [warning] : [] };
  }
  const locked: HaEffect = { affinity: [], lock: 'HA rules unknown' };
  return {
    byVmid: new Map(managed.map(({ vmid }) => [vmid, locked])),
    warnings: [
      `HA guests stay where they are, since HA's configuration cannot be read: ${config.unreadable}`,
    ],
  };
}
