// What the ledger needs once its log has gone back in time, and so no longer says what was done.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Context } from '../state/context.js';
import { sentences } from '../text/format.js';
import { takeBack } from './moves.js';
import { hasEnded } from '../ledger/action.js';
import { isTerminating } from '../ledger/removal.js';
import { cordon } from './nodes.js';
import { removedNode } from '../plan/verify-removals.js';
import { cancelPlans } from './queue.js';

const CANCELLED = 'The log went back in time, so this may have been done or cancelled already.';
const MAY_BE_LEAVING = 'the log went back in time while it was being removed';

/** An earlier pause keeps its reason, so that whoever resumes reads both. */
export function pauseForLoss({ state }: Context, loss: string): LedgerEvent[] {
  const earlier = state.ledger.pause?.reason;
  if (earlier?.includes(loss)) return [];
  const reason = sentences(loss, earlier && `It was paused before: ${earlier}`);
  return [{ type: 'automation.paused', reason, historyLost: true }];
}

/** Its machine may have been drained and be about to go off, so it must not take work again unseen. */
function cordonLeavingNodes(context: Context): LedgerEvent[] {
  const { removals, cordons } = context.state.ledger;
  return [...removals.values()]
    .filter((one) => !hasEnded(one.status) && !isTerminating(one) && !cordons.has(one.nodeId))
    .filter((removal) => removedNode(context, removal) !== undefined)
    .flatMap(({ nodeId }) => cordon(context, nodeId, MAY_BE_LEAVING));
}

/**
 * Cancels every plan that is under way, an operator's too, since any step may have been carried out
 * in the entries that are lost. What the backend is known to have is followed to its end.
 */
export function cancelForLoss(context: Context): LedgerEvent[] {
  const { unfinished, moves } = context.state.ledger;
  const decisionIds = new Set(unfinished.map(({ decisionId }) => decisionId));
  const cancelled = cancelPlans(context, decisionIds, CANCELLED).flatMap((event) => {
    // Nobody has vouched for the moves that the client was offered, so they keep their room.
    if (event.type === 'action.observed') return [];
    const move = event.type === 'action.ended' ? moves.get(event.actionId) : undefined;
    return move?.status === 'AWAITING_CLIENT' ? takeBack(context, move, CANCELLED) : event;
  });
  return [...cancelled, ...cordonLeavingNodes(context)];
}
