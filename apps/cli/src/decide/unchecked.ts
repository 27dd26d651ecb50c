import type { Unchecked } from '@berth/engine';
import { formatShortTable } from '../output.js';

export function formatUnchecked(unchecked: readonly Unchecked[]): string {
  const rows = unchecked.map(({ constraint, count, exampleIds }) => [
    constraint,
    String(count),
    exampleIds.join(', '),
  ]);
  return formatShortTable(['Not checked', 'Workloads', 'Such as'], rows, 'constraint');
}
