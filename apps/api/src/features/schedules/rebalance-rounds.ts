import { isInWindow, isTakenBack, stepsOf, type Context } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { countScheduledSince } from '../../store/repositories/actions.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { Planner } from '../planner/planner.js';
import { PlansService } from '../plans/plans.service.js';
import type { Round, RoundResult } from './round.js';
import { ScheduledPlans, HOUR_MS } from './scheduled-plans.js';

const isBusy = ({ state }: Context) => ![...state.ledger.moves.values()].every(isTakenBack);

/** One round of scheduled rebalancing. Only a round that finds a plan stores a decision. */
@Injectable()
export class RebalanceRounds {
  constructor(
    private readonly poller: Poller,
    private readonly plans: PlansService,
    private readonly planner: Planner,
    private readonly scheduledPlans: ScheduledPlans,
  ) {}

  async run(cluster: Cluster, round: Round): Promise<RoundResult> {
    const { schedule, maxMigrations: most } = cluster.policy.rebalance;
    const streak = round.streak + 1;
    if (streak >= schedule.holdRounds) await this.poller.pollForPlans(cluster.id);

    const begun = await cluster.writer.submit(async (transaction) => {
      requireFresh(cluster, transaction);
      if (isBusy(transaction.context())) return undefined;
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

    const smoothing = { rounds: schedule.smoothingRounds, averages: round.memory };
    const planned = await this.planner.plan({ ...begun.task, smoothing });
    const { answer, triggered, averages: memory } = planned;
    if (stepsOf(planned.answer).length === 0) {
      const result = {
        memory,
        streak: triggered ? streak : 0,
        summary: (triggered && begun.whyNone) || answer.summary,
      };
      return this.scheduledPlans.review(cluster, round, result, () => triggered === true);
    }
    const found = { task: begun.task, planned, isBusy, carried: { memory, streak } };
    return this.scheduledPlans.propose(cluster, round, found);
  }

  /** How many migrations this round may plan, and if none, why. */
  async #allowance(cluster: Cluster, transaction: ClusterTransaction, streak: number) {
    const { now, policy } = transaction.context();
    const { schedule } = policy.rebalance;
    const none = (why: string) => ({ allowed: 0, whyNone: `It is triggered, but ${why}.` });
    if (streak < schedule.holdRounds)
      return none(`only for ${streak} of ${schedule.holdRounds} rounds`);
    if (!isInWindow(schedule, now)) return none('outside its windows');
    const allowed =
      schedule.maxMovesPerHour -
      (await countScheduledSince(transaction.sql, cluster.id, 'MIGRATION', now - HOUR_MS));
    return allowed > 0
      ? { allowed, whyNone: undefined }
      : none(`has used its ${schedule.maxMovesPerHour} moves an hour`);
  }
}
