import type { Lease } from '../../store/leases/lease.js';
import type { Session } from '../../store/postgres/session.js';
import {
  saveRound,
  type RoundState,
  type ScheduleKey,
} from '../../store/repositories/schedules.js';

/** One run of a schedule, with what the last one left. */
export interface Round extends ScheduleKey, RoundState {
  readonly lease: Lease;
}

export interface RoundResult extends Partial<RoundState> {
  readonly summary: string;
}

export function finishRound(sql: Session, round: Round, result: RoundResult): Promise<void> {
  return saveRound(sql, round.lease.holder, { ...round, ...result });
}
