import type { BacktestResult, Choice, Selection } from '@berth/engine';
import type { Sql } from '../postgres/sql.js';
import { lowestEntryId } from '../log.js';

const LEASE = "interval '20 seconds'";
const MAX_ATTEMPTS = 3;

/** The key of an advisory lock for the cluster `$1`. It keeps a cut and the start of a backtest apart. */
export const PERIOD_LOCK = "hashtext('berth backtests'), hashtext($1)";

export interface StoredBacktest {
  readonly id: string;
  readonly clusterId: string;
  readonly actor: string;
  readonly createdAt: Date;
  /** With the options as they were asked for, beside those that they came to. */
  readonly strategy: Choice & { readonly asked: Selection };
  readonly firstSequence: number | null;
  readonly lastSequence: number | null;
  readonly from: Date | null;
  readonly to: Date;
  readonly status: 'QUEUED' | 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'CANCELLED';
  readonly done: number;
  readonly total: number;
  /** Only the latest attempt may write. */
  readonly attempts: number;
  readonly result: BacktestResult | null;
  readonly failure: string | null;
}

const COLUMNS = `id, cluster_id AS "clusterId", actor, created_at AS "createdAt", strategy,
  first_sequence::float8 AS "firstSequence", last_sequence::float8 AS "lastSequence",
  period_from AS "from", period_to AS "to", status, done, total, attempts, result, failure`;

export function selectBacktests(sql: Sql, clauses: string, parameters: readonly unknown[]) {
  return sql<StoredBacktest>(`SELECT ${COLUMNS} FROM backtests ${clauses}`, parameters);
}

/** Its placements are fixed here, so that a period that ends now does not grow. */
export async function insertBacktest(
  sql: Sql,
  backtest: Pick<
    StoredBacktest,
    'id' | 'clusterId' | 'actor' | 'createdAt' | 'strategy' | 'from' | 'to'
  >,
) {
  const { id, clusterId, actor, createdAt, strategy, from, to } = backtest;
  const [stored] = await sql<StoredBacktest>(
    `INSERT INTO backtests (id, cluster_id, actor, created_at, strategy, period_from, period_to, status, first_sequence, last_sequence, total)
     SELECT $1, $2, $3, $4, $5, $6, $7, 'QUEUED', min(sequence), max(sequence), count(*) FROM decisions
     WHERE cluster_id = $2 AND kind = 'PLACE' AND id >= $8 AND id < $9
     RETURNING ${COLUMNS}`,
    [
      id,
      clusterId,
      actor,
      createdAt,
      JSON.stringify(strategy),
      from,
      to,
      lowestEntryId(from?.getTime() ?? 0),
      lowestEntryId(to.getTime()),
    ],
  );
  return stored!;
}

/** The oldest that nobody is running. One whose replica died starts over, a few times. */
export async function claimBacktest(sql: Sql): Promise<StoredBacktest | undefined> {
  const [claimed] = await sql<StoredBacktest>(
    `UPDATE backtests SET attempts = attempts + 1, done = 0, lease_until = now() + ${LEASE},
       status = CASE WHEN attempts < ${MAX_ATTEMPTS} THEN 'RUNNING' ELSE 'FAILED' END,
       failure = CASE WHEN attempts >= ${MAX_ATTEMPTS} THEN 'It was cut off ${MAX_ATTEMPTS} times.' END
     WHERE id = (SELECT id FROM backtests WHERE status IN ('QUEUED', 'RUNNING') AND (lease_until IS NULL OR lease_until < now())
       ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
     RETURNING ${COLUMNS}`,
  );
  return claimed?.status === 'RUNNING' ? claimed : undefined;
}

const IS_OURS = "id = $1 AND attempts = $2 AND status = 'RUNNING'";

/** Renews the lease. False when the backtest has been cancelled, or taken over. */
export async function noteProgress(
  sql: Sql,
  { id, attempts }: StoredBacktest,
  done: number,
): Promise<boolean> {
  const rows = await sql(
    `UPDATE backtests SET done = $3, lease_until = now() + ${LEASE} WHERE ${IS_OURS} RETURNING id`,
    [id, attempts, done],
  );
  return rows.length > 0;
}

export async function finishBacktest(
  sql: Sql,
  { id, attempts }: StoredBacktest,
  ending: { result: BacktestResult } | { failure: string },
) {
  await ('result' in ending
    ? sql(`UPDATE backtests SET status = 'SUCCEEDED', done = total, result = $3 WHERE ${IS_OURS}`, [
        id,
        attempts,
        JSON.stringify(ending.result),
      ])
    : sql(`UPDATE backtests SET status = 'FAILED', failure = $3 WHERE ${IS_OURS}`, [
        id,
        attempts,
        ending.failure,
      ]));
}

export async function cancelBacktest(sql: Sql, id: string): Promise<void> {
  await sql(
    "UPDATE backtests SET status = 'CANCELLED' WHERE id = $1 AND status IN ('QUEUED', 'RUNNING')",
    [id],
  );
}
