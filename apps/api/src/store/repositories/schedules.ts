import type { Scheduled } from '@berth/engine';
import { DecisionState } from '../entities/decision.entity.js';
import { Schedule } from '../entities/schedule.entity.js';
import type { Session } from '../postgres/session.js';
import { whileHeld, type Holder } from './leases.js';

const KIND_OF = {
  rebalance: 'REBALANCE',
  scaleIn: 'SCALE_IN',
  scaleOut: 'SCALE_OUT',
  consolidate: 'CONSOLIDATE',
  balanceStorage: 'BALANCE_STORAGE',
} as const;

export interface ScheduleKey {
  readonly clusterId: string;
  readonly section: Scheduled;
}

/** What one round leaves for the next. */
export type RoundState = Pick<Schedule, 'streak' | 'memory' | 'recommendationId'>;

const rowOf = ({ clusterId, section }: ScheduleKey) => ({ clusterId, kind: KIND_OF[section] });

/** The recommendation is given only while nobody has executed or cancelled it. */
export function readLastRound(sql: Session, key: ScheduleKey) {
  return sql
    .repository(Schedule)
    .createQueryBuilder('s')
    .leftJoin(DecisionState, 'd', 'd.id = s.recommendationId AND d.closedBy IS NULL')
    .select('s.lastRoundAt', 'lastRoundAt')
    .addSelect('s.lastRound', 'lastRound')
    .addSelect('d.id', 'recommendationId')
    .where(rowOf(key))
    .getRawOne<Pick<Schedule, 'lastRoundAt' | 'lastRound' | 'recommendationId'>>();
}

export async function beginRound(sql: Session, key: ScheduleKey, now: number): Promise<RoundState> {
  const schedules = sql.repository(Schedule);
  await schedules.upsert({ ...rowOf(key), claimedAt: new Date(now) }, ['clusterId', 'kind']);
  const { streak, memory, recommendationId } = await schedules.findOneByOrFail(rowOf(key));
  return { streak, memory, recommendationId };
}

/** A round may be saved more than once. Nothing is saved once the holder has lost its lease. */
export async function saveRound(
  sql: Session,
  holder: Holder,
  round: ScheduleKey & RoundState & { summary: string },
): Promise<void> {
  const { clusterId, streak, memory, recommendationId, summary: lastRound } = round;
  await sql
    .repository(Schedule)
    .update(
      { ...rowOf(round), clusterId: whileHeld(holder, clusterId) },
      { streak, memory, recommendationId, lastRound, lastRoundAt: () => 'claimed_at' },
    );
}

export async function deleteRounds(sql: Session, clusterId: string): Promise<void> {
  await sql.repository(Schedule).delete({ clusterId });
}
