import type { Plan } from '../../store/decision-record.js';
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
  /** Why it failed, if it did. */
  readonly failure?: string;
}

/** A round whose strategy fails ends as one with no plan does, so its failure is passed on beside that. */
export function failureOf({ outcome, summary }: Plan['answer']): string | undefined {
  return outcome === 'STRATEGY_FAILED' ? summary : undefined;
}

export function finishRound(sql: Session, round: Round, result: RoundResult): Promise<void> {
  return saveRound(sql, round.lease.holder, { ...round, ...result });
}

/** For a schedule that keeps its memory as JSON. Every field of that may be missing. */
export const pack = (memory: object) => Buffer.from(JSON.stringify(memory));

export function unpack<Memory>({ memory }: Round): Partial<Memory> {
  return memory ? (JSON.parse(Buffer.from(memory).toString()) as Partial<Memory>) : {};
}
