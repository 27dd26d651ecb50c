import type { NodeTerm } from '@berth/sdk';
import type { GuestRow, Resources } from '../api/resources.js';
import type { HaEffect } from '../ha/effects.js';
import { isSettled } from '../ha/states.js';
import { departureOf, storagesById, type Guest } from './departure.js';
import { disksOf } from './disk-locks.js';
import { exclusionFinder, type Survey } from './exclusions.js';
import type { Hardware } from './hardware.js';
import type { Host } from './hosts.js';
import { tagRuleReader } from './tag-rules.js';

const MAX_RULES = 64;

/** HA's rules come as one term at most, so adding to it makes both hold. */
function withPins(terms: readonly NodeTerm[] = [], nodeIds: string[]): readonly NodeTerm[] {
  if (nodeIds.length === 0) return terms;
  const pins = { key: 'node', operator: 'In' as const, values: nodeIds };
  return [{ matchExpressions: [...(terms[0]?.matchExpressions ?? []), pins] }];
}

function surveyLock({ vmid }: GuestRow, hardware?: Hardware, survey?: Survey): string | undefined {
  if (!survey?.isRecent) return undefined;
  const task = survey.busy.get(vmid);
  if (task) return `a running ${task} task`;
  return hardware ? undefined : 'its configuration has not been read';
}

/** Whether and where a guest may move. One whose rules cannot be followed is pinned, with a `problem`. */
export function mobilityIn(resources: Resources, hosts: Map<string, Host>, survey?: Survey) {
  const tagRulesOf = tagRuleReader(resources);
  const exclusionsOf = exclusionFinder(hosts, resources.storages, survey);
  const storages = storagesById(resources.storages);

  return (row: GuestRow, hardware: Hardware | undefined, ha: HaEffect | undefined) => {
    const tagRules = tagRulesOf(row);
    const affinity = [...(ha?.affinity ?? []), ...tagRules.affinity];
    const problem =
      affinity.length > MAX_RULES ? `it has over ${MAX_RULES} affinity rules` : tagRules.problem;
    const haLock = isSettled(row) ? ha?.lock : `HA state ${row.hastate}`;
    const guest: Guest | undefined = hardware && {
      row,
      hardware,
      isRunning: row.status !== 'stopped',
      jobs: survey ? survey.jobsOf(row.vmid) : [],
    };
    const departure = guest && departureOf(guest, storages);
    const excluded = [...exclusionsOf(row, guest), ...tagRules.excluded];
    const inTheWay = surveyLock(row, hardware, survey);
    // What lasts comes first, since the failover verdict overlooks the lock of a backup.
    const lock = departure?.tie ?? row.lock ?? haLock ?? inTheWay;
    const disksMayMove =
      guest && lock !== undefined && (row.lock ?? inTheWay) === undefined && isSettled(row);
    return {
      problem,
      pinned: tagRules.pinned || problem !== undefined,
      lock,
      ...(disksMayMove && { disksMayMove }),
      balancedBy: ha?.balancedBy,
      affinity: affinity.slice(0, MAX_RULES),
      nodeAffinity: withPins(ha?.nodeAffinity, tagRules.nodeIds),
      disks: guest && disksOf(guest, storages),
      portableCpu: hardware ? hardware.needs.cpu?.kind !== 'host' : row.type === 'lxc',
      ...(excluded.length > 0 && { excluded }),
      ...(departure?.replicaNodeIds && { replicaNodeIds: departure.replicaNodeIds }),
    };
  };
}
