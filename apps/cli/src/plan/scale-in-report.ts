// A scale-in as text for people.
import { nodeNameIn, workloadNameIn } from '@berth/engine';
import { sortedRows } from '../by-name.js';
import { formatRejections } from '../decide/rejections.js';
import { formatUnchecked } from '../decide/unchecked.js';
import { formatShortTable, nameAndId, oneLine, paragraphs, withoutSubject } from '../output.js';
import { formatMoves } from './migration-report.js';
import type { ScaleInPlan } from './plan.js';

export function formatRemovals({ removals }: Pick<ScaleInPlan, 'removals'>): string {
  const rows = removals.map((removal) => [
    nameAndId(nodeNameIn(removal), removal.nodeId),
    removal.poolId ?? '-',
    withoutSubject(nodeNameIn(removal), removal.rationale),
  ]);
  return formatShortTable(['Remove', 'Pool', 'Why'], rows, 'node');
}

export function formatHomes({ removals }: Pick<ScaleInPlan, 'removals'>): string {
  const rows = removals.flatMap((from) =>
    sortedRows(
      from.homes.map((home) => [workloadNameIn(home), nodeNameIn(from), nodeNameIn(home)]),
    ),
  );
  return formatShortTable(['Workload', 'Now on', 'Has room on'], rows, 'workload');
}

export function formatScaleIn(plan: ScaleInPlan): string {
  return paragraphs(
    oneLine(plan.summary),
    formatRemovals(plan),
    plan.migrations.length > 0 ? formatMoves(plan) : formatHomes(plan),
    formatRejections(plan.rejections, 'Nodes'),
    formatUnchecked(plan.unchecked),
  );
}
