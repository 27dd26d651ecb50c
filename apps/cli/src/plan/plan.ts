import type { ActionStatus, Migration, MigrationAnswer } from '@berth/engine';
import { ORIGIN_FIELDS, type Origin } from '../decide/origin.js';

export interface StatusChange {
  readonly status: ActionStatus;
  readonly at: string;
  readonly actor: string;
  readonly reason: string | null;
}

export interface Action extends Migration {
  /** Null for a file. */
  readonly id: string | null;
  readonly status: ActionStatus;
  readonly failure: string | null;
  readonly history: readonly StatusChange[];
}

/** The part of GraphQL's MigrationDecision that a file and a server can both give. */
export interface Plan extends Origin, Omit<MigrationAnswer, 'objective'> {
  readonly kind: 'REBALANCE' | 'EVACUATE';
  readonly objective: 'BLENDED' | 'PER_RESOURCE';
  readonly migrations: readonly Action[];
}

export interface StoredPlan extends Plan {
  readonly id: string;
  readonly clusterId: string;
}

const IMBALANCE = '{ blended cpu memory perResource cpuWeight memoryWeight }';

export const MIGRATIONS_FIELD = `migrations {
  id step workloadId workloadName fromNodeId toNodeId gain memoryMiB diskGiB rationale
  status failure history { status at actor reason }
}`;

export const PLAN_FIELDS = `
  ${ORIGIN_FIELDS} kind outcome summary objective before ${IMBALANCE} after ${IMBALANCE}
  nodes { nodeId cpuBefore cpuAfter memoryBefore memoryAfter }
  ${MIGRATIONS_FIELD}
  stranded { workloadId nodeId code reason }
  rejections { workload code count message exampleIds }
`;

export function hasStatus({ migrations }: Plan, ...statuses: ActionStatus[]): boolean {
  return migrations.some(({ status }) => statuses.includes(status));
}

/** Whether its actions show that someone has executed or cancelled it. */
export function wasActedOn({ migrations }: Plan): boolean {
  return migrations.some(({ status }) => status !== 'PLANNED');
}

export function fallsShort({ outcome }: Plan): boolean {
  return outcome === 'PARTIAL' || outcome === 'NO_FIT';
}

/** An evacuation that leaves workloads behind must not be taken for one that emptied its nodes. */
export function needsAllowPartial(plan: Plan): boolean {
  return plan.kind === 'EVACUATE' && fallsShort(plan) && !wasActedOn(plan);
}

/** An evacuation with no moves still cordons its nodes. */
export function changesAnything({ kind, migrations }: Plan): boolean {
  return kind === 'EVACUATE' || migrations.length > 0;
}
