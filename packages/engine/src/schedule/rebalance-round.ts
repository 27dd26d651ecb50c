// One round of scheduled rebalancing: whether the cluster calls for a plan, and on which use it is made.
import type { Snapshot } from '@berth/sdk';
import { isInWindow } from '../policy/windows.js';
import type { RebalanceRequest, RebalanceResult } from '../questions/rebalance/rebalance.js';
import { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import type { UseHistory } from '../state/smoothing.js';
import { SnapshotIndex } from '../state/snapshot-index.js';
import { JudgedUse } from './judged-use.js';

/** The numbers of moves that are tried in turn, when a larger plan does not help over the whole day. */
const SMALLER_PLANS = [2, 1];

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
  return { allowed: Math.min(maxMigrations, left), whyNone: undefined };
}

/**
 * A move that has `lowers` is cancelled if it gains nothing at the moment that it is to start. That
 * must not befall one that is made for the busy hours. It still has to fit, and to keep the limits.
 */
function forBusyHours<Result extends RebalanceResult>(
  result: Result,
  { index, snapshot }: ClusterState,
  use: JudgedUse,
): Result {
  const migrations = result.answer.migrations.map((move) => {
    const { lowers: _, ...lasting } = move;
    return use.goesByHours(snapshot.nodes[index.nodePosition(move.fromNodeId)!]!) ? lasting : move;
  });
  return { ...result, answer: { ...result.answer, migrations } };
}

/**
 * `history` has the context's snapshot in it already. While `isSeeding`, its hours are left aside: the
 * workloads that the backend has not been asked about would pass for idle.
 */
export async function playRound<Result extends RebalanceResult>(
  context: Context,
  { history, isSeeding, ...last }: RoundInput & { history: UseHistory; isSeeding: boolean },
  rebalance: (state: ClusterState, request: RebalanceRequest) => Promise<Result>,
): Promise<RoundOutcome<Result>> {
  const { state, policy } = context;
  const { threshold, spread, peak, margin, percentile } = policy.rebalance.schedule;
  const hasHours = percentile !== 'none' && !isSeeding && policy.rebalance.usage === 'measured';
  const use = new JudgedUse(state.snapshot, history, hasHours ? percentile : undefined);
  const ask = async (snapshot: Snapshot, maxMigrations = 0) => {
    const request = { maxMigrations, threshold, spread, peak, margin };
    const judged =
      snapshot === state.snapshot
        ? state
        : new ClusterState(new SnapshotIndex(snapshot), state.observedAt, state.ledger);
    const result = await rebalance(judged, request);
    return { result, request, snapshot, summary: result.answer.summary };
  };

  let seen = use.hasUsual ? await ask(use.usual()) : undefined;
  const isUsual = seen?.result.triggered === true;
  if (!seen || !isUsual) {
    // An average outlasts its cause, so the use of the moment has to trigger the round as well.
    seen = await ask(state.snapshot);
    if (seen.result.triggered) seen = await ask(use.averaged());
  }
  if (!seen.result.triggered) return { ...seen, streak: 0 };

  const streak = last.streak + 1;
  if (seen.result.answer.outcome === 'STRATEGY_FAILED')
    return { ...seen, streak, cause: 'a plugin that fails' };
  const { cause: load } = seen.result;
  const cause = load
    ? `${load}${isUsual ? ' in the busy hours' : ''}`
    : 'a workload that is out of place';
  const { allowed, whyNone } = allowanceOf(context, streak, last.movesThisHour);
  if (whyNone)
    return { ...seen, streak, cause, summary: `It is triggered by ${cause}, but ${whyNone}.` };

  const judged = use.forPlanning();
  for (const most of new Set([allowed, ...SMALLER_PLANS.filter((moves) => moves < allowed)])) {
    const planned = await ask(judged, most);
    if (!planned.result.triggered) return { ...planned, streak };
    const { migrations, peak: aim } = planned.result.answer;
    const onlyRelieves =
      aim && migrations.length > 0 && migrations.every(({ purpose }) => purpose === 'balance');
    if (onlyRelieves && use.hasUsual && !use.isRelievedBy(migrations)) continue;
    const summary = `It is triggered by ${cause}. ${planned.summary}`;
    return { ...planned, result: forBusyHours(planned.result, state, use), streak, cause, summary };
  }
  const summary = `It is triggered by ${cause}, but the moves that it finds would gain too little over the whole day.`;
  return { ...seen, streak, cause, summary };
}
