import {
  hasEnded,
  isInWindow,
  isMaintaining,
  poolAllocations,
  stepsOf,
  type Context,
  type PoolAllocation,
} from '@berth/engine';
import { Injectable } from '@nestjs/common';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { Planner } from '../planner/planner.js';
import { PlansService } from '../plans/plans.service.js';
import { failureOf, type Round, type RoundResult } from './round.js';
import { ScheduledPlans } from './scheduled-plans.js';

const MAX_NOTES = 5;

/** By pool, how many rounds in a row it has been below the threshold. */
type Streaks = Map<string, number>;

const unpack = (memory: Uint8Array | null): Streaks =>
  new Map(memory && (JSON.parse(Buffer.from(memory).toString()) as [string, number][]));
const pack = (streaks: Streaks) => Buffer.from(JSON.stringify([...streaks]));
const percent = (share: number) => `${Math.round(share * 100)}%`;

function isChanging({ state: { ledger } }: Context, poolId: string): boolean {
  return [...ledger.removals.values(), ...ledger.orders.values()].some(
    (action) => action.poolId === poolId && !hasEnded(action.status),
  );
}

/** Why a pool that is below the threshold is left alone this round, if it is. */
function obstacleTo(
  context: Context,
  { poolId, spareNodes, mustStayUp }: PoolAllocation,
  streak: number,
): string | undefined {
  const { schedule } = context.policy.scaleIn;
  if (spareNodes <= 0) return 'it is at its minimum';
  if (mustStayUp !== undefined) return `its nodes must stay up: ${mustStayUp}`;
  if (streak < schedule.holdRounds) return `only for ${streak} of ${schedule.holdRounds} rounds`;
  if (!isInWindow(schedule, context.now)) return 'this is outside the windows';
  if (isMaintaining(context)) return 'a maintenance is under way';
  if (isChanging(context, poolId)) return 'its nodes are already coming or going';
  return context.state.ledger.poolCooldown({ poolId }, context.now) && 'it is cooling down';
}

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
    const { threshold, maxNodes } = cluster.policy.scaleIn.schedule;
    const before = unpack(round.memory);
    const low = await cluster.writer.submit((transaction) => {
      requireFresh(cluster, transaction);
      const context = transaction.context();
      return poolAllocations(context)
        .filter(({ share }) => share < threshold)
        .map((pool) => {
          const streak = (before.get(pool.poolId) ?? 0) + 1;
          return { ...pool, streak, obstacle: obstacleTo(context, pool, streak) };
        });
    });
    const memory = pack(new Map(low.map(({ poolId, streak }) => [poolId, streak])));
    if (low.some(({ obstacle }) => obstacle === undefined))
      await this.poller.pollForPlans(cluster.id);

    const notes: string[] = [];
    let failure: string | undefined;
    for (const { poolId, share, spareNodes, obstacle } of low) {
      const standing = `Pool ${poolId} is ${percent(share)} allocated`;
      if (obstacle !== undefined) {
        notes.push(`${standing}, but ${obstacle}.`);
        continue;
      }
      const request = { clusterId: cluster.id, poolId, count: Math.min(maxNodes, spareNodes) };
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
          carried: { memory },
        });
      }
      failure ??= failureOf(planned.answer);
      notes.push(`${standing}. ${planned.answer.summary}`);
    }
    const summary =
      notes.slice(0, MAX_NOTES).join(' ') ||
      `No pool is less than ${percent(threshold)} allocated.`;
    return this.scheduledPlans.review(cluster, round, { memory, summary, failure }, ({ request }) =>
      low.some(({ poolId }) => poolId === (request as { poolId?: string }).poolId),
    );
  }
}
