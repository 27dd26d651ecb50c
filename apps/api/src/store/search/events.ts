// Finds log entries, within the clusters that a token may see.
import { fields, z } from '@berth/sdk';
import type { Principal } from '../../platform/access/principal.js';
import { EVENT_TYPES } from '../events.js';
import { SERVICE_LOG, type Entry } from '../log.js';
import type { OtherClusters } from '../other-clusters.js';
import { Conditions } from '../postgres/conditions.js';
import { asMilliseconds, type Sql } from '../postgres/sql.js';
import { ENTRY_COLUMNS } from '../repositories/log-entries.js';
import {
  commonFilterFields,
  cutPage,
  decisionIdField,
  firstIds,
  pageFields,
  searchOf,
  type Found,
  type Page,
} from './search.js';
import { withNodeId } from './node-filter.js';

const familyOf = (type: string) => type.split('.')[0]!;
const FAMILIES = [...new Set(EVENT_TYPES.map(familyOf))];

const typesField = z
  .array(
    z
      .string()
      .refine(
        (type) => [...FAMILIES, ...EVENT_TYPES].includes(type),
        `must be an event's type, or one of ${FAMILIES.join(', ')}`,
      ),
  )
  .max(EVENT_TYPES.length + FAMILIES.length)
  .transform((wanted) =>
    EVENT_TYPES.filter((type) => wanted.includes(type) || wanted.includes(familyOf(type))),
  );

export const eventFilterSchema = fields.withDefault(
  z.strictObject({
    ...commonFilterFields,
    types: fields.optional(typesField),
    decisionId: decisionIdField,
  }),
  {},
);

export const eventPageSchema = z.object({
  filter: eventFilterSchema,
  ...pageFields,
  oldestFirst: fields.withDefault(z.boolean(), false),
});

export async function findEntryPage(
  sql: Sql,
  principal: Principal,
  { filter: given, first, after, oldestFirst }: z.output<typeof eventPageSchema>,
  readsJson = true,
): Promise<Page> {
  const filter = await withNodeId(sql, principal, given);
  const { workload, nodeId, poolId, types } = filter;
  const direction = oldestFirst ? 'ASC' : 'DESC';
  const values = new Conditions();
  // Decisions and the other entries are apart in the index of subjects, and types in theirs. Each part is read in order.
  const parts =
    (workload ?? nodeId ?? poolId) === undefined
      ? (types ?? [undefined]).map((type) => ({ isDecision: false, types: type && [type] }))
      : [true, false].map((isDecision) => ({ isDecision, types }));
  const selects = parts.map((part) => {
    const search = searchOf('log_entries', principal, filter, part.isDecision, values.sibling());
    const { where } = search;
    if (part.types?.length === 1) where.add('t.type = ?', part.types[0]);
    else where.add('t.type = ANY(?)', part.types);
    where.add('t.decision_id = ?', filter.decisionId);
    return firstIds(search, direction, after, first + 1);
  });
  if (selects.length === 0) return cutPage([], first, readsJson);
  // A decision may be megabytes long, and measuring it would unpack it.
  const found = await sql<Found>(
    `SELECT id, coalesce((SELECT payload_length FROM decisions d WHERE d.id = page.id), octet_length(payload::text)) AS length
     FROM (SELECT id FROM (${selects.join(' UNION ALL ')}) parts ORDER BY id ${direction} LIMIT ${values.bind(first + 1)}) page
     JOIN log_entries USING (id) ORDER BY id ${direction}`,
    values.values,
  );
  return cutPage(found, first, readsJson);
}

const IN_ORDER = `FROM unnest($1::uuid[]) WITH ORDINALITY AS page (id, nth) JOIN log_entries e USING (id) ORDER BY nth`;

export function findEntries(sql: Sql, ids: readonly string[]) {
  return sql<Entry & { clusterId: string; otherClusters: OtherClusters | null }>(
    `SELECT ${ENTRY_COLUMNS}, e.cluster_id AS "clusterId",
       (SELECT other_clusters::json FROM decisions d WHERE d.id = e.id) AS "otherClusters" ${IN_ORDER}`,
    [ids],
  );
}

/** Reads all of each entry but its payload. */
export function findEntryHeaders(sql: Sql, ids: readonly string[]) {
  return sql<Omit<Entry, 'payload' | 'at'> & { clusterId: string | null; at: number }>(
    `SELECT e.id, e.sequence::float8, e.type, e.actor, e.hash, e.decision_id AS "decisionId",
       ${asMilliseconds('e.at')} AS at, nullif(e.cluster_id, $2) AS "clusterId" ${IN_ORDER}`,
    [ids, SERVICE_LOG],
  );
}
