import type { Workload } from '@berth/sdk';
import { listed } from '../format.js';
import { isReplicated } from '../state/disks.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import type { Check } from './check.js';

/** What the backend knows of where an existing workload could run. */
export function exclusionChecks(index: SnapshotIndex, workload: Workload): Check[] {
  const { id, excluded = [], replicaNodeIds = [] } = workload;
  const exclusionOf = (node: number) =>
    excluded.find(({ nodeIds }) => nodeIds.includes(index.nodeId(node)));
  const checks: Check[] = [];
  if (excluded.length > 0) {
    checks.push({
      code: 'CANNOT_RUN',
      passes: (node) => exclusionOf(node) === undefined,
      problem: (node) => exclusionOf(node)!.reason.replace(/\.$/, ''),
    });
  }
  if (isReplicated(workload)) {
    checks.push({
      code: 'NO_REPLICA',
      passes: (node) => replicaNodeIds.includes(index.nodeId(node)),
      problem: () => `has no replica of ${id}, which is replicated to ${listed(replicaNodeIds)}`,
    });
  }
  return checks;
}
