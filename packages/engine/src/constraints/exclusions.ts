import { matchesAffinity } from '@berth/sdk';
import { listed } from '../text/format.js';
import { rule, type Check, type Constraint } from './check.js';

/** What the backend knows of where a workload could run. */
export const exclusions: Constraint = ({ state: { index } }, { members, arrival }) => {
  const checks: Check[] = [];
  for (const { id, workload, spec } of members) {
    if (arrival === 'resize') continue;
    const { excluded } = workload ?? spec;
    const replicaNodeIds = workload?.replicaNodeIds;
    if (excluded?.length) {
      const exclusionOf = (node: number) =>
        excluded.find(
          ({ nodeIds, outside }) =>
            nodeIds.includes(index.nodeId(node)) ||
            (outside && !matchesAffinity(outside, index.snapshot.nodes[node]!.labels)),
        );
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
