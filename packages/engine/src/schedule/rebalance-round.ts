// One round of scheduled rebalancing: whether the cluster calls for a plan, and on which use it is made.
import type { Snapshot } from '@berth/sdk';
import { isInWindow } from '../policy/windows.js';
import type { RebalanceRequest, RebalanceResult } from '../questions/rebalance/rebalance.js';
import { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import type { UseHistory } from '../state/smoothing.js';
import { SnapshotIndex } from '../state/snapshot-index.js';
import { plural } from '../text/format.js';
import { withAverages, withUsualUse } from './judged-use.js';

export interface RoundInput {
  /** How many rounds in a row were triggered before this one. */
  readonly streak: number;
  /** How many moves the schedule has queued in the last hour. */
  readonly movesThisHour: number;
}

export interface RoundOutcome<Result> {
  /** With `request` and `snapshot`, what a decision needs in order to replay. */
  readonly result: Result;
  readonly request: RebalanceRequest;
  readonly snapshot: Snapshot;
  readonly streak: number;
  /** Given while there is cause for a plan, such as "pve3's memory at 96%". */
  readonly cause?: string;
  /** For a round that has no moves. */
  readonly summary: string;
}

/** How many migrations a round may plan, and if none, why. */
function allowanceOf({ policy, now }: Context, streak: number, movesThisHour: number) {
  const { schedule, maxMigrations } = policy.rebalance;
  const none = (whyNone: string) => ({ allowed: 0, whyNone });
  if (streak < schedule.holdRounds)
    return none(`only for ${streak} of ${schedule.holdRounds} rounds`);
  if (!isInWindow(schedule, now)) return none('outside its windows');
  const left = schedule.maxMovesPerHour - movesThisHour;
  if (left <= 0) return none(`has used its ${schedule.maxMovesPerHour} moves an hour`);
  // A search is dear, and a cause that has outlasted one seldom changes within minutes.
  const pause = Math.ceil(schedule.holdRounds / 3);
  const wait = (pause - ((streak - schedule.holdRounds) % pause)) % pause;
  if (wait > 0) return none(`looks for a plan again in ${plural(wait, 'round')}`);
  return { allowed: Math.min(maxMigrations, left), whyNone: undefined };
}

/**
 * `history` has the context's snapshot in it already, and is carried on to the next round. While `isSeeding`, its hours are left aside: the
 * workloads that the backend has not been asked about would pass for idle.
 */
export async function playRound<Result extends RebalanceResult>(
  context: Context,
  { history, isSeeding, ...last }: RoundInput & { history: UseHistory; isSeeding: boolean },
  rebalance: (state: ClusterState, request: RebalanceRequest) => Promise<Result>,
): Promise<RoundOutcome<Result>> {
  const { state, policy } = context;
  const { threshold, spread, peak, margin, busyHours } = policy.rebalance.schedule;
  const hasHours = busyHours && !isSeeding && policy.rebalance.usage === 'measured';
  const present = hasHours ? withUsualUse(state.snapshot, history) : state.snapshot;
  const ask = async (snapshot: Snapshot, maxMigrations = 0) => {
    const request = { maxMigrations, threshold, spread, peak, margin };
    const judged =
      snapshot === state.snapshot
        ? state
        : new ClusterState(
            new SnapshotIndex(snapshot, state.index),
            state.observedAt,
            state.ledger,
          );
    const result = await rebalance(judged, request);
    return { result, request, snapshot, summary: result.answer.summary };
  };

  // An average outlasts its cause, so the use of the moment has to trigger the round as well.
  let seen = await ask(present);
  if (seen.result.triggered) seen = await ask(withAverages(present, history, 'average'));
  // A workload that stays out of place triggers every round, and must not let a spike skip the hold.
  history.loadStreak = seen.result.cause ? Math.min(history.loadStreak, last.streak) + 1 : 0;
  if (!seen.result.triggered) return { ...seen, streak: 0 };

  const streak = last.streak + 1;
  if (seen.result.answer.outcome === 'STRATEGY_FAILED')
    return { ...seen, streak, cause: 'a plugin that fails' };
  const { cause = 'a workload that is out of place' } = seen.result;
  const { allowed, whyNone } = allowanceOf(
    context,
    history.loadStreak || streak,
    last.movesThisHour,
  );
  if (whyNone)
    return { ...seen, streak, cause, summary: `It is triggered by ${cause}, but ${whyNone}.` };

  const planned = await ask(withAverages(present, history, 'steady'), allowed);
  if (!planned.result.triggered) return { ...planned, streak };
  return { ...planned, streak, cause, summary: `It is triggered by ${cause}. ${planned.summary}` };
}
