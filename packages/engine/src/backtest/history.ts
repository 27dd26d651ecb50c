// What a backtest reads of a cluster's past. It is plain JSON, so that a server can send it to a client.
import type { Snapshot, Strategy, WorkloadSpec } from '@berth/sdk';
import type { LedgerCheckpoint, LedgerEvent } from '../ledger/ledger.js';
import type { Policy } from '../policy/policy.js';
import type { TotalQuota } from '../policy/quotas.js';
import type { MigrationAnswer } from '../questions/moves/answer.js';
import type { PlaceAnswer } from '../questions/place/place.js';

export const BACKTEST_KINDS = ['PLACE', 'REBALANCE', 'EVACUATE'] as const;
export type BacktestKind = (typeof BACKTEST_KINDS)[number];

/** What a strategy is tried on when nobody says. */
export function usualKindFor(strategy: Strategy | undefined): BacktestKind {
  return strategy?.migrate && !strategy.place ? 'REBALANCE' : 'PLACE';
}

interface PastDecision {
  readonly observedAt: number;
  readonly now: number;
}

/** A stored placement that asked for its room to be held. */
export interface PastPlacement extends PastDecision {
  readonly tenant: string | null;
  readonly totalQuotas?: readonly TotalQuota[] | undefined;
  readonly workloads: readonly WorkloadSpec[];
  readonly answer: PlaceAnswer;
  /** The holds that followed it in the log, parallel to its placements. */
  readonly holds: readonly LedgerEvent[];
}

export interface PastPlan extends PastDecision {
  readonly kind: Exclude<BacktestKind, 'PLACE'>;
  readonly request: unknown;
  readonly answer: MigrationAnswer;
}

/** The ledger's parts come first. A snapshot and a policy hold until the next, and the decisions are all of one kind. */
export type HistoryEntry =
  | { readonly ledger: Partial<LedgerCheckpoint> }
  | { readonly event: LedgerEvent }
  | { readonly snapshot: Snapshot }
  | { readonly policy: Partial<Policy> }
  | { readonly placement: PastPlacement }
  | { readonly plan: PastPlan }
  /** A decision that left a strategy nothing to choose. It only counts towards the progress. */
  | { readonly skipped: true };
