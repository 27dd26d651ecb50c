// What each tenant has in each cluster, for those who do not hold that cluster's lock.
import type { Amounts } from '@berth/sdk';
import { SERVICE_LOG } from '../log.js';
import { PREPARED, type Sql } from '../postgres/sql.js';
import { together } from '../postgres/together.js';

export interface UseRow {
  readonly tenant: string;
  readonly clusterId: string;
  readonly used: Amounts;
}

export interface StoredUse {
  /** By cluster id. */
  readonly rows: readonly UseRow[];
  /** The clusters that do not store their use yet. Until there are none, the rows are not all. */
  readonly missingIds: readonly string[];
}

/**
 * Reads the use in the clusters that are in service. A polled cluster is while this replica has it
 * among its `configuredIds`, or another replica polls it.
 */
export async function readUse(
  sql: Sql,
  tenants: readonly string[],
  configuredIds: readonly string[],
): Promise<StoredUse> {
  const found = await sql<UseRow & { isStored: boolean }>(
    `SELECT c.id AS "clusterId", c.stores_use AS "isStored", u.tenant, u.used
     FROM clusters c LEFT JOIN tenant_use u ON u.cluster_id = c.id AND u.tenant = ANY($1)
     WHERE c.id <> $3 AND (u.tenant IS NOT NULL OR NOT c.stores_use)
       AND (c.pushed OR c.id = ANY($2)
         OR EXISTS (SELECT FROM leases l WHERE l.kind = 'poll' AND l.id = c.id AND l.expires_at > now()))
     ORDER BY c.id`,
    [tenants, configuredIds, SERVICE_LOG],
  );
  return {
    rows: found.filter(({ isStored }) => isStored),
    missingIds: [...new Set(found.flatMap((row) => (row.isStored ? [] : [row.clusterId])))],
  };
}

/** The tenants that have anything in these clusters. */
export async function tenantsIn(sql: Sql, clusterIds: readonly string[]): Promise<string[]> {
  const rows = await sql<{ tenant: string }>(
    'SELECT DISTINCT tenant FROM tenant_use WHERE cluster_id = ANY($1)',
    [clusterIds],
  );
  return rows.map(({ tenant }) => tenant);
}

/**
 * Whether this transaction now has the sole right to add to the tenant's use, in any cluster. It never
 * waits, so that writers cannot deadlock and no other tenant's request is held up.
 */
export async function tryLockTenant(sql: Sql, tenant: string): Promise<boolean> {
  const [row] = await sql<{ isLocked: boolean }>(
    'SELECT pg_try_advisory_xact_lock(hashtextextended($1, 2)) AS "isLocked"',
    [tenant],
    PREPARED,
  );
  return row!.isLocked;
}

/** Call it under the cluster's lock. A tenant that has nothing loses its row. With `isAll`, so do those not given. */
export async function saveUse(
  sql: Sql,
  clusterId: string,
  uses: readonly Omit<UseRow, 'clusterId'>[],
  isAll: boolean,
): Promise<void> {
  const kept = uses.filter(({ used }) => 'workloads' in used);
  const emptied = uses.flatMap(({ tenant, used }) => ('workloads' in used ? [] : [tenant]));
  await together(
    isAll && sql('DELETE FROM tenant_use WHERE cluster_id = $1', [clusterId]),
    emptied.length > 0 &&
      sql('DELETE FROM tenant_use WHERE cluster_id = $1 AND tenant = ANY($2)', [
        clusterId,
        emptied,
      ]),
    kept.length > 0 &&
      sql(
        `INSERT INTO tenant_use SELECT tenant, $1, used FROM json_to_recordset($2) AS given (tenant text, used json)
         ON CONFLICT (tenant, cluster_id) DO UPDATE SET used = excluded.used`,
        [clusterId, JSON.stringify(kept)],
        PREPARED,
      ),
  );
}
