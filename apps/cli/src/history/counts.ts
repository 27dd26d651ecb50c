import { sortedRows } from '../by-name.js';
import type { Client } from '../client/client.js';
import { formatTable } from '../output.js';
import { FIELDS } from './filter.js';

export const DIMENSIONS = ['cluster', 'kind', 'strategy', 'outcome', 'actor', 'tenant', 'node'];

export interface CountFlags {
  readonly countBy?: readonly string[];
  readonly per?: string;
  readonly timeZone?: string;
}

type Count = Readonly<Record<string, string | number | null>>;

function columnsOf({ countBy = [], per }: CountFlags): Record<string, string> {
  const dimensions = countBy
    .map((keyword) => keyword.toLowerCase())
    .map((name) => [name[0]!.toUpperCase() + name.slice(1), FIELDS[name] ?? name] as const);
  return { ...(per && { From: 'from' }), ...Object.fromEntries(dimensions), Count: 'count' };
}

export function readCounts(client: Client, filter: object, flags: CountFlags): Promise<Count[]> {
  const fields = Object.values(columnsOf(flags));
  if (fields.includes('nodeId')) fields.push('nodeName');
  const query = `query ($filter: DecisionFilter, $by: [Dimension!], $per: Period, $timeZone: String) {
    decisionCounts(filter: $filter, by: $by, per: $per, timeZone: $timeZone) { ${fields.join(' ')} } }`;
  const { countBy: by, per, timeZone } = flags;
  return client.request(query, { filter, by, per, timeZone });
}

export function formatCounts(counts: readonly Count[], flags: CountFlags): string {
  if (counts.length === 0) return 'No decisions match.';
  const columns = columnsOf(flags);
  if ('Node' in columns) columns['Node'] = 'nodeName';
  return formatTable([
    Object.keys(columns),
    ...sortedRows(
      counts.map((count) => Object.values(columns).map((field) => String(count[field] ?? '-'))),
    ),
  ]);
}
