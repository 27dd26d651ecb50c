// Checks planned moves against a state that may have changed since.
import type { Check } from '../fit/check.js';
import type { Filtering } from '../fit/filters.js';
import type { Cargo, PlannedMove, Purpose } from '../ledger/move.js';
import { PluginFailure } from '../runner.js';
import type { Context } from '../context.js';
import { Draft } from '../state/draft.js';
import { Gains } from './gain.js';
import { cargoOf } from './migrant.js';
import { hardObstacle, movingObstacle } from './mobility.js';
import { Party } from './party.js';

export type Route = Omit<PlannedMove, 'id'>;

export interface Stale {
  readonly code: string;
  readonly reason: string;
}

function limitsFor(party: Party, purpose: Purpose | undefined): Check[] {
  if (purpose === undefined) return [];
  return purpose === 'evacuate' ? party.promiseLimits() : party.reliefLimits();
}

/** The party that can make one step now, or why it cannot. */
export async function checkStep(
  context: Context,
  filtering: Filtering,
  step: readonly Route[],
): Promise<Party | Stale> {
  const { index, snapshot } = context.state;
  const positions: number[] = [];
  for (const { workloadId, fromNodeId } of step) {
    const position = index.unfinishedWorkload(workloadId);
    if (position === undefined) return { code: 'GONE', reason: `${workloadId} is gone.` };
    const { nodeId } = snapshot.workloads[position]!;
    if (nodeId !== fromNodeId)
      return { code: 'MOVED', reason: `${workloadId} is now on ${nodeId}.` };
    const obstacle = hardObstacle(context, position);
    if (obstacle) return { code: obstacle.code, reason: `${workloadId} ${obstacle.problem}.` };
    positions.push(position);
  }

  const { toNodeId, purpose } = step[0]!;
  const target = index.nodePosition(toNodeId);
  if (target === undefined) return { code: 'GONE', reason: `${toNodeId} is gone.` };
  try {
    const party = new Party(
      context,
      positions,
      await Party.filtersFor(context, filtering, positions),
    );
    const failed = [...party.checks(), ...limitsFor(party, purpose)].find(
      (check) => !check.passes(target),
    );
    return failed ? { code: failed.code, reason: `${toNodeId} ${failed.problem(target)}.` } : party;
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
    return { code: 'FILTERED', reason: error.message };
  }
}

export function stepsOf<Entry extends Route>(moves: readonly Entry[]): Entry[][] {
  const steps = new Map<number, Entry[]>();
  for (const move of moves) steps.set(move.step, [...(steps.get(move.step) ?? []), move]);
  return [...steps.values()];
}

function alreadyMoving(context: Context, step: readonly Route[]): Stale | undefined {
  for (const { workloadId } of step) {
    const position = context.state.index.unfinishedWorkload(workloadId);
    const obstacle = position === undefined ? undefined : movingObstacle(context, position);
    if (obstacle) return { code: obstacle.code, reason: `${workloadId} ${obstacle.problem}.` };
  }
  return undefined;
}

export type Verdict<Entry> = { readonly move: Entry } & ({ readonly cargo: Cargo[] } | Stale);

/** Walks a plan in order, each step on the state that the valid ones before it leave. */
export async function verifyPlan<Entry extends Route>(
  context: Context,
  filtering: Filtering,
  moves: readonly Entry[],
) {
  const { state } = context;
  const verdicts: Verdict<Entry>[] = [];
  const gains = new Gains(state, moves);
  const draft = new Draft(state.load);
  try {
    for (const step of stepsOf(moves)) {
      const party = alreadyMoving(context, step) ?? (await checkStep(context, filtering, step));
      const checked = (party instanceof Party && gains.objectionTo(step)) || party;
      if (checked instanceof Party) {
        checked.moveTo(state.index.nodePosition(step[0]!.toNodeId)!, draft);
        gains.add(step);
        verdicts.push(
          ...step.map((move, at) => ({ move, cargo: cargoOf(state, checked.members[at]!) })),
        );
      } else verdicts.push(...step.map((move) => ({ move, ...checked })));
    }
  } finally {
    draft.revert();
  }
  return withoutIdleSteps(verdicts);
}

/** A strategy may raise the imbalance to prepare for later steps, which is in vain once they are stale. */
function withoutIdleSteps<Entry extends Route>(verdicts: Verdict<Entry>[]): Verdict<Entry>[] {
  const lastPlanned = verdicts.findLastIndex(({ move }) => move.lowers);
  const lastValid = verdicts.findLastIndex((verdict) => verdict.move.lowers && 'cargo' in verdict);
  return verdicts.map((verdict, at) => {
    const { move } = verdict;
    const isIdle =
      'cargo' in verdict && move.purpose === 'balance' && at > lastValid && at < lastPlanned;
    const reason = `${move.workloadId} would only prepare for steps that no longer hold.`;
    return isIdle ? { move, code: 'NO_GAIN', reason } : verdict;
  });
}
