import type { AffinityRule, NodeTerm } from '@berth/sdk';
import type { Resources } from '../api/resources.js';
import type { HaConfig, HaReading } from './config.js';
import { membersOf, togetherSetsOf, withMembers } from './members.js';
import { nodeAffinityOf, preferencesIn } from './node-affinity.js';
import { apartGroups, misplacedIn, togetherGroups } from './resource-affinity.js';
import { isManaged } from './states.js';
import { guestName } from '../api/guest-name.js';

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

function effectsOfConfig(resources: Resources, config: HaConfig): HaEffects {
  const members = membersOf(resources.guests, config);
  const rules = config.rules.map((rule) => withMembers(rule, members));
  const sets = togetherSetsOf(members.values(), rules);
  const preferenceOf = preferencesIn(rules, config.groups, resources.nodes);

  const byVmid = new Map<string, HaEffect>();
  const groups = rules
    .filter(({ type, affinity }) => type === 'resource-affinity' && affinity === 'negative')
    .flatMap((rule) => apartGroups(rule, sets));
  for (const set of new Set(sets.values())) {
    groups.push(...togetherGroups(set));
    const shared = [...new Set(set.members.flatMap((member) => preferenceOf(member) ?? []))];
    // HA would move the misplaced member along with any other, and no plan could show that move.
    const [misplaced] = misplacedIn(set);
    const lock =
      misplaced &&
      `HA rule ${set.ruleNames[0]} has its stopped member ${guestName(misplaced.row)} on another node`;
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
export function haEffects(resources: Resources, config?: HaReading): HaEffects {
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
