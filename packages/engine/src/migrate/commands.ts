// Starting and ending migrations, as events for the ledger.
import type { Filtering } from '../fit/filters.js';
import { sentences } from '../format.js';
import { cancelAction, hasEnded, type EndStatus } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Move, PlannedMove } from '../ledger/move.js';
import type { Context } from '../context.js';
import { verifyPlan } from './verify.js';

const MAX_FAILURES = 3;

/** Verifies a plan again, charges the moves that still hold, and cancels the rest. */
export async function queueMoves(
  context: Context,
  filtering: Filtering,
  plan: { decisionId: string; automatic: boolean; moves: readonly PlannedMove[] },
): Promise<LedgerEvent[]> {
  const { decisionId, automatic } = plan;
  const { index, snapshot } = context.state;
  return (await verifyPlan(context, filtering, plan.moves)).map((verdict, at, verdicts) => {
    const { id, step, workloadId, fromNodeId, toNodeId, purpose, lowers } = verdict.move;
    if ('reason' in verdict)
      return cancelAction(context, id, `The plan is stale: ${verdict.reason}`);
    // The first partner is judged for them all. Once it has left, the others have to follow.
    const leads = verdicts[at - 1]?.move.step !== step;
    const move: Move = {
      id,
      step,
      workloadId,
      fromNodeId,
      toNodeId,
      ...(leads && purpose && { purpose }),
      ...(leads && lowers && { lowers }),
      decisionId,
      automatic,
      cargo: verdict.cargo,
      wasRunning: snapshot.workloads[index.workloadPosition(workloadId)!]!.state === 'running',
      status: 'QUEUED',
      endedAt: null,
    };
    return { type: 'action.queued', actionId: id, move };
  });
}

export interface Ending {
  readonly status: EndStatus;
  readonly reason: string | null;
  /** It did not succeed, and yet the workload may have moved. */
  readonly uncertain?: boolean;
  /** The workload ran before, and does not now. */
  readonly leftDown?: boolean;
}

/** Lets its workload rest, so that it is not planned again at once. */
function endingOf(
  { policy, now }: Context,
  move: Move,
  { status, reason, uncertain = false }: Ending,
  planFailures?: number,
): LedgerEvent[] {
  const succeeded = status === 'SUCCEEDED';
  const events: LedgerEvent[] = [
    {
      type: 'action.ended',
      actionId: move.id,
      status,
      reason,
      endedAt: now,
      staysCharged: succeeded || uncertain,
      ...(planFailures !== undefined && { planFailures }),
    },
  ];
  if (policy.migration.cooldownSeconds > 0) {
    events.push({
      type: 'cooldown.started',
      workloadId: move.workloadId,
      reason: `It ${succeeded ? 'moved' : 'could not be moved'} to ${move.toNodeId}`,
      until: now + policy.migration.cooldownSeconds * 1000,
    });
  }
  return events;
}

/** Ends a move that was started. After a few failures, or one that left a workload down, its plan halts. */
export function endMove(context: Context, move: Move, ending: Ending): LedgerEvent[] {
  if (ending.status !== 'FAILED') return endingOf(context, move, ending);
  const { state, policy, now } = context;
  const failures = (state.ledger.moves.get(move.id)?.planFailures ?? 0) + 1;
  const events = endingOf(context, move, ending, failures);
  if (!ending.leftDown && failures < MAX_FAILURES) return events;

  const down = `${move.workloadId} ran before its move to ${move.toNodeId}, and does not now`;
  const cause = ending.leftDown ? down : `${failures} of its moves failed`;
  const reason = sentences(`The plan halted, because ${cause}.`, ending.reason ?? undefined);
  const rest = [...state.ledger.moves.values()].filter(
    ({ id, decisionId }) => decisionId === move.decisionId && id !== move.id,
  );
  // The client may have begun on what it was offered, so that keeps its room until a snapshot says.
  for (const { id, status } of rest) {
    if (status === 'AWAITING_CLIENT')
      events.push({ ...cancelAction(context, id, reason), staysCharged: true });
    else events.push(...cancelMoves(context, [id], reason));
  }
  if (ending.leftDown && policy.nodeCooldownSeconds > 0) {
    const until = now + policy.nodeCooldownSeconds * 1000;
    events.push({ type: 'cooldown.started', nodeId: move.toNodeId, reason: down, until });
  }
  return events;
}

/** Ends a move that nobody has followed, by what the snapshot shows of its workload. */
export function endByOutcome(context: Context, move: Move, reason: string | null): LedgerEvent[] {
  const { index, snapshot } = context.state;
  const workload = snapshot.workloads[index.unfinishedWorkload(move.workloadId) ?? -1];
  if (workload?.nodeId !== move.toNodeId)
    return endingOf(context, move, { status: 'FAILED', reason, uncertain: true });
  if (!move.wasRunning || workload.state === 'running')
    return endingOf(context, move, { status: 'SUCCEEDED', reason });
  const down = `${move.workloadId} is on ${move.toNodeId}, but it ran before and does not now.`;
  const ending = { status: 'FAILED', reason: sentences(reason ?? undefined, down) } as const;
  return endingOf(context, move, ending);
}

/** Cancels what has not begun. A running move goes on if it has been requested, and is never requested anew. */
export function cancelMoves(
  context: Context,
  actionIds: readonly string[],
  reason: string,
): LedgerEvent[] {
  return actionIds.flatMap((actionId): LedgerEvent[] => {
    const move = context.state.ledger.moves.get(actionId);
    if (!move || hasEnded(move.status) || move.withdrawn !== undefined) return [];
    return [
      move.status === 'RUNNING'
        ? { type: 'action.withdrawn', actionId, reason }
        : cancelAction(context, actionId, reason),
    ];
  });
}

/** Ends the moves that a client has not reported in time, by what the snapshot shows. */
export function endUnreported(context: Context): LedgerEvent[] {
  return [...context.state.ledger.moves.values()]
    .filter(
      ({ status, reportBy = Infinity }) => status === 'AWAITING_CLIENT' && context.now >= reportBy,
    )
    .flatMap((move) => endByOutcome(context, move, 'The client did not report it in time.'));
}
