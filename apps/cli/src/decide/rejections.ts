import type { Rejection } from '@berth/engine';
import { formatTable } from '../output.js';

export const REJECTIONS = 'rejections { workload code count message exampleIds exampleNames }';

/** A batch's workloads mostly meet the same refusals, so each is told once. */
export function formatRejections(
  rejections: readonly Rejection[],
  counted: 'Nodes' | 'Workloads' | 'Count',
): string {
  if (rejections.length === 0) return '';
  const rows = rejections.map(({ code, count, message }) => [code, String(count), message]);
  const distinct = new Map(rows.map((row) => [row.join('\n'), row]));
  return formatTable([['Passed over', counted, 'Why'], ...distinct.values()]);
}
