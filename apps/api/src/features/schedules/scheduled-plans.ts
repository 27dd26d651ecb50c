import { automationObstacle, type Context, type Scheduled } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import type { PlanDecision } from '../../store/decision-record.js';
import { SCHEDULE_ACTOR } from '../../store/log.js';
import { findDecisions, closedBy } from '../../store/repositories/decisions.js';
import type { RoundState } from '../../store/repositories/schedules.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { ExecutionService } from '../actions/execution.service.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import type { Planned, PlanTask } from '../planner/plan-task.js';
import { PlansService } from '../plans/plans.service.js';
import { finishRound, type Round, type RoundResult } from './round.js';

/** Noise changes the best plan from round to round, so a valid recommendation is kept this long, even if it was cancelled. */
const KEEP_MINUTES: Record<Scheduled, number> = {
  rebalance: 60,
  scaleIn: 60,
  scaleOut: 5,
  consolidate: 60,
  balanceStorage: 60,
};

export interface FoundPlan {
  readonly task: PlanTask;
  readonly planned: Planned;
  /** What called for the plan, such as "pve3's memory at 96%". */
  readonly cause?: string;
  /** This is saved for the next round. */
  readonly carried?: Partial<RoundState>;
  /** Gives what is saved instead when the plan is started. */
  onStart?(context: Context): Partial<RoundState>;
  /** Something is under way that the schedule has to wait for. */
  isBusy(context: Context): boolean;
}

async function recommendationOf({ sql }: ClusterTransaction, { recommendationId }: Round) {
  const [decision] = await findDecisions(sql, recommendationId ? [recommendationId] : []);
  return decision as PlanDecision | undefined;
}

/** Stores the plan that a round has found, and under `auto` executes it. */
@Injectable()
export class ScheduledPlans {
  constructor(
    private readonly plans: PlansService,
    private readonly execution: ExecutionService,
  ) {}

  /** The round ends in the same commit, so no crash or pause lets it take effect twice. */
  propose(cluster: Cluster, round: Round, found: FoundPlan): Promise<RoundResult> {
    return cluster.writer.submit(async (transaction) => {
      await round.lease.confirm(transaction.sql);
      const result = {
        ...found.carried,
        ...(await this.#storePlan(cluster, transaction, round, found)),
      };
      await finishRound(transaction.sql, round, result);
      return result;
    });
  }

  /**
   * For a round that found no plan. It withdraws the standing recommendation if its cause has passed,
   * which `lasts` says, or if it no longer holds.
   */
  async review(
    cluster: Cluster,
    round: Round,
    result: RoundResult,
    lasts: (recommendation: PlanDecision) => boolean,
  ): Promise<RoundResult> {
    if (round.recommendationId === null) return result;
    return cluster.writer.submit(async (transaction) => {
      const previous = await recommendationOf(transaction, round);
      const hasCause = previous !== undefined && lasts(previous);
      const stands = async () =>
        !(await transaction.isOpenPlan(previous!.id)) || this.plans.holds(transaction, previous!);
      if (hasCause && (await stands())) return result;
      await round.lease.confirm(transaction.sql);
      const reason = hasCause ? 'It no longer holds.' : 'Its cause has passed.';
      if (previous) await this.execution.withdraw(transaction, SCHEDULE_ACTOR, previous, reason);
      return { ...result, recommendationId: null };
    });
  }

  async #storePlan(
    cluster: Cluster,
    transaction: ClusterTransaction,
    round: Round,
    found: FoundPlan,
  ): Promise<RoundResult> {
    const { section } = round;
    const context = transaction.context();
    // A pause, or another plan, may have come since the round began.
    const acts = automationObstacle(context, section) === undefined && !found.isBusy(context);
    const previous = await recommendationOf(transaction, round);
    if (previous && !acts && (await this.#stands(transaction, section, previous)))
      return {
        summary: `It has recommended a plan within the last ${KEEP_MINUTES[section]} minutes.`,
      };
    if (previous)
      await this.execution.withdraw(
        transaction,
        SCHEDULE_ACTOR,
        previous,
        'A newer plan has replaced it.',
      );

    const decision = await this.plans.store(transaction, SCHEDULE_ACTOR, found.task, found.planned);
    const cause = found.cause ? ` It was triggered by ${found.cause}.` : '';
    const summary = decision.answer.summary + cause;
    if (!acts)
      return { recommendationId: decision.id, summary: `It recommends this plan. ${summary}` };
    const carried = found.onStart?.(transaction.context());
    await this.execution.executeIn(cluster, transaction, SCHEDULE_ACTOR, decision);
    return {
      ...carried,
      streak: 0,
      recommendationId: null,
      summary: `It started this plan. ${summary}`,
    };
  }

  async #stands(
    transaction: ClusterTransaction,
    section: Scheduled,
    previous: PlanDecision,
  ): Promise<boolean> {
    const isRecent =
      transaction.context().now - previous.createdAt < KEEP_MINUTES[section] * 60_000;
    return (
      isRecent &&
      (await closedBy(transaction.sql, previous.id)) !== 'decision.executed' &&
      this.plans.holds(transaction, previous)
    );
  }
}
