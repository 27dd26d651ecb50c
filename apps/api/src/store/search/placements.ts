import type { Reservation } from '@berth/engine';
import { z } from '@berth/sdk';
import { lowestEntryId } from '../log.js';
import type { Sql } from '../postgres/sql.js';
import type { StoredReservation } from '../repositories/reservations.js';
import { commonFilterFields, nameField } from './search.js';

export const placementFilterSchema = z
  .strictObject({ ...commonFilterFields, strategy: nameField, tenant: nameField })
  .omit({ poolId: true });

/** Backends reuse ids, so only what came after this time is about the reservation's own workload. */
const knownSince = ({ runningSince, createdAt }: Reservation) => runningSince ?? createdAt;

/** By reservation id, when each settled workload left its cluster, if it has. */
export async function findDeletions(
  sql: Sql,
  stored: readonly StoredReservation[],
): Promise<Map<string, Date>> {
  const settled = stored
    .filter(({ reservation }) => reservation.status === 'SETTLED')
    .map(({ clusterId, reservation }) => ({
      id: reservation.id,
      cluster_id: clusterId,
      workload_id: reservation.workloadId,
      since: lowestEntryId(knownSince(reservation) + 1),
    }));
  const rows = await sql<{ id: string; at: Date }>(
    `SELECT r.id, gone.at
     FROM json_to_recordset($1) AS r (id uuid, cluster_id text, workload_id text, since uuid)
     CROSS JOIN LATERAL (
       SELECT e.at FROM subjects s JOIN log_entries e ON e.id = s.entry_id
       WHERE (s.cluster_id, s.type, s.is_decision) = (r.cluster_id, 'workload', false)
         AND s.subject IN (r.workload_id, r.workload_id || ' (former)') AND s.entry_id >= r.since
         AND CASE WHEN e.type = 'workload.forgotten' THEN e.payload ->> 'workloadId' = r.workload_id END
       ORDER BY s.entry_id LIMIT 1) gone`,
    [JSON.stringify(settled)],
  );
  return new Map(rows.map(({ id, at }) => [id, at]));
}
