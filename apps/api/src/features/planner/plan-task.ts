// What passes between the server and its planning threads.
import type {
  Choice,
  DailyFigures,
  FailedStrategy,
  OpenFindings,
  Policy,
  RoundInput,
  ScenarioInput,
  Seed,
  Selection,
} from '@berth/engine';
import type { Plan, PlanDecision } from '../../store/decision-record.js';
import type { Assessment } from '../../store/entities/check.entity.js';
import type { EncodedSnapshot } from '../../store/snapshot-codec.js';
import type { StatePointer } from '../../store/writer/catch-up.js';

/** A thread reads the state from Postgres itself: each snapshot once, and then the log's new entries. */
export interface StateTask extends StatePointer {
  readonly clusterId: string;
  readonly policy: Policy;
  readonly now: number;
  /** Tasks with the same mark have the same ledger, so a thread need not read the log between them. */
  readonly ledgerMark?: string;
}

export interface PlanTask extends StateTask {
  readonly kind: Plan['kind'];
  readonly request: unknown;
  /** In place of the request's, and with no fallback. */
  readonly strategy?: Selection;
}

export type Planned = Plan & {
  readonly strategy: Choice;
  readonly failedStrategy?: FailedStrategy;
  readonly filters: readonly Choice[];
  readonly triggered?: boolean;
  readonly cause?: string;
  /** The snapshot as a schedule judged it, which the plan needs for replay. */
  readonly snapshot?: EncodedSnapshot;
};

/** A round of scheduled rebalancing, which makes its own request. */
export interface RoundTask extends PlanTask, RoundInput {
  /** The history that the last round left. */
  readonly memory: Uint8Array | null;
  /** Undefined when the backend keeps no history. */
  readonly seeds?: readonly Seed[];
}

export interface Played {
  readonly planned: Planned;
  readonly request: unknown;
  readonly memory: Uint8Array;
  readonly streak: number;
  readonly cause?: string;
  readonly summary: string;
}

/** Asks a thread which workloads' past the backend should be asked for next. */
export interface SeedTask extends PlanTask, Pick<RoundTask, 'memory'> {
  readonly limit: number;
}

/** Asks a thread what became of a node in a stored plan. */
export interface WhyNotTask extends PlanTask {
  readonly plan: Plan;
  readonly nodeId: string;
  readonly workload?: string;
}

/** Asks a thread what a cluster's state shows to need attention, and what will run out. */
export interface AssessTask extends StateTask {
  readonly open: OpenFindings;
  readonly days: readonly DailyFigures[];
}

export interface AssessResult extends Pick<Assessment, 'findings' | 'forecasts' | 'tookMs'> {
  readonly peaks: DailyFigures['peaks'];
}

export interface ScenarioTask extends StateTask {
  readonly input: ScenarioInput;
}

/** The task that a stored plan was the answer to. */
export function taskOf(decision: PlanDecision): PlanTask {
  const { clusterId, kind, request, policy, snapshotHash, observedAt } = decision;
  const { head, at: now } = decision.plannedOn;
  return { clusterId, head, snapshotHash, observedAt, kind, request, policy, now };
}
