import { EXIT_ERROR, EXIT_NO_FIT } from '../exit-codes.js';
import type { JsonFlags } from '../flags/shared.js';
import { printJson } from '../output.js';
import { fallsShort, hasStatus, type Plan } from './plan.js';

/** Ends a command on the plan as it was last seen: its JSON, if asked for, and its exit code. */
export function conclude(plan: Plan, { json }: JsonFlags): void {
  if (json) printJson(plan);
  if (plan.outcome === 'STRATEGY_FAILED') throw new Error(plan.summary);
  if (hasStatus(plan, 'FAILED', 'CANCELLED')) process.exitCode = EXIT_ERROR;
  else if (fallsShort(plan)) process.exitCode = EXIT_NO_FIT;
}
