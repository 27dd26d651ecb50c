// How each kind of plan is asked for, read and spoken of.
import { ORIGIN_FIELDS } from '../decide/origin.js';
import { REJECTIONS } from '../decide/rejections.js';

const PROGRESS = 'id status failure waitingFor history { status at actor reason }';
const IMBALANCE = '{ blended cpu memory perResource cpuWeight memoryWeight }';
const UNCHECKED = 'unchecked { constraint count exampleIds }';

const MIGRATIONS = {
  question: 'migrate',
  policySection: 'rebalance',
  type: 'MigrationDecision',
  fields: `objective before ${IMBALANCE} after ${IMBALANCE}
    nodes { nodeId cpuBefore cpuAfter memoryBefore memoryAfter }
    stranded { workloadId nodeId code reason }`,
  actions: 'migrations',
  plannedFields:
    'step workloadId workloadName fromNodeId toNodeId gain memoryMiB diskGiB rationale',
  progressFields: PROGRESS,
  noun: 'migration',
  untouched: 'Nothing was moved.',
} as const;

export const KINDS = {
  REBALANCE: { ...MIGRATIONS, mutation: 'rebalance', input: 'RebalanceInput' },
  EVACUATE: { ...MIGRATIONS, mutation: 'evacuate', input: 'EvacuateInput' },
  SCALE_IN: {
    question: 'scaleIn',
    policySection: 'scaleIn',
    mutation: 'scaleIn',
    input: 'ScaleInInput',
    type: 'ScaleInDecision',
    fields: `requireFit ${UNCHECKED}`,
    actions: 'removals',
    plannedFields: 'nodeId poolId labels homes { workloadId nodeId } rationale',
    progressFields: `${PROGRESS} stage followingUp followUp`,
    noun: 'removal',
    untouched: 'No node was touched.',
  },
  SCALE_OUT: {
    question: 'scaleOut',
    policySection: 'scaleOut',
    mutation: 'scaleOut',
    input: 'ScaleOutInput',
    type: 'ScaleOutDecision',
    fields: `flavors { poolId flavorId zone code reason }
      setAside { workload nodeId orderId } unhoused { workload code reason } ${UNCHECKED}`,
    actions: 'orders',
    plannedFields: 'poolId flavorId zone count packing rationale',
    progressFields: `${PROGRESS} nodeIds leftover followingUp followUp fallbackId`,
    noun: 'order',
    untouched: 'Nothing was ordered.',
  },
} as const;

export type Kind = (typeof KINDS)[keyof typeof KINDS];

export function wholePlan({ type, fields, actions, plannedFields, progressFields }: Kind): string {
  return `... on ${type} {
    ${ORIGIN_FIELDS} kind outcome summary ${fields}
    ${actions} { ${plannedFields} ${progressFields} }
    ${REJECTIONS}
  }`;
}

/** For a decision whose kind is not known yet. A placement gives an empty object. */
export const ANY_PLAN = [KINDS.REBALANCE, KINDS.SCALE_IN, KINDS.SCALE_OUT]
  .map(wholePlan)
  .join('\n');
