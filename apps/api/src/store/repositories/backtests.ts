import { In, type QueryDeepPartialEntity } from 'typeorm';
import { Backtest } from '../entities/backtest.entity.js';
import { lowestEntryId } from '../log.js';
import type { Session } from '../postgres/session.js';
import type { Sql } from '../postgres/sql.js';
import { whileHeld, type Holder } from './leases.js';

/** The key of an advisory lock for the cluster `$1`. It keeps a cut and the start of a backtest apart. */
export const PERIOD_LOCK = "hashtext('berth backtests'), hashtext($1)";

export const UNFINISHED = { status: In<Backtest['status']>(['QUEUED', 'RUNNING']) };

export function findBacktest(sql: Session, id: string): Promise<Backtest | null> {
  return sql.repository(Backtest).findOneBy({ id });
}

export async function listBacktests(sql: Session, clusterId: string, take: number) {
  return sql.repository(Backtest).find({ where: { clusterId }, order: { id: 'DESC' }, take });
}

/** Oldest first. */
export function unfinishedBacktests(sql: Session): Promise<Pick<Backtest, 'id'>[]> {
  return sql
    .repository(Backtest)
    .find({ select: { id: true }, where: UNFINISHED, order: { id: 'ASC' } });
}

type Asked = Pick<Backtest, 'clusterId' | 'kind' | 'from' | 'to'>;

/** The decisions of one kind that a backtest goes over. */
export type Period = Pick<
  Backtest,
  'clusterId' | 'kind' | 'firstSequence' | 'lastSequence' | 'total'
>;

export async function findPeriod(sql: Sql, { clusterId, kind, from, to }: Asked): Promise<Period> {
  const [found] = await sql<Period>(
    `SELECT min(sequence)::float8 AS "firstSequence", max(sequence)::float8 AS "lastSequence", count(*)::int AS total
     FROM decisions WHERE cluster_id = $1 AND kind = $2 AND id >= $3 AND id < $4`,
    [clusterId, kind, lowestEntryId(from?.getTime() ?? 0), lowestEntryId(to.getTime())],
  );
  return { ...found!, clusterId, kind };
}

/** In the order of the log entries that they were planned on, which is not always the order of their own. */
export function plansOf(sql: Sql, { clusterId, kind, firstSequence, lastSequence }: Period) {
  return sql<{ id: string; basedOn: number }>(
    `SELECT id, based_on::float8 AS "basedOn" FROM decisions
     WHERE cluster_id = $1 AND kind <> 'PLACE' AND kind = $2 AND sequence BETWEEN $3 AND $4
     ORDER BY based_on, sequence`,
    [clusterId, kind, firstSequence, lastSequence],
  );
}

/** Call it in a transaction. It returns null, and stores nothing, if the cluster has `most` unfinished ones. */
export async function insertBacktest(
  sql: Session,
  backtest: Asked & Pick<Backtest, 'id' | 'actor' | 'createdAt' | 'strategy'>,
  most: number,
): Promise<Backtest | null> {
  const { id, clusterId } = backtest;
  const backtests = sql.repository(Backtest);
  await sql(`SELECT pg_advisory_xact_lock(${PERIOD_LOCK})`, [clusterId]);
  if ((await backtests.countBy({ clusterId, ...UNFINISHED })) >= most) return null;
  // Its decisions are fixed here, so that a period that ends now does not grow.
  const period = await findPeriod(sql, backtest);
  await backtests.insert({
    ...backtest,
    ...period,
    status: 'QUEUED',
  } as QueryDeepPartialEntity<Backtest>);
  return findBacktest(sql, id);
}

/** Returns false, and changes nothing, if the backtest has ended or the holder has lost its lease. */
export async function updateBacktest(
  sql: Session,
  holder: Holder,
  change: QueryDeepPartialEntity<Backtest>,
) {
  const where = { id: whileHeld(holder, holder.id), ...UNFINISHED };
  return (await sql.repository(Backtest).update(where, change)).affected === 1;
}

export async function cancelBacktest(sql: Session, id: string): Promise<void> {
  await sql.repository(Backtest).update({ id, ...UNFINISHED }, { status: 'CANCELLED' });
}
