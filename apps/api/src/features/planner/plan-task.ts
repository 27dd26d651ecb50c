// What passes between the server and its planning threads.
import type { Choice, FailedStrategy, Policy, Selection } from '@berth/engine';
import type { Plan, PlanDecision } from '../../store/decision-record.js';
import type { EncodedSnapshot } from '../../store/snapshot-codec.js';
import type { StatePointer } from '../../store/writer/catch-up.js';

/** A thread reads the state from Postgres itself: each snapshot once, and then the log's new entries. */
export interface PlanTask extends StatePointer {
  readonly clusterId: string;
  readonly kind: Plan['kind'];
  readonly request: unknown;
  /** In place of the request's, and with no fallback. */
  readonly strategy?: Selection;
  readonly policy: Policy;
  readonly now: number;
  /** Plan on use that is averaged with these gzipped averages. */
  readonly smoothing?: { readonly rounds: number; readonly averages: Uint8Array | null };
}

export type Planned = Plan & {
  readonly strategy: Choice;
  readonly failedStrategy?: FailedStrategy;
  readonly filters: readonly Choice[];
  readonly triggered?: boolean;
  readonly averages?: Uint8Array;
  /** The smoothed snapshot, when there is a plan that will need it for replay. */
  readonly snapshot?: EncodedSnapshot;
};

/** Asks a thread what became of a node in a stored plan. */
export interface WhyNotTask extends PlanTask {
  readonly plan: Plan;
  readonly nodeId: string;
  readonly workload?: string;
}

/** The task that a stored plan was the answer to. */
export function taskOf(decision: PlanDecision): PlanTask {
  const { clusterId, kind, request, policy, snapshotHash, observedAt } = decision;
  const { head, at: now } = decision.plannedOn;
  return { clusterId, head, snapshotHash, observedAt, kind, request, policy, now };
}
