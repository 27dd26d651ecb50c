import type { Goal } from '../ledger/move.js';
import { figureOf, imbalance, loadsOf } from '../state/imbalance.js';
import { pressureOf, sharesOf } from '../state/peak.js';
import type { State } from '../state/state.js';

/** A move serves its goal if this falls. */
export function figureFor(state: State, goal: Goal): number {
  if (goal.objective !== 'peak') return figureOf(imbalance(state, goal, goal.usage), goal);
  const { cpu, memory } = sharesOf(state, loadsOf(state, goal.usage));
  return pressureOf(state, cpu, memory);
}
