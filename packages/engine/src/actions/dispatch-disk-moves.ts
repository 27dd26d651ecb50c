// The part of a dispatch that is about disk moves. They share their slots with migrations.
import type { Violation } from '../constraints/check.js';
import { STORAGE_LIMIT } from '../constraints/disk-moves.js';
import { INSUFFICIENT_STORAGE } from '../constraints/storage.js';
import { cancelAction, type Executors } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Move } from '../ledger/move.js';
import { diskMoveObjection } from '../plan/verify-disk-moves.js';
import type { Context } from '../state/context.js';
import { endMove, isDiskOnTarget } from './moves.js';
import { hasSlot, isUnderWay } from './slots.js';
import { startAction } from './start.js';

/** Whether an objection could be gone once a snapshot has shown the end of a move that has begun. */
function mayBeTemporary({ code }: Violation, move: Move, begun: readonly Move[]): boolean {
  if (code === 'LOCKED') return begun.some(({ workloadId }) => workloadId === move.workloadId);
  // A copy counts twice on its target while it is being made: in the storage's use, and as held room.
  const lacksRoom = code === STORAGE_LIMIT || code === INSUFFICIENT_STORAGE;
  return (
    lacksRoom &&
    begun.some(
      ({ disk, status }) => disk?.toStorageId === move.disk!.toStorageId && status !== 'CANCELLED',
    )
  );
}

/** `decided` is what the same dispatch has done to the other steps. */
export function dispatchDiskMoves(
  context: Context,
  executors: Executors,
  decided: readonly LedgerEvent[],
): LedgerEvent[] {
  const { state } = context;
  const moves = [...state.ledger.moves.values()];
  const queued = moves.filter(({ disk, status }) => disk && status === 'QUEUED');
  const begun = moves.filter(({ status }) => status !== 'QUEUED');
  const started = new Set(
    decided.map((event) => event.type === 'action.started' && event.actionId),
  );
  const underWay = moves.filter((move) => isUnderWay(move) || started.has(move.id));

  return state.peek(() => {
    for (const { id } of queued) state.lift(state.chargesOf(id));
    return queued.flatMap((move): LedgerEvent[] => {
      // An earlier request, which seemed lost, may have arrived after all. The connector then says how it went.
      const hasArrived = isDiskOnTarget(context, move);
      if (hasArrived && executors.DISK_MOVE === 'client')
        return endMove(context, move, { status: 'SUCCEEDED', reason: null });
      const isNext = hasSlot(context, executors, underWay, move);
      const objection =
        isNext && !hasArrived && diskMoveObjection(context, move, move.toNodeId, move.disk!);
      if (objection && !mayBeTemporary(objection, move, begun))
        return [cancelAction(context, move.id, `The step is stale: ${objection.problem}.`)];
      state.add(state.chargesOf(move.id));
      if (!isNext || objection) return [];
      underWay.push(move);
      return [startAction(context, executors, 'DISK_MOVE', move.id)];
    });
  });
}
