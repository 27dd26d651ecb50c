import { timeZoneSchema } from '@berth/engine';
import { badInput, fields, parseInput, z } from '@berth/sdk';
import type { DecisionCount } from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import type { Sql } from '../postgres/sql.js';
import { decisionFilterSchema, decisionSearch } from './decisions.js';
import { withNodeId } from './node-filter.js';

const MAX_ROWS = 10_000;
const INVALID_PARAMETER_VALUE = '22023';

/** Postgres reads `IST`, `CET` and `+05:30` differently from other software, so they are refused. */
const zoneSchema = timeZoneSchema.regex(
  /^UTC$|\//i,
  'must be UTC, or a region and a city such as Europe/Berlin',
);

const DIMENSIONS = {
  CLUSTER: 't.cluster_id AS "clusterId"',
  KIND: 't.kind',
  STRATEGY: 't.strategy',
  OUTCOME: 't.outcome',
  ACTOR: 't.actor',
  TENANT: 't.tenant',
  NODE: 'node.subject AS "nodeId"',
};

const countsSchema = z.object({
  filter: decisionFilterSchema,
  by: fields.list(z.enum(Object.keys(DIMENSIONS) as (keyof typeof DIMENSIONS)[]), 20),
  per: fields.optional(z.enum(['MINUTE', 'HOUR', 'DAY', 'WEEK', 'MONTH'])),
  timeZone: fields.withDefault(zoneSchema, 'UTC'),
});

/** Groups with no decision have no row. */
export async function countDecisions(
  sql: Sql,
  principal: Principal,
  args: unknown,
): Promise<DecisionCount[]> {
  const { filter, by, per, timeZone } = parseInput(countsSchema, args);
  const { clusters, from, clusterId, where } = decisionSearch(
    principal,
    await withNodeId(sql, principal, filter),
  );
  const keys = [
    ...(per
      ? [`date_trunc(${where.bind(per)}, t.created_at, ${where.bind(timeZone)}) AS "from"`]
      : []),
    ...[...new Set(by)].map((dimension) => DIMENSIONS[dimension]),
  ];
  const positions = keys.map((_, at) => at + 1).join(', ');
  const nodes = by.includes('NODE')
    ? `LEFT JOIN subjects node ON node.entry_id = t.id AND node.type = 'node'
       LEFT JOIN node_names named ON (named.cluster_id, named.node_id) = (node.cluster_id, node.subject)`
    : '';
  const names = nodes ? ['coalesce(min(named.name), node.subject) AS "nodeName"'] : [];
  const rows = await sql<DecisionCount>(
    `SELECT ${[...keys, ...names, 'count(*)::int AS count'].join(', ')} FROM ${from} ${nodes} 
     WHERE ${clusterId} = ANY(ARRAY(SELECT id FROM ${clusters})) AND ${String(where)}
     ${positions && `GROUP BY ${positions} ORDER BY ${positions}`} LIMIT ${MAX_ROWS + 1}`,
    where.values,
  ).catch((error: unknown) => {
    if ((error as { code?: string }).code !== INVALID_PARAMETER_VALUE) throw error;
    throw badInput(
      'timeZone',
      `Postgres does not know "${timeZone}"; use a name from its pg_timezone_names`,
    );
  });
  if (rows.length > MAX_ROWS)
    throw badInput('by', `gives more than ${MAX_ROWS} rows; narrow the filter, or count by less`);
  return rows;
}
