import { EXIT_ERROR, EXIT_NO_FIT } from '../exit-codes.js';
import type { JsonFlags } from '../flags/shared.js';
import { printJson } from '../output.js';
import {
  actionsOf,
  fallbacksOf,
  fallsShort,
  isOrder,
  leftWorkloads,
  ownStepsOf,
  type Action,
  type Plan,
} from './plan.js';

/** An order that falls back is judged by its fallback. */
function wentWrong(action: Action): boolean {
  if (isOrder(action) && (action.followingUp || action.fallbackId !== null)) return false;
  return action.status === 'FAILED' || action.status === 'CANCELLED';
}

/** Ends a command on the plan as it was last seen: its JSON, if asked for, and its exit code. */
export function conclude(plan: Plan, { json }: JsonFlags): void {
  if (json) printJson(plan);
  const decisions = [plan, ...fallbacksOf(plan)];
  const broken = decisions.find(({ outcome }) => outcome === 'STRATEGY_FAILED');
  if (broken) throw new Error(broken.summary);
  const judged = plan.kind === 'MAINTAIN' ? ownStepsOf(plan) : actionsOf(plan);
  if (judged.some(wentWrong)) process.exitCode = EXIT_ERROR;
  else if (decisions.some(fallsShort) || leftWorkloads(plan)) process.exitCode = EXIT_NO_FIT;
}
