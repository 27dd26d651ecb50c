// Starting and ending migrations, as events for the ledger.
import type { Filtering } from '../fit/filters.js';
import { cancelAction, hasEnded, type EndStatus } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Move, PlannedMove } from '../ledger/move.js';
import type { Scene } from '../scene.js';
import { verifyPlan } from './verify.js';

/** Verifies a plan again, charges the moves that still hold, and cancels the rest. */
export async function queueMoves(
  scene: Scene,
  filtering: Filtering,
  plan: { decisionId: string; automatic: boolean; moves: readonly PlannedMove[] },
): Promise<LedgerEvent[]> {
  const { decisionId, automatic } = plan;
  return (await verifyPlan(scene, filtering, plan.moves)).map((verdict) => {
    const { id, step, workloadId, fromNodeId, toNodeId } = verdict.move;
    if ('reason' in verdict) return cancelAction(scene, id, `The plan is stale: ${verdict.reason}`);
    const route = { id, step, workloadId, fromNodeId, toNodeId };
    const move: Move = {
      ...route,
      decisionId,
      automatic,
      cargo: verdict.cargo,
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
}

/** Ends a move that was started, and lets its workload rest so that it is not planned again at once. */
export function endMove(
  { policy, now }: Scene,
  move: Move,
  { status, reason, uncertain = false }: Ending,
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

/** Cancels what has not begun. A running move goes on if it has been requested, and is never requested anew. */
export function cancelMoves(
  scene: Scene,
  actionIds: readonly string[],
  reason: string,
): LedgerEvent[] {
  return actionIds.flatMap((actionId): LedgerEvent[] => {
    const move = scene.state.ledger.moves.get(actionId);
    if (!move || hasEnded(move.status) || move.withdrawn !== undefined) return [];
    return [
      move.status === 'RUNNING'
        ? { type: 'action.withdrawn', actionId, reason }
        : cancelAction(scene, actionId, reason),
    ];
  });
}

/** Ends the moves that a client has not reported in time, by what the snapshot shows. */
export function endUnreported(scene: Scene): LedgerEvent[] {
  const { ledger, index, snapshot } = scene.state;
  return [...ledger.moves.values()].flatMap((move) => {
    if (move.status !== 'AWAITING_CLIENT' || scene.now < (move.reportBy ?? Infinity)) return [];
    const workload = snapshot.workloads[index.unfinishedWorkload(move.workloadId) ?? -1];
    const reason = 'The client did not report it in time.';
    return endMove(
      scene,
      move,
      workload?.nodeId === move.toNodeId
        ? { status: 'SUCCEEDED', reason }
        : { status: 'FAILED', reason, uncertain: true },
    );
  });
}
