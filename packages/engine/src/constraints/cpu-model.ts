import { labelOf } from '@berth/sdk';
import { NO_CHECKS, type Check, type Constraint } from './check.js';

/** A VM that moves live carries its host's CPU features along, unless its virtual CPU is portable. */
export const cpuModel: Constraint = ({ state: { index }, policy }, { members, arrival }) => {
  if (arrival !== 'migration') return NO_CHECKS;
  const bound = members.find(
    ({ workload }) =>
      workload!.kind === 'vm' && workload!.state === 'running' && !workload!.portableCpu,
  );
  const modelOf = (node: number) =>
    labelOf(index.snapshot.nodes[node]!.labels, policy.migration.cpuModelLabel);
  const model = bound && modelOf(index.nodePosition(bound.workload!.nodeId)!);
  if (model === undefined) return NO_CHECKS;
  const check: Check = {
    code: 'CPU_MODEL',
    passes: (node) => modelOf(node) === model,
    problem: (node) =>
      `has the CPU model ${modelOf(node) ?? 'unknown'}, and the workload runs on ${model}`,
  };
  return [check];
};
