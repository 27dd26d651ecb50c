import type { ActionStatus } from '@berth/engine';
import { validate as isUuid } from 'uuid';
import type { Sql } from '../postgres/sql.js';
import { actionsOf, type PlanDecision, type PlannedAction } from '../decision-record.js';
import type { Progress, StatusChange } from '../entities/action.entity.js';

export type StoredAction = PlannedAction & {
  readonly id: string;
  readonly clusterId: string;
  readonly decisionId: string;
  readonly status: ActionStatus;
  readonly history: readonly StatusChange[];
  readonly progress: Progress;
  readonly followUp: boolean;
  readonly waitingFor: string | null;
};

/** What one transaction does to an action's row. */
export interface ActionUpdate {
  readonly id: string;
  readonly history: StatusChange[];
  progress: Progress;
  status?: ActionStatus;
  follow_up?: boolean;
  /** A schedule queued it, so it counts against the schedule's budget. */
  scheduled_at?: Date;
  report_by?: Date;
  notify_at?: Date;
}

export async function insertActions(sql: Sql, decisions: readonly PlanDecision[]) {
  const rows = decisions.flatMap((decision) =>
    actionsOf(decision).map((action, position) => ({
      ...action,
      id: decision.actionIds[position],
      cluster_id: decision.clusterId,
      decision_id: decision.id,
      position,
      status: 'PLANNED',
      history: [{ status: 'PLANNED', at: decision.createdAt, actor: decision.actor, reason: null }],
      progress: {},
      follow_up: false,
    })),
  );
  if (rows.length === 0) return;
  await sql('INSERT INTO actions SELECT * FROM json_populate_recordset(NULL::actions, $1)', [
    JSON.stringify(rows),
  ]);
}

/** These belong to one status: whatever the new one is, no request of the old one is outstanding. */
const PER_STATUS = [
  'status',
  'report_by',
  'requested_at',
  'handle',
  'waiting_for',
  'next_turn_at',
  'notify_at',
  'notify_attempts',
]
  .map((column) => `${column} = CASE WHEN c.status IS NULL THEN a.${column} ELSE c.${column} END`)
  .join(', ');

export async function updateActions(sql: Sql, updates: readonly ActionUpdate[]): Promise<void> {
  if (updates.length === 0) return;
  await sql(
    `UPDATE actions a SET ${PER_STATUS}, history = a.history || c.history, progress = a.progress || c.progress,
       follow_up = coalesce(c.follow_up, a.follow_up), scheduled_at = coalesce(a.scheduled_at, c.scheduled_at)
     FROM json_populate_recordset(NULL::actions, $1) c WHERE a.id = c.id`,
    [JSON.stringify(updates)],
  );
}

const ACTION_COLUMNS = `id, cluster_id AS "clusterId", decision_id AS "decisionId", kind, status, details,
  history, progress, follow_up AS "followUp", waiting_for AS "waitingFor"`;
const SELECT_ACTIONS = `SELECT ${ACTION_COLUMNS} FROM actions`;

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

/** How many migrations, or ordered nodes, schedules have queued. */
export async function countScheduledSince(
  sql: Sql,
  clusterId: string,
  kind: PlannedAction['kind'],
  since: number,
): Promise<number> {
  const [row] = await sql<{ count: number }>(
    `SELECT coalesce(sum(coalesce((details ->> 'count')::int, 1)), 0)::int AS count FROM actions
     WHERE cluster_id = $1 AND kind = $2 AND scheduled_at > $3`,
    [clusterId, kind, new Date(since)],
  );
  return row!.count;
}

export async function hasFollowUp(sql: Sql, ids: readonly string[]): Promise<boolean> {
  return (
    (await sql('SELECT FROM actions WHERE id = ANY($1::uuid[]) AND follow_up', [ids])).length > 0
  );
}
