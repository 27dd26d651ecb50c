import { isHalt } from '@berth/engine';
import type { PlanRecord } from '../decision-record.js';
import type { Sql } from '../postgres/sql.js';

/** A plan that was executed, and whose actions have all ended. */
export interface EndedPlan {
  readonly id: string;
  readonly kind: PlanRecord['kind'];
  /** These three count its actions. */
  readonly succeeded: number;
  readonly failed: number;
  readonly cancelled: number;
  /** Why it halted, if it did. */
  readonly halt: string | undefined;
}

/** Gives those of the plans that have ended. One that a maintenance has made is only a part of that. */
export async function findEndedPlans(sql: Sql, ids: readonly string[]): Promise<EndedPlan[]> {
  if (ids.length === 0) return [];
  const rows = await sql<Omit<EndedPlan, 'halt'> & { reasons: string[] | null }>(
    `SELECT d.id, d.kind,
       count(*) FILTER (WHERE status = 'SUCCEEDED')::int AS succeeded,
       count(*) FILTER (WHERE status = 'FAILED')::int AS failed,
       count(*) FILTER (WHERE status = 'CANCELLED')::int AS cancelled,
       array_agg(DISTINCT coalesce(history #>> '{-1,reason}', '')) FILTER (WHERE status = 'CANCELLED') AS reasons
     FROM decisions d LEFT JOIN actions a ON (a.cluster_id, a.decision_id) = (d.cluster_id, d.id)
     WHERE d.id = ANY($1::uuid[]) AND d.closed_by = 'decision.executed'
       AND NOT EXISTS (SELECT FROM decisions parent WHERE parent.id = d.parent_id AND parent.kind = 'MAINTAIN')
       AND NOT EXISTS (
       SELECT FROM actions open WHERE (open.cluster_id, open.decision_id) = (d.cluster_id, d.id)
         AND open.status IN ('QUEUED', 'RUNNING', 'AWAITING_CLIENT'))
     GROUP BY d.id ORDER BY d.id`,
    [ids],
  );
  return rows.map(({ reasons, ...plan }) => ({ ...plan, halt: reasons?.find(isHalt) }));
}
