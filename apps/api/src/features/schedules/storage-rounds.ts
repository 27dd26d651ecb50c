import {
  HOUR_MS,
  isInWindow,
  isTakenBack,
  listed,
  overfullStorages,
  stepsOf,
  type Context,
} from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { countScheduledSince } from '../../store/repositories/actions.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { Planner } from '../planner/planner.js';
import { PlansService } from '../plans/plans.service.js';
import type { Round, RoundResult } from './round.js';
import { ScheduledPlans } from './scheduled-plans.js';

const isBusy = ({ state }: Context) =>
  [...state.ledger.moves.values()].some((move) => move.disk && !isTakenBack(move));

/** One round of scheduled storage balancing. Only a round that finds a plan stores a decision. */
@Injectable()
export class StorageRounds {
  constructor(
    private readonly poller: Poller,
    private readonly plans: PlansService,
    private readonly planner: Planner,
    private readonly scheduledPlans: ScheduledPlans,
  ) {}

  async run(cluster: Cluster, round: Round): Promise<RoundResult> {
    const { maxMoves, schedule } = cluster.policy.balanceStorage;
    const seen = await cluster.writer.submit(async (transaction) => {
      requireFresh(cluster, transaction);
      const context = transaction.context();
      if (isBusy(context)) return undefined;
      const [overfull, isOpen] = [overfullStorages(context), isInWindow(schedule, context.now)];
      const moved = await countScheduledSince(
        transaction.sql,
        cluster.id,
        'DISK_MOVE',
        context.now - HOUR_MS,
      );
      return { overfull, isOpen, movesLeft: schedule.maxMovesPerHour - moved };
    });
    // A backend is slow to show freed room, so the rounds are counted afresh after a move.
    if (!seen) return { streak: 0, summary: 'It waits for the disk moves that are under way.' };

    const { overfull, isOpen, movesLeft } = seen;
    const streak = overfull.length > 0 ? round.streak + 1 : 0;
    const withoutPlan = (summary: string) =>
      this.scheduledPlans.review(cluster, round, { streak, summary }, () => streak > 0);
    if (streak === 0) return withoutPlan('No storage is above its limit.');
    const cause = listed(overfull);
    const obstacle = [
      streak < schedule.holdRounds && `only for ${streak} of ${schedule.holdRounds} rounds`,
      !isOpen && 'outside its windows',
      movesLeft <= 0 && "it has used up this hour's moves",
    ].find(Boolean);
    if (obstacle) return withoutPlan(`It is triggered by ${cause}, but ${obstacle}.`);

    await this.poller.pollForPlans(cluster.id);
    const request = {
      clusterId: cluster.id,
      maxMoves: Math.min(maxMoves, movesLeft),
      heedCooldowns: true,
    };
    const task = await cluster.writer.submit((transaction) =>
      this.plans.taskFor(cluster, transaction, 'BALANCE_STORAGE', request),
    );
    const planned = await this.planner.plan(task);
    if (stepsOf(planned.answer).length === 0) return withoutPlan(planned.answer.summary);
    return this.scheduledPlans.propose(cluster, round, {
      task,
      planned,
      cause,
      isBusy,
      carried: { streak },
    });
  }
}
