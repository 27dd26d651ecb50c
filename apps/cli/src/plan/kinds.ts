// How each kind of plan is asked for, read and spoken of.
import { ORIGIN_FIELDS } from '../decide/origin.js';
import { REJECTIONS } from '../decide/rejections.js';
import type { Plan } from './plan.js';

const PROGRESS = 'id after status failure waitingFor history { status at actor reason }';
const IMBALANCE = '{ blended cpu memory perResource cpuWeight memoryWeight }';
const LOAD = '{ nodeId nodeName resource load }';
const EXPECTED = 'expectedMoves expectedMemoryGiB expectedDiskGiB';
const STRANDED = 'stranded { workloadId workloadName nodeId nodeName code reason }';
const UNCHECKED = 'unchecked { constraint count exampleIds exampleNames }';

/** By a decision's list of actions: the fields that are fixed when it is made, and those that change. */
export const ACTION_FIELDS = {
  migrations: {
    planned:
      'step workloadId workloadName fromNodeId fromNodeName toNodeId toNodeName gain memoryMiB diskGiB storageMap { fromStorageId toStorageId } rationale',
    progress: PROGRESS,
  },
  diskMoves: {
    planned:
      'workloadId workloadName nodeId nodeName diskId sizeGiB fromStorageId toStorageId rationale',
    progress: PROGRESS,
  },
  removals: {
    planned:
      'nodeId nodeName poolId labels homes { workloadId workloadName nodeId nodeName } rationale',
    progress: `${PROGRESS} stage followingUp followUp`,
  },
  services: {
    planned: `nodeId nodeName labels ${EXPECTED} rationale`,
    progress: `${PROGRESS} stage staying { workloadId workloadName shutDown } claimedBy planIds followingUp followUp`,
  },
  levelling: { planned: `${EXPECTED} rationale`, progress: `${PROGRESS} planIds` },
  orders: {
    planned: 'poolId flavorId zone count cost packing rationale',
    progress: `${PROGRESS} nodeIds nodeNames leftover followingUp followUp fallbackId`,
  },
};

const MIGRATIONS = {
  type: 'MigrationDecision',
  fields: `objective objectiveValue { name before after } before ${IMBALANCE} after ${IMBALANCE}
    peak { before ${LOAD} after ${LOAD} lowerBound }
    nodes { nodeId nodeName cpuBefore cpuAfter memoryBefore memoryAfter }
    ${STRANDED}`,
  lists: ['migrations'],
  noun: 'migration',
  untouched: 'Nothing was moved.',
} as const;

export const KINDS = {
  REBALANCE: { ...MIGRATIONS, mutation: 'rebalance', input: 'RebalanceInput' },
  EVACUATE: { ...MIGRATIONS, mutation: 'evacuate', input: 'EvacuateInput' },
  MAINTAIN: {
    mutation: 'maintain',
    input: 'MaintainInput',
    type: 'MaintenanceDecision',
    fields: `${EXPECTED} before ${IMBALANCE} after ${IMBALANCE}
      blockers { nodeId nodeName workloadId workloadName code reason }`,
    lists: ['services', 'levelling', 'migrations'],
    noun: 'step',
    untouched: 'No node was touched.',
  },
  BALANCE_STORAGE: {
    mutation: 'balanceStorage',
    input: 'BalanceStorageInput',
    type: 'StorageDecision',
    fields: `copiedGiB optimal storages { storageId nodeId nodeName totalGiB before after limit } ${STRANDED}`,
    lists: ['diskMoves'],
    noun: 'disk move',
    untouched: 'No disk was moved.',
  },
  SCALE_IN: {
    mutation: 'scaleIn',
    input: 'ScaleInInput',
    type: 'ScaleInDecision',
    fields: `requireFit ${UNCHECKED}`,
    lists: ['migrations', 'removals'],
    noun: 'removal',
    untouched: 'No node was touched.',
  },
  SCALE_OUT: {
    mutation: 'scaleOut',
    input: 'ScaleOutInput',
    type: 'ScaleOutDecision',
    fields: `cost flavors { poolId flavorId zone code reason }
      setAside { workload nodeId nodeName orderId } unhoused { workload code reason } ${UNCHECKED}`,
    lists: ['orders'],
    noun: 'order',
    untouched: 'Nothing was ordered.',
  },
  CONSOLIDATE: {
    mutation: 'consolidate',
    input: 'ConsolidateInput',
    type: 'ConsolidationDecision',
    fields: `unit saving costBefore costAfter disturbed unpriced { nodeId nodeName poolId flavorId } ${UNCHECKED}`,
    lists: ['orders', 'migrations', 'removals'],
    noun: 'step',
    untouched: 'No node was touched.',
  },
} as const;

export type Kind = (typeof KINDS)[keyof typeof KINDS];

/** What a plan's actions are called. */
export function nounOf(plan: Plan): string {
  return plan.kind === 'SCALE_IN' && plan.migrations.length > 0 ? 'step' : KINDS[plan.kind].noun;
}

export function wholePlan({ type, fields, lists }: Kind): string {
  return `... on ${type} {
    ${ORIGIN_FIELDS} kind outcome summary ${fields}
    ${lists.map((list) => `${list} { ${ACTION_FIELDS[list].planned} ${ACTION_FIELDS[list].progress} }`).join(' ')}
    ${REJECTIONS}
  }`;
}

/** For a decision whose kind is not known yet. A placement gives an empty object. */
export const ANY_PLAN = [
  KINDS.REBALANCE,
  KINDS.MAINTAIN,
  KINDS.BALANCE_STORAGE,
  KINDS.SCALE_IN,
  KINDS.SCALE_OUT,
  KINDS.CONSOLIDATE,
]
  .map(wholePlan)
  .join('\n');
