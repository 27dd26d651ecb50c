import { cancelAction, hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { endRemoval } from '../scale-in/commands.js';
import { cancelOrder } from '../scale-out/commands.js';
import type { Scene } from '../scene.js';
import { isInWindow } from './windows.js';

const PAUSED = 'Automatic action was paused.';

/** The sections of the policy that have a schedule. */
export const SCHEDULED = ['rebalance', 'scaleIn', 'scaleOut'] as const;
export type Scheduled = (typeof SCHEDULED)[number];

/** Why a schedule's actions may not start now, if they may not. */
export function automationObstacle(
  { state, policy, now }: Scene,
  section: Scheduled,
): string | undefined {
  const { schedule } = policy[section];
  if (state.ledger.pause) return PAUSED;
  if (schedule.mode !== 'auto') return 'The schedule is not set to auto.';
  return isInWindow(schedule, now) ? undefined : "The schedule's window has closed.";
}

function cancelQueued(scene: Scene, reason: string | undefined): LedgerEvent[] {
  if (reason === undefined) return [];
  return [...scene.state.ledger.moves.values()]
    .filter(({ automatic, status }) => automatic && status === 'QUEUED')
    .map(({ id }) => cancelAction(scene, id, reason));
}

/** Cancels the queued automatic moves that may no longer start. */
export function haltAutomation(scene: Scene): LedgerEvent[] {
  return cancelQueued(scene, automationObstacle(scene, 'rebalance'));
}

export function pauseAutomation(scene: Scene, reason: string | null): LedgerEvent[] {
  if (scene.state.ledger.pause) return [];
  // The client may have begun on these, so they keep their room until a snapshot says.
  const offered = [...scene.state.ledger.moves.values()]
    .filter(({ automatic, status }) => automatic && status === 'AWAITING_CLIENT')
    .map(({ id }) => ({ ...cancelAction(scene, id, PAUSED), staysCharged: true }));
  const { removals, orders } = scene.state.ledger;
  const undrained = [...removals.values()]
    .filter(
      ({ automatic, status, stage }) =>
        automatic && !hasEnded(status) && stage !== 'draining' && stage !== 'drained',
    )
    .flatMap((removal) => endRemoval(scene, removal, { status: 'CANCELLED', reason: PAUSED }));
  const unsent = [...orders.values()]
    .filter(({ automatic }) => automatic)
    .flatMap((order) => cancelOrder(scene, order, PAUSED));
  return [
    { type: 'automation.paused', reason },
    ...cancelQueued(scene, PAUSED),
    ...offered,
    ...undrained,
    ...unsent,
  ];
}

export function resumeAutomation({ state }: Scene): LedgerEvent[] {
  return state.ledger.pause ? [{ type: 'automation.resumed' }] : [];
}
