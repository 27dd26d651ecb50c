// Each reservation's present state, ended ones included: a projection of the log.
import type { Reservation } from '@berth/engine';
import { validate as isUuid } from 'uuid';
import { PREPARED, type Sql } from '../database/sql.js';

export interface StoredReservation {
  readonly clusterId: string;
  readonly reservation: Reservation;
}

const toDate = (time: number | null) => (time === null ? null : new Date(time));
const asMilliseconds = (column: string) => `round(extract(epoch FROM ${column}) * 1000)::float8`;

export async function upsertReservations(
  sql: Sql,
  clusterId: string,
  reservations: readonly Reservation[],
) {
  if (reservations.length === 0) return;
  const rows = reservations.map((reservation) => ({
    id: reservation.id,
    cluster_id: clusterId,
    decision_id: reservation.decisionId,
    tenant: reservation.tenant,
    status: reservation.status,
    node_id: reservation.nodeId,
    workload: reservation.workload,
    disks: reservation.disks,
    workload_id: reservation.workloadId,
    created_at: toDate(reservation.createdAt),
    expires_at: toDate(reservation.expiresAt),
    running_since: toDate(reservation.runningSince),
    overbooked: reservation.overbooked,
    alteration: reservation.alteration,
    seen: reservation.seen,
    reason: reservation.reason,
  }));
  await sql(
    `INSERT INTO reservations SELECT * FROM json_populate_recordset(NULL::reservations, $1)
     ON CONFLICT (id) DO UPDATE SET
       status = excluded.status, workload_id = excluded.workload_id, expires_at = excluded.expires_at,
       running_since = excluded.running_since, overbooked = excluded.overbooked, reason = excluded.reason,
       seen = excluded.seen`,
    [JSON.stringify(rows)],
    PREPARED,
  );
}

/** In the order of `ids`, with undefined for an unknown one. */
export async function findReservations(sql: Sql, ids: readonly string[]) {
  const rows = await sql<Reservation & { clusterId: string }>(
    `SELECT id, cluster_id AS "clusterId", decision_id AS "decisionId", tenant, status,
       node_id AS "nodeId", workload, disks, workload_id AS "workloadId", overbooked, reason, alteration, seen,
       ${asMilliseconds('created_at')} AS "createdAt", ${asMilliseconds('expires_at')} AS "expiresAt",
       ${asMilliseconds('running_since')} AS "runningSince"
     FROM reservations WHERE id = ANY($1::uuid[])`,
    [ids.filter((id) => isUuid(id))],
  );
  const byId = new Map(
    rows.map(({ clusterId, ...reservation }): [string, StoredReservation] => [
      reservation.id,
      { clusterId, reservation },
    ]),
  );
  return ids.map((id) => byId.get(id.toLowerCase()));
}

export async function clustersWithDueReservations(sql: Sql, now: number): Promise<string[]> {
  const rows = await sql<{ cluster_id: string }>(
    `SELECT DISTINCT cluster_id FROM reservations
     WHERE status IN ('HELD', 'CONFIRMED') AND expires_at <= $1`,
    [new Date(now)],
  );
  return rows.map((row) => row.cluster_id);
}
