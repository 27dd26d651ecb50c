// A round of scheduled scale-in: which pools are low, and which of those may shrink.
import { isMaintaining } from '../actions/maintenance.js';
import { isInWindow } from '../policy/windows.js';
import { poolAllocations, type PoolAllocation } from '../questions/scale-in/allocation.js';
import type { Context } from '../state/context.js';
import { isChanging, shrinkingTest, watchGrowth, type Growth } from './growth.js';

/** It is plain JSON, and is carried from round to round. */
export interface ScaleInMemory {
  /** By pool, how many rounds in a row it has been below the threshold. */
  readonly streaks?: readonly (readonly [string, number])[];
  readonly growth?: Growth;
}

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

/** The pools that are below the threshold, the emptiest first, each with why it is left alone this round if it is. */
export function lowPools(context: Context, before: ScaleInMemory) {
  const { threshold, holdRounds, intervalSeconds, maxNodes } = context.policy.scaleIn.schedule;
  const streaks = new Map(before.streaks);
  const growth = watchGrowth(context, before.growth);
  const whyNot = shrinkingTest(context, growth, holdRounds * intervalSeconds);
  const low = poolAllocations(context)
    .filter(({ share }) => share < threshold)
    .map((pool) => {
      const { poolId, share, spareNodes } = pool;
      const streak = (streaks.get(poolId) ?? 0) + 1;
      const obstacle = obstacleTo(context, pool, streak) ?? whyNot(poolId);
      return { poolId, share, streak, obstacle, count: Math.min(maxNodes, spareNodes) };
    });
  const memory = { streaks: low.map(({ poolId, streak }) => [poolId, streak] as const), growth };
  return { low, memory };
}
