// The limits on parallel moves.
import type { Executors } from '../ledger/action.js';
import { kindOfMove, type Move } from '../ledger/move.js';
import type { Context } from '../state/context.js';

/** For the moves that Berth carries out. A client sets its own pace, unless the policy has limits. */
const DEFAULT_LIMITS = { maxParallel: 3, maxParallelPerNode: 2 };

export const isUnderWay = ({ status }: Move) =>
  status === 'RUNNING' || status === 'AWAITING_CLIENT';

export function hasSlot(
  { policy }: Context,
  executors: Executors,
  underWay: readonly Move[],
  move: Move,
): boolean {
  // A backend moves one disk of a workload at a time.
  if (move.disk && underWay.some(({ workloadId }) => workloadId === move.workloadId)) return false;
  const usual =
    executors[kindOfMove(move)] === 'berth'
      ? DEFAULT_LIMITS
      : { maxParallel: Infinity, maxParallelPerNode: Infinity };
  const { maxParallel = usual.maxParallel, maxParallelPerNode = usual.maxParallelPerNode } =
    policy.migration;
  const busyWith = (nodeId: string) =>
    underWay.filter(({ fromNodeId, toNodeId }) => fromNodeId === nodeId || toNodeId === nodeId)
      .length;
  return (
    underWay.length < maxParallel &&
    Math.max(busyWith(move.fromNodeId), busyWith(move.toNodeId)) < maxParallelPerNode
  );
}
