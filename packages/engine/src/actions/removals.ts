// Starting and ending removals, as events for the ledger.
import { hasEnded, type EndStatus } from '../ledger/action.js';
import { MAX_REMOVAL_COOLDOWN_SECONDS, type LedgerEvent } from '../ledger/ledger.js';
import { isInTransit } from '../ledger/order.js';
import { isTerminating, type Removal } from '../ledger/removal.js';
import type { Context } from '../state/context.js';
import { startCooldown } from './cooldowns.js';
import { namedNode, nodeNameIn } from '../text/names.js';

/** Each removal that succeeds or fails replaces this cooldown with its own. */
const BEGAN = 'A scale-in has begun.';

function coolDown(context: Context, { poolId, decisionId }: Removal, reason: string) {
  const { cooldownSeconds } = context.policy.scaleIn;
  return poolId === null
    ? []
    : startCooldown(context, cooldownSeconds, { poolId, decisionId }, reason);
}

/** A schedule would choose the same node again, and evict its work each time. The wait doubles from an hour. */
function backOff(context: Context, { nodeId }: Removal, reason: string | null) {
  const { ledger, index } = context.state;
  const failedRemovals = (ledger.removalCooldowns.get(nodeId)?.failedRemovals ?? 0) + 1;
  return startCooldown(
    context,
    Math.min(3600 * 2 ** (failedRemovals - 1), MAX_REMOVAL_COOLDOWN_SECONDS),
    { ...namedNode(index, nodeId), failedRemovals },
    `Its scheduled removal failed${reason ? `: ${reason}` : '.'}`,
  );
}

export function deadlineOfRemoval({ policy, now }: Context): number {
  return now + policy.scaleIn.timeoutSeconds * 1000;
}

/** Keeps a second scale-in off the pools that a plan has begun on. */
export function coolPoolsDown(context: Context, removals: readonly Removal[]): LedgerEvent[] {
  const byPool = new Map(removals.map((removal) => [removal.poolId, removal]));
  return [...byPool.values()].flatMap((removal) => coolDown(context, removal, BEGAN));
}

export interface RemovalEnding {
  readonly status: EndStatus;
  readonly reason: string | null;
  /** The connector removes the records of terminated nodes, or readies them for the machine's next start. */
  readonly purges?: boolean;
  /** What Berth did to the node has been undone already. */
  readonly restored?: boolean;
}

/** A node that Berth has touched and that stays is put back as a follow-up. */
export function endRemoval(
  context: Context,
  removal: Removal,
  { status, reason, purges, restored }: RemovalEnding,
): LedgerEvent[] {
  const succeeded = status === 'SUCCEEDED';
  const touched = removal.stage !== undefined;
  const followUp = succeeded ? touched && purges && 'purge' : touched && !restored && 'restore';
  const outcome = `${nodeNameIn(removal)} ${succeeded ? 'was' : 'could not be'} removed.`;
  return [
    {
      type: 'action.ended',
      actionId: removal.id,
      status,
      reason,
      endedAt: context.now,
      staysCharged: succeeded || touched,
      ...(followUp && { followUp }),
    },
    ...(status === 'CANCELLED' ? [] : coolDown(context, removal, outcome)),
    ...(status === 'FAILED' && removal.automatic ? backOff(context, removal, reason) : []),
  ];
}

/** A termination that the backend may have goes on to its end, but is not requested again. */
export function cancelRemoval(context: Context, removal: Removal, reason: string): LedgerEvent[] {
  if (!isTerminating(removal)) return endRemoval(context, removal, { status: 'CANCELLED', reason });
  return removal.withdrawn === undefined
    ? [{ type: 'action.withdrawn', actionId: removal.id, reason }]
    : [];
}

/** A pool that has lost nothing to a plan has no need to cool down once the last of its removals is cancelled. */
export function liftNeedlessCooldowns(
  { state }: Context,
  isCancelled: (removal: Removal) => boolean,
): LedgerEvent[] {
  const open = [...state.ledger.removals.values()].filter(({ status }) => !hasEnded(status));
  return [...state.ledger.poolCooldowns.values()]
    .filter(({ reason, decisionId, poolId }) => {
      const own = open.filter((one) => one.decisionId === decisionId && one.poolId === poolId);
      return reason === BEGAN && own.length > 0 && own.every(isCancelled);
    })
    .map((cooldown) => ({ type: 'cooldown.cleared', ...cooldown }));
}

export function cancelRemovals(
  context: Context,
  decisionId: string,
  reason: string,
): LedgerEvent[] {
  const { removals, poolCooldowns } = context.state.ledger;
  const open = [...removals.values()].filter(
    (removal) => removal.decisionId === decisionId && !hasEnded(removal.status),
  );
  // This also serves a plan whose removals have all been cancelled one by one.
  const needless = [...poolCooldowns.values()].filter(
    (cooldown) => cooldown.decisionId === decisionId && cooldown.reason === BEGAN,
  );
  return [
    ...open.flatMap((removal) => cancelRemoval(context, removal, reason)),
    ...needless.map((cooldown): LedgerEvent => ({ type: 'cooldown.cleared', ...cooldown })),
  ];
}

/** Work must not hop to a node that is about to go too, so none is drained until all are cordoned. */
export function siblingsAreCordoned({ state }: Context, { decisionId }: Removal): boolean {
  return ![...state.ledger.removals.values()].some(
    ({ status, stage = 'cordoning', ...other }) =>
      other.decisionId === decisionId && status === 'RUNNING' && stage === 'cordoning',
  );
}

/** The pool's removals that are under way, in the order in which they were queued. */
function runningIn({ state }: Context, poolId: string | null): Removal[] {
  return [...state.ledger.removals.values()].filter(
    (removal) => removal.poolId === poolId && removal.status === 'RUNNING',
  );
}

export function removalsAhead(context: Context, { id, poolId }: Removal): Removal[] {
  const running = runningIn(context, poolId);
  return running.slice(
    0,
    Math.max(
      0,
      running.findIndex((removal) => removal.id === id),
    ),
  );
}

/** A termination is changing the pool's size, and the backend does not show that yet. */
export function isShrinking(context: Context, poolId: string | null): boolean {
  return runningIn(context, poolId).some(({ stage }) => stage === 'terminating');
}

/**
 * What a drained node's termination waits for, since a pool takes one change at a time. An order is
 * followed by the pool's size until it ends, so it must not see that size fall.
 */
export function whyTerminationWaits(context: Context, removal: Removal): string | undefined {
  const isGrowing = [...context.state.ledger.orders.values()].some(
    (order) =>
      order.poolId === removal.poolId &&
      (order.status === 'RUNNING' || isInTransit(context, order)),
  );
  if (isGrowing) return 'an order in its pool to end';
  const isNext = !removalsAhead(context, removal).some(({ stage }) => stage === 'drained');
  return isNext && !isShrinking(context, removal.poolId)
    ? undefined
    : 'another node of its pool to be terminated';
}
