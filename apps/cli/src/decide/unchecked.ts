import type { Unchecked } from '@berth/engine';
import { byName } from '../by-name.js';
import { formatShortTable } from '../output.js';

export function formatUnchecked(unchecked: readonly Unchecked[]): string {
  const rows = unchecked.map(({ constraint, count, exampleIds, exampleNames = exampleIds }) => [
    constraint,
    String(count),
    byName(exampleNames).join(', '),
  ]);
  return formatShortTable(['Not checked', 'Workloads', 'Such as'], rows, 'constraint');
}
