// A scale-in as text for people.
import { sortedRows } from '../by-name.js';
import { formatRejections } from '../decide/rejections.js';
import { formatUnchecked } from '../decide/unchecked.js';
import { formatShortTable, oneLine, paragraphs, withoutSubject } from '../output.js';
import { formatMoves } from './migration-report.js';
import type { Removal, ScaleInPlan } from './plan.js';

/** Where ids are UUIDs, as in Nomad, the label `node_name` is what people know a node by. */
export function describeNode({ nodeId, labels }: Removal): string {
  const name = labels['node_name'];
  return name && name !== nodeId ? `${nodeId} (${name})` : nodeId;
}

function removalsOf({ removals }: ScaleInPlan): string {
  const rows = removals.map((removal) => [
    describeNode(removal),
    removal.poolId ?? '-',
    withoutSubject(removal.nodeId, removal.rationale),
  ]);
  return formatShortTable(['Remove', 'Pool', 'Why'], rows, 'node');
}

function homesOf({ removals }: ScaleInPlan): string {
  const rows = removals.flatMap(({ nodeId: from, homes }) =>
    sortedRows(homes.map(({ workloadId, nodeId }) => [workloadId, from, nodeId])),
  );
  return formatShortTable(['Workload', 'Now on', 'Has room on'], rows, 'workload');
}

export function formatScaleIn(plan: ScaleInPlan): string {
  return paragraphs(
    oneLine(plan.summary),
    removalsOf(plan),
    plan.migrations.length > 0 ? formatMoves(plan) : homesOf(plan),
    formatRejections(plan.rejections, 'Nodes'),
    formatUnchecked(plan.unchecked),
  );
}
