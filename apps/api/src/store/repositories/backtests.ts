import { In, type QueryDeepPartialEntity } from 'typeorm';
import { Backtest } from '../entities/backtest.entity.js';
import { lowestEntryId } from '../log.js';
import type { Session } from '../postgres/session.js';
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

/** Call it in a transaction. It returns null, and stores nothing, if the cluster has `most` unfinished ones. */
export async function insertBacktest(
  sql: Session,
  backtest: Pick<Backtest, 'id' | 'clusterId' | 'actor' | 'createdAt' | 'strategy' | 'from' | 'to'>,
  most: number,
): Promise<Backtest | null> {
  const { id, clusterId, from, to } = backtest;
  const backtests = sql.repository(Backtest);
  await sql(`SELECT pg_advisory_xact_lock(${PERIOD_LOCK})`, [clusterId]);
  if ((await backtests.countBy({ clusterId, ...UNFINISHED })) >= most) return null;
  // Its placements are fixed here, so that a period that ends now does not grow.
  const [period] = await sql<Pick<Backtest, 'firstSequence' | 'lastSequence' | 'total'>>(
    `SELECT min(sequence) AS "firstSequence", max(sequence) AS "lastSequence", count(*) AS total
     FROM decisions WHERE cluster_id = $1 AND kind = 'PLACE' AND id >= $2 AND id < $3`,
    [clusterId, lowestEntryId(from?.getTime() ?? 0), lowestEntryId(to.getTime())],
  );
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
