import {
  isChanging,
  lowPools,
  stepsOf,
  withShrinking,
  type Context,
  type ScaleInMemory,
} from '@berth/engine';
import { Injectable } from '@nestjs/common';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { Planner } from '../planner/planner.js';
import { PlansService } from '../plans/plans.service.js';
import { failureOf, pack, unpack, type Round, type RoundResult } from './round.js';
import { ScheduledPlans } from './scheduled-plans.js';

const MAX_NOTES = 5;

const percent = (share: number) => `${Math.round(share * 100)}%`;

/** One round of scheduled scale-in: the emptiest pool that has stayed below the threshold, and can, shrinks. */
@Injectable()
export class ScaleInRounds {
  constructor(
    private readonly poller: Poller,
    private readonly plans: PlansService,
    private readonly planner: Planner,
    private readonly scheduledPlans: ScheduledPlans,
  ) {}

  async run(cluster: Cluster, round: Round): Promise<RoundResult> {
    const { threshold } = cluster.policy.scaleIn.schedule;
    const { low, memory } = await cluster.writer.submit((transaction) => {
      requireFresh(cluster, transaction);
      return lowPools(transaction.context(), unpack<ScaleInMemory>(round));
    });
    if (low.some(({ obstacle }) => obstacle === undefined))
      await this.poller.pollForPlans(cluster.id);

    const notes: string[] = [];
    let failure: string | undefined;
    for (const { poolId, share, count, obstacle } of low) {
      const standing = `Pool ${poolId} is ${percent(share)} allocated`;
      if (obstacle !== undefined) {
        notes.push(`${standing}, but ${obstacle}.`);
        continue;
      }
      const request = { clusterId: cluster.id, poolId, count };
      const task = await cluster.writer.submit((transaction) =>
        this.plans.taskFor(cluster, transaction, 'SCALE_IN', request),
      );
      const planned = await this.planner.plan(task);
      if (stepsOf(planned.answer).length > 0) {
        const isBusy = (context: Context) => isChanging(context, poolId);
        return this.scheduledPlans.propose(cluster, round, {
          task,
          planned,
          isBusy,
          carried: { memory: pack(memory) },
          onStart: (context) => ({
            memory: pack({
              ...memory,
              growth: withShrinking(context, memory.growth, planned.answer),
            }),
          }),
        });
      }
      failure ??= failureOf(planned.answer);
      notes.push(`${standing}. ${planned.answer.summary}`);
    }
    const summary =
      notes.slice(0, MAX_NOTES).join(' ') ||
      `No pool is less than ${percent(threshold)} allocated.`;
    return this.scheduledPlans.review(
      cluster,
      round,
      { memory: pack(memory), summary, failure },
      ({ request }) => low.some(({ poolId }) => poolId === (request as { poolId?: string }).poolId),
    );
  }
}
