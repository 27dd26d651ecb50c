// What a cluster's schedule carries from round to round, whichever replica runs the next.
import type { Scheduled } from '@berth/engine';
import type { Sql } from '../database/sql.js';

export const KIND_OF = {
  rebalance: 'REBALANCE',
  scaleIn: 'SCALE_IN',
  scaleOut: 'SCALE_OUT',
} as const;

export interface ScheduleKey {
  readonly clusterId: string;
  readonly section: Scheduled;
}

export interface RoundState {
  /** How many rounds in a row have been triggered. */
  readonly streak: number;
  /** Whatever else this kind of round carries on. */
  readonly memory: Uint8Array | null;
  /** The plan that was last recommended. */
  readonly recommendationId: string | null;
}

export interface RoundResult extends Partial<RoundState> {
  readonly summary: string;
}

export interface LastRound {
  readonly lastRoundAt: Date | null;
  readonly lastRound: string | null;
  readonly recommendationId: string | null;
}

/** Gives the round to one caller, if it is due. A shorter interval, or a clock put back, holds at once. */
export async function claimRound(
  sql: Sql,
  { clusterId, section }: ScheduleKey,
  now: number,
  intervalSeconds: number,
) {
  const [state] = await sql<RoundState>(
    `INSERT INTO schedules AS s (cluster_id, kind, claimed_at) VALUES ($1, $2, $3)
     ON CONFLICT (cluster_id, kind) DO UPDATE SET claimed_at = $3
       WHERE s.claimed_at <= $4 OR s.claimed_at > $5
     RETURNING streak, memory, recommendation_id AS "recommendationId"`,
    [
      clusterId,
      KIND_OF[section],
      new Date(now),
      new Date(now - intervalSeconds * 1000),
      new Date(now + intervalSeconds * 1000),
    ],
  );
  return state;
}

export async function finishRound(
  sql: Sql,
  { clusterId, section }: ScheduleKey,
  claimedAt: number,
  { streak, memory, recommendationId, summary }: Required<RoundResult>,
) {
  await sql(
    `UPDATE schedules SET streak = $4, memory = $5, recommendation_id = $6, last_round_at = $3, last_round = $7
     WHERE cluster_id = $1 AND kind = $2
       AND (claimed_at = $3 OR last_round_at IS NULL OR last_round_at <= $3)`,
    [clusterId, KIND_OF[section], new Date(claimedAt), streak, memory, recommendationId, summary],
  );
}

/** The recommendation is given only while nobody has executed or cancelled it. */
export async function readLastRound(
  sql: Sql,
  { clusterId, section }: ScheduleKey,
): Promise<LastRound | undefined> {
  const [row] = await sql<LastRound>(
    `SELECT last_round_at AS "lastRoundAt", last_round AS "lastRound", d.id AS "recommendationId"
     FROM schedules s LEFT JOIN decisions d ON d.id = s.recommendation_id AND d.closed_by IS NULL
     WHERE s.cluster_id = $1 AND s.kind = $2`,
    [clusterId, KIND_OF[section]],
  );
  return row;
}
