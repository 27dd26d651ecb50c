// What a cluster's schedule carries from round to round, whichever replica runs the next.
import type { Sql } from '../database/sql.js';

export interface RoundState {
  /** How many rounds in a row have been triggered. */
  readonly streak: number;
  readonly averages: Uint8Array | null;
  /** The plan that was last recommended. */
  readonly recommendationId: string | null;
}

export interface LastRound {
  readonly lastRoundAt: Date | null;
  readonly lastRound: string | null;
  readonly recommendationId: string | null;
}

/** Gives the round to one caller, if it is due. A shorter interval, or a clock put back, holds at once. */
export async function claimRound(
  sql: Sql,
  clusterId: string,
  now: number,
  intervalSeconds: number,
) {
  const [state] = await sql<RoundState>(
    `INSERT INTO schedules AS s (cluster_id, kind, claimed_at) VALUES ($1, 'REBALANCE', $2)
     ON CONFLICT (cluster_id, kind) DO UPDATE SET claimed_at = $2 
       WHERE s.claimed_at <= $3 OR s.claimed_at > $4
     RETURNING streak, averages, recommendation_id AS "recommendationId"`,
    [
      clusterId,
      new Date(now),
      new Date(now - intervalSeconds * 1000),
      new Date(now + intervalSeconds * 1000),
    ],
  );
  return state;
}

export async function finishRound(
  sql: Sql,
  clusterId: string,
  claimedAt: number,
  state: RoundState,
  summary: string,
) {
  await sql(
    `UPDATE schedules SET streak = $3, averages = $4, recommendation_id = $5, last_round_at = $2, last_round = $6
     WHERE cluster_id = $1 AND kind = 'REBALANCE'
       AND (claimed_at = $2 OR last_round_at IS NULL OR last_round_at <= $2)`,
    [clusterId, new Date(claimedAt), state.streak, state.averages, state.recommendationId, summary],
  );
}

/** The recommendation is given only while nobody has executed or cancelled it. */
export async function readLastRound(sql: Sql, clusterId: string): Promise<LastRound | undefined> {
  const [row] = await sql<LastRound>(
    `SELECT last_round_at AS "lastRoundAt", last_round AS "lastRound", d.id AS "recommendationId"
     FROM schedules s LEFT JOIN decisions d ON d.id = s.recommendation_id AND d.closed_by IS NULL
     WHERE s.cluster_id = $1 AND s.kind = 'REBALANCE'`,
    [clusterId],
  );
  return row;
}
