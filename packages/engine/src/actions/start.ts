import type { ActionStarted, Executors } from '../ledger/action.js';
import type { Context } from '../state/context.js';

const SECTIONS = {
  MIGRATION: 'migration',
  DISK_MOVE: 'migration',
  NODE_REMOVAL: 'scaleIn',
  NODE_ORDER: 'scaleOut',
} as const;

/** Hands an action to Berth's runner or to the client. Berth follows a move of its own for as long as it takes. */
export function startAction(
  { policy, now }: Context,
  executors: Executors,
  kind: keyof Executors,
  actionId: string,
): ActionStarted {
  const status = executors[kind] === 'berth' ? 'RUNNING' : 'AWAITING_CLIENT';
  const hasDeadline = SECTIONS[kind] !== 'migration' || status === 'AWAITING_CLIENT';
  const reportBy = hasDeadline ? now + policy[SECTIONS[kind]].timeoutSeconds * 1000 : undefined;
  return { type: 'action.started', actionId, status, reportBy };
}
