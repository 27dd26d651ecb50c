import type { LedgerEvent } from '../ledger/ledger.js';
import { cancelAction } from '../migrate/commands.js';
import type { Scene } from '../scene.js';
import { isInWindow } from './windows.js';

const PAUSED = 'Automatic action was paused.';

/** Why a schedule's moves may not start now, if they may not. */
export function automationObstacle({ state, policy, now }: Scene): string | undefined {
  const { schedule } = policy.rebalance;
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
  return cancelQueued(scene, automationObstacle(scene));
}

export function pauseAutomation(scene: Scene, reason: string | null): LedgerEvent[] {
  if (scene.state.ledger.pause) return [];
  // The client may have begun on these, so they keep their room until a snapshot says.
  const offered = [...scene.state.ledger.moves.values()]
    .filter(({ automatic, status }) => automatic && status === 'AWAITING_CLIENT')
    .map(({ id }) => ({ ...cancelAction(scene, id, PAUSED), staysCharged: true }));
  return [{ type: 'automation.paused', reason }, ...cancelQueued(scene, PAUSED), ...offered];
}

export function resumeAutomation({ state }: Scene): LedgerEvent[] {
  return state.ledger.pause ? [{ type: 'automation.resumed' }] : [];
}
