import { fields, z } from '@berth/sdk';
import { tenantFor, type Principal } from '../../platform/access/principal.js';
import type { Sql } from '../postgres/sql.js';
import {
  pageFields,
  commonFilterFields,
  cutPage,
  decisionIdField,
  firstIds,
  nameField,
  searchOf,
  type Found,
  type Page,
  type Search,
} from './search.js';
import { withNodeId } from './node-filter.js';
import { addTextFilter } from './text-filter.js';

export const decisionFilterSchema = fields.withDefault(
  z.strictObject({
    ...commonFilterFields,
    kind: fields.optional(
      fields.keyword(
        'PLACE',
        'REBALANCE',
        'EVACUATE',
        'MAINTAIN',
        'BALANCE_STORAGE',
        'SCALE_IN',
        'SCALE_OUT',
        'CONSOLIDATE',
      ),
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
    search: fields.optional(fields.identifier.transform((text) => text.trim())),
  }),
  {},
);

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
  if (filter.search !== undefined) addTextFilter(search.where, search.clusters, filter.search);
  return search;
}

export const decisionPageSchema = z.object({ filter: decisionFilterSchema, ...pageFields });

export async function findDecisionPage(
  sql: Sql,
  principal: Principal,
  { filter, first, after }: z.output<typeof decisionPageSchema>,
  direction: 'ASC' | 'DESC',
  readsJson = true,
): Promise<Page> {
  const search = decisionSearch(principal, await withNodeId(sql, principal, filter));
  const found = await sql<Found>(
    `SELECT id, payload_length AS length FROM ${firstIds(search, direction, after, first + 1)} page
     JOIN decisions USING (id) ORDER BY id ${direction}`,
    search.where.values,
  );
  return cutPage(found, first, readsJson);
}

/** Reads decisions from the view that reporting tools use, so that the export agrees with it. */
export async function readAuditRows(sql: Sql, ids: readonly string[]) {
  const rows = await sql<{ created_at: Date }>(
    `SELECT *, cluster_id AS "clusterId", strategy_version AS "strategyVersion",
       parent_id AS "parentId", snapshot_hash AS "snapshotHash"
     FROM audit.decisions WHERE id = ANY($1) ORDER BY id`,
    [ids],
  );
  return rows.map((row) => ({ ...row, createdAt: row.created_at.toISOString() }));
}
