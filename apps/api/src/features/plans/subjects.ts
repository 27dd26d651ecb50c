import { evacuateInputSchema, stepsOf } from '@berth/engine';
import { parseInput } from '@berth/sdk';
import type { Plan } from '../../store/decision-record.js';
import { subjectsOfStep, type Subjects } from '../../store/repositories/subjects.js';

/** What a search for a node, a pool or a workload finds a plan by. */
export function subjectsOf({ kind: question, answer }: Plan, request: unknown): Subjects {
  const { nodeIds = [] } = question === 'EVACUATE' ? parseInput(evacuateInputSchema, request) : {};
  const blockers = 'blockers' in answer ? answer.blockers : [];
  const steps = stepsOf(answer).map(subjectsOfStep);
  return {
    node: [
      ...(('emptiedIds' in answer && answer.emptiedIds) || nodeIds),
      ...steps.flatMap(({ node = [] }) => node),
      ...blockers.map(({ nodeId }) => nodeId),
    ],
    pool: steps.flatMap(({ pool = [] }) => pool),
    workload: [
      ...steps.flatMap(({ workload = [] }) => workload),
      ...('stranded' in answer ? answer.stranded.map(({ workloadId }) => workloadId) : []),
      ...blockers.map(({ workloadId }) => workloadId),
      ...('unhoused' in answer ? answer.unhoused.map(({ workload }) => workload) : []),
    ],
  };
}
