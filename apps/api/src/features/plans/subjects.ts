import { evacuateInputSchema, stepsOf } from '@berth/engine';
import { parseInput } from '@berth/sdk';
import type { Plan } from '../../store/decision-record.js';
import type { Subjects } from '../../store/repositories/subjects.js';

/** What a search for a node, a pool or a workload finds a plan by. */
export function subjectsOf({ kind: question, answer }: Plan, request: unknown): Subjects {
  const { nodeIds = [] } = question === 'EVACUATE' ? parseInput(evacuateInputSchema, request) : {};
  const subjects = { node: [...nodeIds], pool: [] as string[], workload: [] as string[] };
  for (const { kind, details } of stepsOf(answer)) {
    if (kind === 'MIGRATION') {
      subjects.node.push(details.fromNodeId, details.toNodeId);
      subjects.workload.push(details.workloadId, details.workloadName);
      continue;
    }
    if (details.poolId !== null) subjects.pool.push(details.poolId);
    if (kind === 'NODE_REMOVAL') subjects.node.push(details.nodeId);
    for (const name of kind === 'NODE_ORDER'
      ? details.packing.flat()
      : details.homes.map(({ workloadId }) => workloadId))
      subjects.workload.push(name);
  }
  if ('stranded' in answer)
    for (const { workloadId } of answer.stranded) subjects.workload.push(workloadId);
  if ('unhoused' in answer)
    for (const { workload } of answer.unhoused) subjects.workload.push(workload);
  return subjects;
}
