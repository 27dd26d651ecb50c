import { cancelAction, hasEnded, type ActionStatus, type LiveAction } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isMaintaining } from './maintenance.js';
import type { Move } from '../ledger/move.js';
import type { Order } from '../ledger/order.js';
import type { Removal } from '../ledger/removal.js';
import { takeBack } from './moves.js';
import { cancelRemoval } from './removals.js';
import { cancelOrder } from './orders.js';
import type { Context } from '../state/context.js';
import { isInWindow } from '../policy/windows.js';

export const PAUSED = 'Automatic action was paused.';

/** The sections of the policy that have a schedule. */
export const SCHEDULED = [
  'rebalance',
  'scaleIn',
  'scaleOut',
  'consolidate',
  'balanceStorage',
] as const;
export type Scheduled = (typeof SCHEDULED)[number];

/** Why a schedule's actions may not start now, if they may not. */
export function automationObstacle(context: Context, section: Scheduled): string | undefined {
  const { state, policy, now } = context;
  const { schedule } = policy[section];
  if (state.ledger.pause) return PAUSED;
  if (section !== 'scaleOut' && isMaintaining(context)) return 'A maintenance is under way.';
  if (schedule.mode !== 'auto') return 'The schedule is not set to auto.';
  return isInWindow(schedule, now) ? undefined : "The schedule's window has closed.";
}

/** The schedule that an automatic action belongs to. */
export function scheduleOf(action: Move | Removal | Order): Scheduled {
  if (action.consolidates) return 'consolidate';
  if ('nodeId' in action) return 'scaleIn';
  if ('flavorId' in action) return 'scaleOut';
  if (action.disk) return 'balanceStorage';
  return action.purpose === 'scaleIn' ? 'scaleIn' : 'rebalance';
}

const automaticOf = <Action extends LiveAction>(actions: ReadonlyMap<string, Action>) =>
  [...actions.values()].filter(({ automatic }) => automatic);

/** Cancels the queued automatic steps that may no longer start, and the replacements that were ordered for them. */
export function haltAutomation(context: Context): LedgerEvent[] {
  const { moves, removals, orders } = context.state.ledger;
  const steps = [...automaticOf(moves), ...automaticOf(removals)].flatMap((action) => {
    const reason = action.status === 'QUEUED' && automationObstacle(context, scheduleOf(action));
    return reason ? [cancelAction(context, action.id, reason)] : [];
  });
  const replacements = automaticOf(orders).flatMap((order) => {
    const reason = order.consolidates && automationObstacle(context, 'consolidate');
    return reason ? cancelOrder(context, order, reason) : [];
  });
  return [...steps, ...replacements];
}

/** What any pause cancels of the schedules' work. */
export function cancelAutomatic(context: Context): LedgerEvent[] {
  const { moves, removals, orders } = context.state.ledger;
  const movesIn = (wanted: ActionStatus) =>
    automaticOf(moves).filter(({ status }) => status === wanted);
  const undrained = automaticOf(removals)
    .filter(({ status, stage }) => !hasEnded(status) && stage !== 'draining' && stage !== 'drained')
    .flatMap((removal) => cancelRemoval(context, removal, PAUSED));
  return [
    ...movesIn('QUEUED').map(({ id }) => cancelAction(context, id, PAUSED)),
    ...movesIn('AWAITING_CLIENT').map((move) => takeBack(context, move, PAUSED)),
    ...undrained,
    ...automaticOf(orders).flatMap((order) => cancelOrder(context, order, PAUSED)),
  ];
}

export function pauseAutomation(context: Context, reason: string | null): LedgerEvent[] {
  if (context.state.ledger.pause) return [];
  return [{ type: 'automation.paused', reason }, ...cancelAutomatic(context)];
}

export function resumeAutomation({ state }: Context): LedgerEvent[] {
  return state.ledger.pause ? [{ type: 'automation.resumed' }] : [];
}
