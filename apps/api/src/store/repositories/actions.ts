import { stepsOf, type ActionStatus } from '@berth/engine';
import { In, LessThan, MoreThan, type FindOptionsWhere } from 'typeorm';
import { validate as isUuid } from 'uuid';
import { notFound } from '../../platform/errors.js';
import type { PlanDecision, PlannedAction, PlanRecord, Logged } from '../decision-record.js';
import { ActionRow, type Progress, type StatusChange } from '../entities/action.entity.js';
import type { Session } from '../postgres/session.js';
import { insertRows, type Sql } from '../postgres/sql.js';

export type StoredAction = PlannedAction &
  Pick<ActionRow, 'id' | 'clusterId' | 'decisionId' | 'status' | 'history'> &
  Pick<ActionRow, 'progress' | 'followUp' | 'waitingFor'>;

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
}

/** A plan's actions as they are when it is made. */
export function actionsOf(plan: PlanRecord & Omit<Logged, 'policy'>): StoredAction[] {
  const { id: decisionId, clusterId, actionIds, createdAt: at, actor } = plan;
  return stepsOf(plan.answer).map(({ kind, details }, position) => {
    const after = details.after?.map((earlier) => actionIds[earlier]!);
    return {
      ...({ kind, details: after ? { ...details, after } : details } as PlannedAction),
      id: actionIds[position]!,
      clusterId,
      decisionId,
      status: 'PLANNED',
      history: [{ status: 'PLANNED', at, actor, reason: null }],
      progress: {},
      followUp: false,
      waitingFor: null,
    };
  });
}

export function insertActions(sql: Sql, decisions: readonly PlanDecision[]) {
  const rows = decisions.flatMap((decision) =>
    actionsOf(decision).map((action, position) => ({
      ...action,
      cluster_id: action.clusterId,
      decision_id: action.decisionId,
      follow_up: action.followUp,
      position,
    })),
  );
  return insertRows(sql, 'actions', rows);
}

/** A change of status resets these columns, since they describe work done under the old status. */
const PER_STATUS = ['status', 'report_by', 'requested_at', 'handle', 'waiting_for', 'next_turn_at']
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

/** In the order of `ids`, with undefined for an unknown one. */
export async function findActions(sql: Sql, ids: readonly string[]) {
  const rows = await sql<StoredAction>(
    `SELECT id, cluster_id AS "clusterId", decision_id AS "decisionId", kind, status, details, history, progress,
       follow_up AS "followUp", waiting_for AS "waitingFor" FROM actions WHERE id = ANY($1::uuid[])`,
    [ids.filter((id) => isUuid(id))],
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id.toLowerCase()));
}

/** A plan's actions in their order. A step that has planned moves of its own comes after those. */
export async function findSteps(sql: Session, actionIds: readonly string[]) {
  const own = (await findActions(sql, actionIds)) as StoredAction[];
  const planIds = own.flatMap((action) => action?.progress.planIds ?? []);
  if (planIds.length === 0) return own;
  const moves = (await sql.repository(ActionRow).find({
    where: { clusterId: own[0]!.clusterId, decisionId: In(planIds) },
    order: { decisionId: 'ASC', position: 'ASC' },
  })) as StoredAction[];
  return own.flatMap((action) => [
    ...moves.filter(({ decisionId }) => action.progress.planIds?.includes(decisionId)),
    action,
  ]);
}

/** Lists the newest plan's actions first, and each plan's in its own order. */
export async function listActions(
  sql: Session,
  clusterId: string,
  { first, status, after }: { first: number; status?: ActionStatus; after?: string },
) {
  const actions = sql.repository(ActionRow);
  const last = after === undefined ? undefined : await actions.findOneBy({ id: after, clusterId });
  if (last === null) throw notFound('after', 'the cluster has no such action; list from the start');
  const all = { clusterId, ...(status && { status }) };
  const read = (where: FindOptionsWhere<ActionRow>, take: number) =>
    take === 0
      ? []
      : actions.find({
          where: { ...all, ...where },
          order: { decisionId: 'DESC', position: 'ASC' },
          take,
        });
  if (!last) return (await read({}, first)) as StoredAction[];
  // With one condition for both parts, Postgres would walk the index from its start.
  const rest = await read(
    { decisionId: last.decisionId, position: MoreThan(last.position) },
    first,
  );
  const older = await read({ decisionId: LessThan(last.decisionId) }, first - rest.length);
  return [...rest, ...older] as StoredAction[];
}

/** Counts the moves, or the ordered nodes, that schedules have queued. */
export async function countScheduledSince(
  sql: Session,
  clusterId: string,
  kind: PlannedAction['kind'],
  since: number,
): Promise<number> {
  const where = { clusterId, kind, scheduledAt: MoreThan(new Date(since)) };
  const actions = await sql.repository(ActionRow).findBy(where);
  return actions.reduce((sum, { details }) => sum + ('count' in details ? details.count : 1), 0);
}

export function hasFollowUp(sql: Session, ids: readonly string[]): Promise<boolean> {
  return sql.repository(ActionRow).existsBy({ id: In(ids), followUp: true });
}
