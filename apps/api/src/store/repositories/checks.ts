import { isOpen, type Tracked } from '@berth/engine';
import { In } from 'typeorm';
import { Check } from '../entities/check.entity.js';
import type { Session } from '../postgres/session.js';

export function findCheck(sql: Session, clusterId: string): Promise<Check | null> {
  return sql.repository(Check).findOneBy({ clusterId });
}

export async function lastCheckedAt(sql: Session, clusterId: string): Promise<number | undefined> {
  const select = { clusterId: true, checkedAt: true };
  return (
    await sql.repository(Check).findOne({ select, where: { clusterId } })
  )?.checkedAt?.getTime();
}

/** Lists the clusters that have been checked, the longest ago first, and whether each has been read or has logged since. */
export function listChecks(sql: Session) {
  return sql<{ clusterId: string; hasChanged: boolean }>(
    `SELECT k.cluster_id AS "clusterId", coalesce(greatest(c.head_at, c.observed_at) >= k.checked_at, true) AS "hasChanged"
     FROM checks k LEFT JOIN clusters c ON c.id = k.cluster_id ORDER BY k.checked_at NULLS FIRST`,
  );
}

/** Call it in a transaction. Checks of one cluster then take turns, on any replica. */
export async function lockCheck(sql: Session, clusterId: string): Promise<Check> {
  const checks = sql.repository(Check);
  const row = checks.createQueryBuilder().insert().values({ clusterId, findings: [] });
  // An upsert locks the row, whether it was there or not.
  await row.orUpdate(['cluster_id'], ['cluster_id']).updateEntity(false).execute();
  return checks.findOneByOrFail({ clusterId });
}

export async function saveCheck(sql: Session, clusterId: string, changes: Partial<Check>) {
  await sql.repository(Check).update({ clusterId }, changes as object);
}

export async function deleteCheck(sql: Session, clusterId: string): Promise<void> {
  await sql.repository(Check).delete({ clusterId });
}

export async function openFindings(sql: Session, clusterIds: readonly string[]) {
  const select = { clusterId: true, findings: true } as const;
  const checks = await sql
    .repository(Check)
    .find({ select, where: { clusterId: In(clusterIds) }, order: { clusterId: 'ASC' } });
  return checks.flatMap(({ clusterId, findings }) =>
    findings
      .filter(isOpen)
      .map((finding): Tracked & { clusterId: string } => ({ ...finding, clusterId })),
  );
}
