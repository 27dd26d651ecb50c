// What the ledger needs once its log has gone back in time, and so no longer says what was done.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Context } from '../state/context.js';
import { sentences } from '../text/format.js';
import { takeBack } from './moves.js';
import { cancelPlans } from './queue.js';

const CANCELLED = 'The log went back in time, so this may have been done or cancelled already.';

/** An earlier pause keeps its reason, so that whoever resumes reads both. */
export function pauseForLoss({ state }: Context, loss: string): LedgerEvent[] {
  const earlier = state.ledger.pause?.reason;
  if (earlier?.includes(loss)) return [];
  const reason = sentences(loss, earlier && `It was paused before: ${earlier}`);
  return [{ type: 'automation.paused', reason, historyLost: true }];
}

/**
 * Cancels every plan that is under way, an operator's too, since any step may have been carried out
 * in the entries that are lost. What the backend is known to have is followed to its end.
 */
export function cancelForLoss(context: Context): LedgerEvent[] {
  const { unfinished, moves } = context.state.ledger;
  const decisionIds = new Set(unfinished.map(({ decisionId }) => decisionId));
  return cancelPlans(context, decisionIds, CANCELLED).flatMap((event) => {
    // Nobody has vouched for the moves that the client was offered, so they keep their room.
    if (event.type === 'action.observed') return [];
    const move = event.type === 'action.ended' ? moves.get(event.actionId) : undefined;
    return move?.status === 'AWAITING_CLIENT' ? takeBack(context, move, CANCELLED) : event;
  });
}
