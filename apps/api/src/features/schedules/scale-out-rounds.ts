import { HOUR_MS, isInWindow, stepsOf, type Context } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { countScheduledSince } from '../../store/repositories/actions.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Planner } from '../planner/planner.js';
import { PlansService } from '../plans/plans.service.js';
import { failureOf, type Round, type RoundResult } from './round.js';
import { ScheduledPlans } from './scheduled-plans.js';

const NOTHING_WAITS = 'No workload waits for a node.';

/** A round waits for any fallback, which knows the flavors that have just failed, as a new plan would not. */
const isBusy = ({ state }: Context) =>
  [...state.ledger.orders.values()].some(({ followUp }) => followUp);

/** One round of scheduled scale-out, for the cluster's pending workloads. */
@Injectable()
export class ScaleOutRounds {
  constructor(
    private readonly plans: PlansService,
    private readonly planner: Planner,
    private readonly scheduledPlans: ScheduledPlans,
  ) {}

  async run(cluster: Cluster, round: Round): Promise<RoundResult> {
    const { schedule } = cluster.policy.scaleOut;
    const task = await cluster.writer.submit(async (transaction) => {
      requireFresh(cluster, transaction);
      const context = transaction.context();
      if (context.state.snapshot.pending.length === 0) return NOTHING_WAITS;
      if (!isInWindow(schedule, context.now))
        return 'Workloads wait, but this is outside the windows.';
      if (isBusy(context)) return 'It waits for a fallback.';
      const ordered = await countScheduledSince(
        transaction.sql,
        cluster.id,
        'NODE_ORDER',
        context.now - HOUR_MS,
      );
      const request = {
        clusterId: cluster.id,
        maxNodes: Math.max(0, schedule.maxNodesPerHour - ordered),
      };
      return this.plans.taskFor(cluster, transaction, 'SCALE_OUT', request);
    });
    if (typeof task === 'string')
      return this.scheduledPlans.review(
        cluster,
        round,
        { summary: task },
        () => task !== NOTHING_WAITS,
      );

    const planned = await this.planner.plan(task);
    const { outcome, summary } = planned.answer;
    if (stepsOf(planned.answer).length === 0)
      return this.scheduledPlans.review(
        cluster,
        round,
        { summary, failure: failureOf(planned.answer) },
        () => outcome !== 'NOTHING_TO_DO',
      );
    return this.scheduledPlans.propose(cluster, round, { task, planned, isBusy });
  }
}
