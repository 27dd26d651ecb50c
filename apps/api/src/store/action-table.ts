// Each action's present state and its history: a projection of the log, beside the action's lease.
import type { ActionStatus, Migration } from '@berth/engine';
import { validate as isUuid } from 'uuid';
import type { Sql } from '../database/sql.js';
import type { MigrationDecision } from './decision-record.js';

export interface StatusChange {
  readonly status: ActionStatus;
  readonly at: number;
  readonly actor: string;
  readonly reason: string | null;
}

export interface StoredAction {
  readonly id: string;
  readonly clusterId: string;
  readonly decisionId: string;
  readonly status: ActionStatus;
  readonly details: Migration;
  readonly history: readonly StatusChange[];
}

export interface ActionChange extends StatusChange {
  readonly actionId: string;
  /** A schedule queued it, so it counts against the schedule's budget. */
  readonly automatic: boolean;
  readonly reportBy: number | undefined;
}

export async function insertActions(sql: Sql, decisions: readonly MigrationDecision[]) {
  const rows = decisions.flatMap(({ id, clusterId, actionIds, answer, createdAt, actor }) =>
    answer.migrations.map((details, position) => ({
      id: actionIds[position],
      cluster_id: clusterId,
      decision_id: id,
      position,
      kind: 'MIGRATION',
      status: 'PLANNED',
      details,
      history: [{ status: 'PLANNED', at: createdAt, actor, reason: null }],
    })),
  );
  if (rows.length === 0) return;
  await sql('INSERT INTO actions SELECT * FROM json_populate_recordset(NULL::actions, $1)', [
    JSON.stringify(rows),
  ]);
}

export async function updateActions(sql: Sql, changes: readonly ActionChange[]): Promise<void> {
  const rows = new Map<
    string,
    { id: string; status: string; history: StatusChange[]; scheduled_at?: Date; report_by?: Date }
  >();
  for (const { actionId: id, automatic, reportBy, ...change } of changes) {
    const row = rows.get(id);
    rows.set(id, {
      id,
      status: change.status,
      history: [...(row?.history ?? []), change],
      scheduled_at: automatic ? new Date(change.at) : row?.scheduled_at,
      report_by: reportBy === undefined ? undefined : new Date(reportBy),
    });
  }
  if (rows.size === 0) return;
  // Whatever its new status, no request of its old one is outstanding.
  await sql(
    `UPDATE actions a SET status = c.status, history = a.history || c.history,
       scheduled_at = coalesce(a.scheduled_at, c.scheduled_at), report_by = c.report_by,
       requested_at = NULL, handle = NULL
     FROM json_populate_recordset(NULL::actions, $1) c WHERE a.id = c.id`,
    [JSON.stringify([...rows.values()])],
  );
}

const SELECT_ACTIONS = `SELECT id, cluster_id AS "clusterId", decision_id AS "decisionId", status, details, history FROM actions`;

/** In the order of `ids`, with undefined for an unknown one. */
export async function findActions(sql: Sql, ids: readonly string[]) {
  const rows = await sql<StoredAction>(`${SELECT_ACTIONS} WHERE id = ANY($1::uuid[])`, [
    ids.filter((id) => isUuid(id)),
  ]);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id.toLowerCase()));
}

/** The newest plan's first, and each plan's in its own order. */
export function listActions(
  sql: Sql,
  clusterId: string,
  status: ActionStatus | undefined,
  first: number,
) {
  return sql<StoredAction>(
    `${SELECT_ACTIONS} WHERE cluster_id = $1 AND ($2::text IS NULL OR status = $2)
     ORDER BY decision_id DESC, position LIMIT $3`,
    [clusterId, status, first],
  );
}

export async function countScheduledSince(
  sql: Sql,
  clusterId: string,
  since: number,
): Promise<number> {
  const [row] = await sql<{ count: number }>(
    'SELECT count(*)::int AS count FROM actions WHERE cluster_id = $1 AND scheduled_at > $2',
    [clusterId, new Date(since)],
  );
  return row!.count;
}
