import { cancelAction, hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { endRemoval } from './removals.js';
import { cancelOrder } from './orders.js';
import type { Context } from '../state/context.js';
import { isInWindow } from '../policy/windows.js';

const PAUSED = 'Automatic action was paused.';

/** The sections of the policy that have a schedule. */
export const SCHEDULED = ['rebalance', 'scaleIn', 'scaleOut'] as const;
export type Scheduled = (typeof SCHEDULED)[number];

/** Why a schedule's actions may not start now, if they may not. */
export function automationObstacle(
  { state, policy, now }: Context,
  section: Scheduled,
): string | undefined {
  const { schedule } = policy[section];
  if (state.ledger.pause) return PAUSED;
  if (schedule.mode !== 'auto') return 'The schedule is not set to auto.';
  return isInWindow(schedule, now) ? undefined : "The schedule's window has closed.";
}

function cancelQueued(
  context: Context,
  reasonFor: (section: Scheduled) => string | undefined,
): LedgerEvent[] {
  return [...context.state.ledger.moves.values()]
    .filter(({ automatic, status }) => automatic && status === 'QUEUED')
    .flatMap(({ id, purpose }) => {
      const reason = reasonFor(purpose === 'scaleIn' ? purpose : 'rebalance');
      return reason === undefined ? [] : [cancelAction(context, id, reason)];
    });
}

/** Cancels the queued automatic steps that may no longer start. */
export function haltAutomation(context: Context): LedgerEvent[] {
  const removals = [...context.state.ledger.removals.values()].filter(
    ({ automatic, status }) => automatic && status === 'QUEUED',
  );
  const reason = removals.length > 0 && automationObstacle(context, 'scaleIn');
  return [
    ...cancelQueued(context, (section) => automationObstacle(context, section)),
    ...(reason ? removals.map(({ id }) => cancelAction(context, id, reason)) : []),
  ];
}

export function pauseAutomation(context: Context, reason: string | null): LedgerEvent[] {
  if (context.state.ledger.pause) return [];
  // The client may have begun on these, so they keep their room until it is known how they went.
  const offered = [...context.state.ledger.moves.values()]
    .filter(({ automatic, status }) => automatic && status === 'AWAITING_CLIENT')
    .map(({ id }) => ({ ...cancelAction(context, id, PAUSED), staysCharged: true }));
  const { removals, orders } = context.state.ledger;
  const undrained = [...removals.values()]
    .filter(
      ({ automatic, status, stage }) =>
        automatic && !hasEnded(status) && stage !== 'draining' && stage !== 'drained',
    )
    .flatMap((removal) => endRemoval(context, removal, { status: 'CANCELLED', reason: PAUSED }));
  const unsent = [...orders.values()]
    .filter(({ automatic }) => automatic)
    .flatMap((order) => cancelOrder(context, order, PAUSED));
  return [
    { type: 'automation.paused', reason },
    ...cancelQueued(context, () => PAUSED),
    ...offered,
    ...undrained,
    ...unsent,
  ];
}

export function resumeAutomation({ state }: Context): LedgerEvent[] {
  return state.ledger.pause ? [{ type: 'automation.resumed' }] : [];
}
