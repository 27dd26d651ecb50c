import type { NodeTerm, WorkloadInput } from '@berth/sdk';
import type { GuestRow, StorageRow } from '../api/resources.js';
import type { HaEffect } from '../ha/effects.js';
import { isSettled } from '../ha/states.js';
import { departureOf, type Guest } from './departure.js';
import type { Exclusions, Survey } from './exclusions.js';
import type { Hardware } from './hardware.js';
import type { TagRules } from './tag-rules.js';

const MAX_RULES = 64;

type Mobility = Pick<
  WorkloadInput,
  | 'pinned'
  | 'lock'
  | 'balancedBy'
  | 'affinity'
  | 'nodeAffinity'
  | 'disks'
  | 'portableCpu'
  | 'excluded'
  | 'replicaNodeIds'
>;

export interface MobilityFacts {
  readonly hardware: Hardware | undefined;
  readonly ha: HaEffect | undefined;
  readonly tagRules: TagRules;
  readonly storages: ReadonlyMap<string, StorageRow>;
  readonly survey: Survey | undefined;
  readonly exclusions: Exclusions;
}

/** HA's rules come as one term at most, so adding to it makes both hold. */
function withPins(terms: readonly NodeTerm[] = [], { nodeIds }: TagRules): readonly NodeTerm[] {
  if (nodeIds.length === 0) return terms;
  const pins = { key: 'node', operator: 'In' as const, values: nodeIds };
  return [{ matchExpressions: [...(terms[0]?.matchExpressions ?? []), pins] }];
}

function surveyLock({ vmid }: GuestRow, { hardware, survey }: MobilityFacts): string | undefined {
  if (!survey?.isRecent) return undefined;
  const task = survey.taskOn(vmid);
  if (task) return `a running ${task} task`;
  return hardware ? undefined : 'its configuration has not been read';
}

/** Whether and where a guest may move. One whose rules cannot be followed is pinned, with a `problem`. */
export function mobilityOf(
  row: GuestRow,
  facts: MobilityFacts,
): Mobility & { readonly problem?: string } {
  const { hardware, ha, tagRules, storages, survey, exclusions } = facts;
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
  const excluded = [...exclusions.of(row, guest), ...tagRules.excluded];
  return {
    problem,
    pinned: tagRules.pinned || problem !== undefined,
    lock: row.lock ?? haLock ?? surveyLock(row, facts) ?? departure?.tie,
    balancedBy: ha?.balancedBy,
    affinity: affinity.slice(0, MAX_RULES),
    nodeAffinity: withPins(ha?.nodeAffinity, tagRules),
    disks: hardware?.disks,
    portableCpu: hardware ? hardware.needs.cpu?.kind !== 'host' : row.type === 'lxc',
    ...(excluded.length > 0 && { excluded }),
    ...(departure?.replicaNodeIds && { replicaNodeIds: departure.replicaNodeIds }),
  };
}
