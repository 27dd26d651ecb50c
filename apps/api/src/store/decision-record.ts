import type { Choice, PlaceAnswer, Policy } from '@berth/engine';
import { v7 } from 'uuid';

/** The payload of a `decision.made` entry. With the snapshot and the log before it, it replays. */
export interface DecisionRecord {
  readonly id: string;
  readonly kind: 'PLACE';
  readonly tenant: string | null;
  readonly parentId: string | null;
  readonly idempotencyKey: string | null;
  /** As the client sent it. */
  readonly request: unknown;
  readonly strategy: Choice;
  readonly filters: readonly Choice[];
  readonly engineRevision: number;
  readonly policy: Policy;
  readonly snapshotHash: string;
  readonly observedAt: number;
  readonly answer: PlaceAnswer;
  /** Parallel to the placements. Empty when nothing was held. */
  readonly reservationIds: readonly string[];
}

/** A decision with what its log entry says of it. */
export interface Decision extends DecisionRecord {
  readonly clusterId: string;
  /** It was made on the ledger as of the entry before this one. */
  readonly sequence: number;
  readonly createdAt: number;
  readonly actor: string;
}

/** Sorts by time, and within one millisecond of a cluster by the log's order. */
export function newDecisionId(createdAt: number, sequence: number): string {
  return v7({ msecs: createdAt, seq: sequence % 2 ** 31 });
}

/** Below the id of every decision made at `time` or later, and above all earlier ones. */
export function lowestDecisionId(time: number): string {
  return Math.max(0, time).toString(16).padStart(12, '0').padEnd(32, '0');
}
