// What the filters on decisions and on events have in common, and the first of the two.
import { fields, z } from '@berth/sdk';
import { tenantFor, type Principal } from '../access/principal.js';
import { Conditions } from '../database/conditions.js';
import type { Sql } from '../database/sql.js';
import { lowestEntryId } from '../store/log.js';

const MAX_PAGE = 1000;
/** A page of very large entries ends early, and the next one goes on from there. */
const MAX_PAGE_LENGTH = 16 * 1024 * 1024;

export const nameField = fields.optional(fields.identifier);
export const decisionIdField = fields.optional(z.uuid("must be a decision's id"));
const time = fields.optional(z.date().transform((date) => lowestEntryId(date.getTime())));

export const commonFilterFields = {
  clusterId: nameField,
  actor: nameField,
  nodeId: nameField,
  workload: nameField,
  poolId: nameField,
  from: time,
  to: time,
};

export const pageFields = {
  first: fields.withDefault(z.int().min(0).max(MAX_PAGE), 50),
  after: fields.optional(z.uuid("must be an earlier page's endCursor")),
};

export const decisionFilterSchema = fields.withDefault(
  z.strictObject({
    ...commonFilterFields,
    kind: fields.optional(
      fields.keyword('PLACE', 'REBALANCE', 'EVACUATE', 'SCALE_IN', 'SCALE_OUT'),
    ),
    outcome: fields.optional(
      fields.keyword(
        'DECIDED',
        'PARTIAL',
        'NOTHING_TO_DO',
        'NO_FIT',
        'COOLING_DOWN',
        'STRATEGY_FAILED',
      ),
    ),
    strategy: nameField,
    tenant: nameField,
    parentId: decisionIdField,
  }),
  {},
);

type CommonFilter = z.output<z.ZodObject<typeof commonFilterFields>>;

/** A search of a table `t`, within one cluster `c` at a time. */
export interface Search {
  /** A FROM item that gives each `c`. */
  readonly clusters: string;
  readonly from: string;
  /** The columns of the index that is walked. */
  readonly clusterId: string;
  readonly id: string;
  readonly where: Conditions;
}

/** Those that the token may see, or the one of them that is asked for. */
export function clustersOf(
  principal: Principal,
  clusterId: string | undefined,
  statement: Conditions,
): string {
  const where = statement
    .sibling()
    .add('id = ANY(?)', principal.clusterIds)
    .add('id = ?', clusterId);
  return `(SELECT id FROM clusters WHERE ${String(where)}) c`;
}

/** With a subject, the search walks that subject's index. */
export function searchOf(
  table: string,
  principal: Principal,
  filter: CommonFilter,
  isDecision: boolean,
  where = new Conditions(),
): Search {
  const subjects = Object.entries({
    workload: filter.workload,
    node: filter.nodeId,
    pool: filter.poolId,
  }).filter(([, name]) => name !== undefined);
  const [clusterId, id] =
    subjects.length > 0 ? ['s0.cluster_id', 's0.entry_id'] : ['t.cluster_id', 't.id'];
  const joins = subjects.map(
    ([type, name], at) =>
      `JOIN subjects s${at} ON (s${at}.type, s${at}.subject, s${at}.is_decision, s${at}.entry_id) = ('${type}', ${where.bind(name)}, ${isDecision}, t.id)`,
  );
  where.add('t.actor = ?', filter.actor).add(`${id} >= ?`, filter.from).add(`${id} < ?`, filter.to);
  const clusters = clustersOf(principal, filter.clusterId, where);
  return { clusters, from: [`${table} t`, ...joins].join(' '), clusterId, id, where };
}

/**
 * A query for the first ids beyond a cursor. It merges a page from each cluster, so it costs the
 * same however long the history is, and whatever other clusters hold.
 */
export function firstIds(
  { clusters, from, clusterId, id, where }: Search,
  direction: 'ASC' | 'DESC',
  after: string | undefined,
  count: number,
): string {
  where.add(`${id} ${direction === 'ASC' ? '>' : '<'} ?`, after);
  const limit = where.bind(count);
  // With a plain `=`, Postgres may walk the primary key instead, through every other cluster's rows.
  return `(SELECT found.id FROM ${clusters} CROSS JOIN LATERAL (
      SELECT ${id} AS id FROM ${from} WHERE ${clusterId} = ANY(ARRAY[c.id]) AND ${String(where)}
      ORDER BY ${clusterId} ${direction}, ${id} ${direction} LIMIT ${limit}) found
    ORDER BY found.id ${direction} LIMIT ${limit})`;
}

export function decisionSearch(
  principal: Principal,
  filter: z.output<typeof decisionFilterSchema>,
): Search {
  const search = searchOf('decisions', principal, filter, true);
  search.where
    .add('t.kind = ?', filter.kind)
    .add('t.outcome = ?', filter.outcome)
    .add('t.strategy = ?', filter.strategy)
    .add('t.tenant = ?', tenantFor(principal, filter.tenant, 'filter.tenant'))
    .add('t.parent_id = ?', filter.parentId);
  return search;
}

export async function findDecisionPage(
  sql: Sql,
  search: Search,
  direction: 'ASC' | 'DESC',
  { first, after }: { first: number; after?: string },
) {
  const found = await sql<{ id: string; length: number }>(
    `SELECT id, payload_length AS length FROM ${firstIds(search, direction, after, first + 1)} page
     JOIN decisions USING (id) ORDER BY id ${direction}`,
    search.where.values,
  );
  return cutPage(found, first);
}

/** `found` has up to one more than `first`. */
export function cutPage(found: readonly { id: string; length: number }[], first: number) {
  const ids: string[] = [];
  let room = MAX_PAGE_LENGTH;
  for (const { id, length } of found.slice(0, first)) {
    if (room <= 0) break;
    ids.push(id);
    room -= length;
  }
  return { ids, pageInfo: { hasNextPage: found.length > ids.length, endCursor: ids.at(-1) } };
}
