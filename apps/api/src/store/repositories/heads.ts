// Compares the logs with the heads that a replica has seen of them.
import { Installation } from '../entities/installation.entity.js';
import type { HistoryLost } from '../events.js';
import { lowestEntryId } from '../log.js';
import type { Session } from '../postgres/session.js';
import { asMilliseconds, type Sql } from '../postgres/sql.js';
import type { ClusterIdentity } from './clusters.js';

export type SeenHead = HistoryLost['seen'];

export interface ClusterHead extends ClusterIdentity, SeenHead {
  readonly isDeleted: boolean;
}

export async function readInstallationId(sql: Session): Promise<string> {
  return (await sql.repository(Installation).findOneByOrFail({})).id;
}

export function readHeads(sql: Sql): Promise<ClusterHead[]> {
  return sql(
    `SELECT id, connector, pushed, head_sequence::float8 AS sequence, head_hash AS hash,
       coalesce(${asMilliseconds('head_at')}, 0) AS at, deleted_at IS NOT NULL AS "isDeleted" FROM clusters`,
  );
}

/** The ids of the logs that lack their head. One that retention has cut is not missed. */
export async function logsWithout(sql: Sql, heads: readonly (SeenHead & { id: string })[]) {
  if (heads.length === 0) return [];
  const rows = await sql<{ id: string }>(
    `SELECT id FROM json_to_recordset($1) AS seen (id text, sequence bigint, hash text)
     WHERE hash IS DISTINCT FROM (SELECT hash FROM log_entries WHERE cluster_id = seen.id AND sequence = seen.sequence)
       AND sequence >= coalesce((SELECT min(sequence) FROM log_entries WHERE cluster_id = seen.id), 0)`,
    [JSON.stringify(heads)],
  );
  return rows.map(({ id }) => id);
}

/** Whether a replica that had seen as much has recorded the loss. The time tells it from an earlier loss. */
export async function isLossRecorded(sql: Sql, clusterId: string, seen: SeenHead) {
  const rows = await sql(
    `SELECT FROM log_entries WHERE cluster_id = $1 AND type = 'history.lost'
       AND (payload -> 'seen' ->> 'sequence')::bigint >= $2 AND (payload -> 'seen' ->> 'at')::float8 >= $3`,
    [clusterId, seen.sequence, seen.at],
  );
  return rows.length > 0;
}

/** Finds where the log left the lost branch. All that was written after that is younger than the lost head. */
export async function lastKeptEntry(sql: Sql, clusterId: string, seen: SeenHead) {
  const [kept] = await sql<{ sequence: number; at: number }>(
    `SELECT sequence::float8, ${asMilliseconds('at')} AS at FROM log_entries
     WHERE cluster_id = $1 AND id < $2 AND sequence < $3 ORDER BY id DESC LIMIT 1`,
    [clusterId, lowestEntryId(seen.at + 1), seen.sequence],
  );
  return kept;
}
