import type { Choice, MigrationAnswer, PlaceAnswer, Policy } from '@berth/engine';
import { v7 } from 'uuid';

interface CommonRecord {
  readonly id: string;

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
}

/** It was made on the ledger as of the entry before its own. */
export interface PlaceRecord extends CommonRecord {
  readonly kind: 'PLACE';
  readonly answer: PlaceAnswer;
  /** Parallel to the placements. Empty when nothing was held. */
  readonly reservationIds: readonly string[];
}

export interface MigrationRecord extends CommonRecord {
  readonly kind: 'REBALANCE' | 'EVACUATE';
  /** A plan is made with no lock held, so the log may have gone on before it was stored. */
  readonly plannedOn: {
    readonly head: { readonly sequence: number; readonly hash: string };
    readonly at: number;
  };
  readonly answer: MigrationAnswer;
  /** Parallel to the migrations. */
  readonly actionIds: readonly string[];
}

/** The payload of a `decision.made` entry. With the snapshot and the log before it, it replays. */
export type DecisionRecord = PlaceRecord | MigrationRecord;

/** What its log entry says of a decision. */
export interface Logged {
  readonly clusterId: string;
  readonly sequence: number;
  readonly createdAt: number;
  readonly actor: string;
}

export type PlaceDecision = PlaceRecord & Logged;
export type MigrationDecision = MigrationRecord & Logged;
export type Decision = PlaceDecision | MigrationDecision;

/** Sorts by time, and within one millisecond of a cluster by the log's order. */
export function newDecisionId(createdAt: number, sequence: number): string {
  return v7({ msecs: createdAt, seq: sequence % 2 ** 31 });
}

/** Below the id of every decision made at `time` or later, and above all earlier ones. */
export function lowestDecisionId(time: number): string {
  return Math.max(0, time).toString(16).padStart(12, '0').padEnd(32, '0');
}
