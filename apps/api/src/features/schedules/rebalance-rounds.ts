import { HOUR_MS, isMaintaining, isTakenBack, stepsOf, type Context } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { countScheduledSince } from '../../store/repositories/actions.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { Planner } from '../planner/planner.js';
import { PlansService } from '../plans/plans.service.js';
import { failureOf, type Round, type RoundResult } from './round.js';
import { ScheduledPlans } from './scheduled-plans.js';
import { Seeder } from './seeder.js';

const isBusy = (context: Context) =>
  isMaintaining(context) ||
  [...context.state.ledger.moves.values()].some((move) => !move.disk && !isTakenBack(move));

/** One round of scheduled rebalancing. Only a round that finds a plan stores a decision. */
@Injectable()
export class RebalanceRounds {
  constructor(
    private readonly poller: Poller,
    private readonly plans: PlansService,
    private readonly planner: Planner,
    private readonly seeder: Seeder,
    private readonly scheduledPlans: ScheduledPlans,
  ) {}

  async run(cluster: Cluster, round: Round): Promise<RoundResult> {
    const { holdRounds } = cluster.policy.rebalance.schedule;
    if (round.streak + 1 >= holdRounds) await this.poller.pollForPlans(cluster.id);

    const begun = await cluster.writer.submit(async (transaction) => {
      requireFresh(cluster, transaction);
      if (isMaintaining(transaction.context())) return 'the maintenance that is';
      if (isBusy(transaction.context())) return 'the migrations that are';
      const task = await this.plans.taskFor(cluster, transaction, 'REBALANCE', undefined);
      const since = task.now - HOUR_MS;
      const movesThisHour = await countScheduledSince(
        transaction.sql,
        cluster.id,
        'MIGRATION',
        since,
      );
      return { task, movesThisHour };
    });
    if (typeof begun === 'string')
      return { streak: 0, summary: `It waits for ${begun} under way.` };

    const { task, movesThisHour } = begun;
    const { planned, request, cause, summary, ...carried } = await this.planner.round({
      ...task,
      movesThisHour,
      streak: round.streak,
      memory: round.memory,
      seeds: await this.seeder.seedsFor(cluster, task, round.memory),
    });
    if (stepsOf(planned.answer).length === 0)
      return this.scheduledPlans.review(
        cluster,
        round,
        { ...carried, summary, failure: failureOf(planned.answer) },
        () => cause !== undefined,
      );
    const found = { task: { ...task, request }, planned, cause, isBusy, carried };
    return this.scheduledPlans.propose(cluster, round, found);
  }
}
