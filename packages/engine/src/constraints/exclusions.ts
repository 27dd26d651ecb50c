import { listed } from '../text/format.js';
import { rule, type Check, type Constraint } from './check.js';

/** What the backend knows of where an existing workload could run. */
export const exclusions: Constraint = ({ state: { index } }, { members, arrival }) => {
  const checks: Check[] = [];
  for (const { id, workload } of members) {
    if (!workload || arrival === 'resize') continue;
    const { excluded, replicaNodeIds } = workload;
    if (excluded?.length) {
      const exclusionOf = (node: number) =>
        excluded.find(({ nodeIds }) => nodeIds.includes(index.nodeId(node)));
      checks.push(rule('CANNOT_RUN', (node) => exclusionOf(node)?.reason.replace(/\.$/, '')));
    }
    if (replicaNodeIds?.length) {
      checks.push({
        code: 'NO_REPLICA',
        passes: (node) => replicaNodeIds.includes(index.nodeId(node)),
        problem: () =>
          `has no replica of ${index.workloadNameOf(id)}, which is replicated to ${listed(replicaNodeIds.map((nodeId) => index.nodeNameOf(nodeId)))}`,
      });
    }
  }
  return checks;
};
