// Each reservation's present state, ended ones included: a projection of the log.
import type { Reservation } from '@berth/engine';
import { validate as isUuid } from 'uuid';
import { asMilliseconds, insertRows, type Sql } from '../postgres/sql.js';

export interface StoredReservation {
  readonly clusterId: string;
  readonly reservation: Reservation;
}

const toDate = (time: number | null) => (time === null ? null : new Date(time));

/** The columns that change in a reservation's life, and its id. */
function stateOf(reservation: Reservation) {
  return {
    id: reservation.id,
    status: reservation.status,
    workload_id: reservation.workloadId,
    expires_at: toDate(reservation.expiresAt),
    running_since: toDate(reservation.runningSince),
    overbooked: reservation.overbooked,
    seen: reservation.seen,
    reason: reservation.reason,
    claimed_by: reservation.claimedBy,
    deadline: toDate(reservation.deadline ?? null),
  };
}

export function insertReservations(
  sql: Sql,
  clusterId: string,
  reservations: readonly Reservation[],
) {
  const rows = reservations.map((reservation) => ({
    cluster_id: clusterId,
    decision_id: reservation.decisionId,
    tenant: reservation.tenant,
    node_id: reservation.nodeId,
    workload: reservation.workload,
    disks: reservation.disks,
    created_at: toDate(reservation.createdAt),
    alteration: reservation.alteration,
    namesake_ids: reservation.namesakeIds,
    ...stateOf(reservation),
  }));
  return insertRows(sql, 'reservations', rows);
}

/** It does not send their workloads again, since thousands of large ones may expire at once. */
export async function updateReservations(sql: Sql, reservations: readonly Reservation[]) {
  if (reservations.length === 0) return;
  const rows = reservations.map(stateOf);
  const changes = Object.keys(rows[0]!)
    .filter((column) => column !== 'id')
    .map((column) => `${column} = given.${column}`);
  await sql(
    `UPDATE reservations r SET ${changes.join(', ')}
     FROM json_populate_recordset(NULL::reservations, $1) given WHERE r.id = given.id AND r.id = ANY($2::uuid[])`,
    [JSON.stringify(rows), rows.map(({ id }) => id)],
  );
}

/** In the order of `ids`, with undefined for an unknown one. */
export async function findReservations(sql: Sql, ids: readonly string[]) {
  const rows = await sql<Reservation & { clusterId: string; optional: Partial<Reservation> }>(
    `SELECT id, cluster_id AS "clusterId", decision_id AS "decisionId", tenant, status,
       node_id AS "nodeId", workload, disks, workload_id AS "workloadId", overbooked, reason, alteration, seen,
       ${asMilliseconds('created_at')} AS "createdAt", ${asMilliseconds('expires_at')} AS "expiresAt",
       ${asMilliseconds('running_since')} AS "runningSince",
       json_strip_nulls(json_build_object(
         'namesakeIds', namesake_ids, 'claimedBy', claimed_by, 'deadline', ${asMilliseconds('deadline')})) AS optional
     FROM reservations WHERE id = ANY($1::uuid[])`,
    [ids.filter((id) => isUuid(id))],
  );
  const byId = new Map(
    rows.map(({ clusterId, optional, ...reservation }): [string, StoredReservation] => [
      reservation.id,
      { clusterId, reservation: { ...reservation, ...optional } },
    ]),
  );
  return ids.map((id) => byId.get(id.toLowerCase()));
}

/** Finds, by cluster, the reservations that these tokens hold, or have confirmed with a workload id that is not yet verified. */
export function unconfirmedBy(sql: Sql, tokenNames: readonly string[]) {
  return sql<{ clusterId: string; ids: string[] }>(
    `SELECT r.cluster_id AS "clusterId", array_agg(r.id::text ORDER BY r.id) AS ids
     FROM reservations r JOIN decisions d ON d.id = r.decision_id
     WHERE r.status IN ('HELD', 'CONFIRMED')
       AND CASE r.status WHEN 'HELD' THEN d.actor ELSE coalesce(r.claimed_by, d.actor) END = ANY($1)
     GROUP BY r.cluster_id`,
    [tokenNames],
  );
}

export async function clustersWithDueReservations(sql: Sql, now: number): Promise<string[]> {
  const rows = await sql<{ cluster_id: string }>(
    `SELECT DISTINCT cluster_id FROM reservations
     WHERE status IN ('HELD', 'CONFIRMED') AND expires_at <= $1`,
    [new Date(now)],
  );
  return rows.map((row) => row.cluster_id);
}
