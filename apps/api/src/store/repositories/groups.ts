// A cluster's lock cannot keep two requests from starting the same TOGETHER group in two clusters.
import type { WorkloadSpec } from '@berth/sdk';
import type { Sql } from '../postgres/sql.js';

/** The groups that the workloads must stay with, other than those that have members already. */
export function groupsToStart(
  workloads: readonly WorkloadSpec[],
  present: readonly string[],
): string[] {
  const binding = workloads
    .flatMap(({ affinity }) => affinity)
    .filter(({ mode, strict, group }) => mode === 'together' && strict && !present.includes(group));
  return [...new Set(binding.map(({ group }) => group))];
}

/**
 * Whether this transaction may start the groups: no other cluster has, and none can until it ends.
 * It never waits, so that two writers cannot deadlock.
 */
export async function claimGroups(
  sql: Sql,
  tenant: string | undefined,
  groups: readonly string[],
  otherIds: readonly string[],
): Promise<boolean> {
  if (groups.length === 0 || otherIds.length === 0) return true;
  const taken = await sql(
    'SELECT FROM unnest($1::text[]) key WHERE NOT pg_try_advisory_xact_lock(hashtextextended(key, 1))',
    [groups.map((group) => `${tenant ?? ''}\n${group}`)],
  );
  if (taken.length > 0) return false;
  const members = await sql(
    `SELECT FROM reservations, json_array_elements(workload -> 'affinity') AS rules (rule)
     WHERE status IN ('HELD', 'CONFIRMED') AND cluster_id = ANY($1)
       AND tenant IS NOT DISTINCT FROM $2 AND rule ->> 'group' = ANY($3) LIMIT 1`,
    [otherIds, tenant ?? null, groups],
  );
  return members.length === 0;
}
