// What a cluster's schedule carries from round to round, whichever replica runs the next.
import { randomUUID } from 'node:crypto';
import type { Scheduled } from '@berth/engine';
import type { Sql } from '../postgres/sql.js';

const KIND_OF = {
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

/** A round that a replica has claimed, and what the last one left. */
export interface Round extends ScheduleKey, RoundState {
  readonly owner: string;
}

const LEASE = "interval '10 seconds'";
const IS_OURS = 'cluster_id = $1 AND kind = $2 AND lease_owner = $3';
const idOf = ({ clusterId, section, owner }: Round) => [clusterId, KIND_OF[section], owner];

/**
 * Gives the round to one caller, if it is due or its last runner has gone silent. A shorter
 * interval, or a clock put back, holds at once.
 */
export async function claimRound(
  sql: Sql,
  key: ScheduleKey,
  now: number,
  intervalSeconds: number,
): Promise<Round | undefined> {
  const owner = randomUUID();
  const [state] = await sql<RoundState>(
    `INSERT INTO schedules AS s (cluster_id, kind, claimed_at, lease_owner, lease_until)
     VALUES ($1, $2, $3, $6, now() + ${LEASE})
     ON CONFLICT (cluster_id, kind) DO UPDATE
       SET claimed_at = $3, lease_owner = $6, lease_until = excluded.lease_until
       WHERE coalesce(s.lease_until <= now(), s.claimed_at <= $4) OR s.claimed_at > $5
     RETURNING streak, memory, recommendation_id AS "recommendationId"`,
    [
      key.clusterId,
      KIND_OF[key.section],
      new Date(now),
      new Date(now - intervalSeconds * 1000),
      new Date(now + intervalSeconds * 1000),
      owner,
    ],
  );
  return state && { ...key, ...state, owner };
}

/** Says whether the round is still ours. In a transaction, it then stays so until the commit. */
export async function renewRound(sql: Sql, round: Round): Promise<boolean> {
  const held = await sql(
    `UPDATE schedules SET lease_until = clock_timestamp() + ${LEASE}
     WHERE ${IS_OURS} AND lease_until IS NOT NULL RETURNING kind`,
    idOf(round),
  );
  return held.length > 0;
}

/** For another replica to run at once, unless it is finished. */
export async function handBackRound(sql: Sql, round: Round): Promise<void> {
  await sql(
    `UPDATE schedules SET lease_owner = NULL, lease_until = now() WHERE ${IS_OURS} AND lease_until IS NOT NULL`,
    idOf(round),
  );
}

/** It may be called again with more to say. It does nothing once another has claimed a round. */
export async function finishRound(sql: Sql, round: Round, result: RoundResult): Promise<void> {
  const { streak, memory, recommendationId, summary } = { ...round, ...result };
  await sql(
    `UPDATE schedules SET streak = $4, memory = $5, recommendation_id = $6, last_round = $7,
       last_round_at = claimed_at, lease_until = NULL
     WHERE ${IS_OURS}`,
    [...idOf(round), streak, memory, recommendationId, summary],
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
