import { automationObstacle, isInWindow, verifyPlan } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { ExecutionService } from '../actions/execution.service.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import type { Planned, PlanTask } from '../plans/plan-task.js';
import { Planner } from '../plans/planner.js';
import { PlansService } from '../plans/plans.service.js';
import { Runtime } from '../runtime.js';
import { countScheduledSince } from '../store/action-table.js';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import type { MigrationDecision } from '../store/decision-record.js';
import { selectDecisions, wasExecuted } from '../store/decision-table.js';
import { SCHEDULE_ACTOR } from '../store/log.js';
import type { RoundState } from './schedule-table.js';

const HOUR_MS = 3_600_000;

export interface RoundResult extends Partial<RoundState> {
  readonly summary: string;
}

/** One round of a cluster's schedule. Only a round that finds a plan stores a decision. */
@Injectable()
export class Rounds {
  constructor(
    private readonly runtime: Runtime,
    private readonly poller: Poller,
    private readonly plans: PlansService,
    private readonly planner: Planner,
    private readonly execution: ExecutionService,
  ) {}

  async run(cluster: Cluster, state: RoundState): Promise<RoundResult> {
    const { schedule, maxMigrations: most } = cluster.policy.rebalance;
    const streak = state.streak + 1;
    if (streak >= schedule.holdRounds) await this.poller.pollForPlans(cluster.id);

    const begun = await cluster.writer.submit(async (transaction) => {
      requireFresh(cluster, transaction);
      if (transaction.scene().state.ledger.moves.size > 0) return undefined;
      const { allowed, whyNone } = await this.#allowance(cluster, transaction, streak);
      const { threshold, spread, margin } = schedule;
      const request = {
        clusterId: cluster.id,
        maxMigrations: Math.min(most, allowed),
        threshold,
        spread,
        margin,
      };
      return {
        whyNone,
        task: await this.plans.taskFor(cluster, transaction, 'REBALANCE', request),
      };
    });
    if (!begun) return { streak: 0, summary: 'It waits for the migrations that are under way.' };

    const smoothing = { rounds: schedule.smoothingRounds, averages: state.averages };
    const planned = await this.planner.plan({ ...begun.task, smoothing });
    const { answer, triggered, averages } = planned;
    if (answer.migrations.length === 0) {
      return {
        averages,
        streak: triggered ? streak : 0,
        summary: (triggered && begun.whyNone) || answer.summary,
      };
    }
    return { averages, streak, ...(await this.#adopt(cluster, state, begun.task, planned)) };
  }

  /** How many migrations this round may plan, and if none, why. */
  async #allowance(cluster: Cluster, transaction: ClusterTransaction, streak: number) {
    const { now, policy } = transaction.scene();
    const { schedule } = policy.rebalance;
    const none = (why: string) => ({ allowed: 0, whyNone: `It is triggered, but ${why}.` });
    if (streak < schedule.holdRounds)
      return none(`only for ${streak} of ${schedule.holdRounds} rounds`);
    if (!isInWindow(schedule, now)) return none('outside its windows');
    const allowed =
      schedule.maxMovesPerHour -
      (await countScheduledSince(transaction.sql, cluster.id, now - HOUR_MS));
    return allowed > 0
      ? { allowed, whyNone: undefined }
      : none(`has used its ${schedule.maxMovesPerHour} moves an hour`);
  }

  /** Stores the plan, and under `auto` executes it. */
  async #adopt(
    cluster: Cluster,
    state: RoundState,
    task: PlanTask,
    planned: Planned,
  ): Promise<RoundResult> {
    const mayAct = (transaction: ClusterTransaction) =>
      automationObstacle(transaction.scene()) === undefined;

    const { decision, acts } = await cluster.writer.submit(async (transaction) => {
      const [previous] = (await selectDecisions(transaction.sql, 'WHERE d.id = $1', [
        state.recommendationId,
      ])) as MigrationDecision[];
      if (previous && !mayAct(transaction) && (await this.#stands(transaction, previous)))
        return { acts: false };
      if (previous)
        await this.execution.withdraw(
          transaction,
          SCHEDULE_ACTOR,
          previous,
          'A newer plan has replaced it.',
        );
      return {
        decision: await this.plans.store(transaction, SCHEDULE_ACTOR, task, planned),
        acts: mayAct(transaction),
      };
    });
    if (!decision) return { summary: 'It has recommended a plan within the last hour.' };

    const executed =
      acts &&
      (await cluster.writer.submit(async (transaction) => {
        // A pause, or another plan, may have come since the round began.
        if (!mayAct(transaction) || transaction.scene().state.ledger.moves.size > 0) return false;
        await this.execution.executeIn(cluster, transaction, SCHEDULE_ACTOR, decision);
        return true;
      }));
    return executed
      ? { streak: 0, recommendationId: null, summary: `It started ${decision.answer.summary}` }
      : { recommendationId: decision.id, summary: `It recommends ${decision.answer.summary}` };
  }

  /** Noise changes the best plan from round to round, so one that still holds stands for an hour, as does a refusal of it. */
  async #stands(
    transaction: ClusterTransaction,
    { id, createdAt, answer }: MigrationDecision,
  ): Promise<boolean> {
    const scene = transaction.scene();
    if (scene.now - createdAt >= HOUR_MS || (await wasExecuted(transaction.sql, id))) return false;
    const filtering = this.runtime.setup.registry.filteringFor(scene.policy);
    return (await verifyPlan(scene, filtering, answer.migrations)).every(
      (verdict) => 'cargo' in verdict,
    );
  }
}
