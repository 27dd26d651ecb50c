import { peakOf, pressureOf, type Shares } from '../../state/peak.js';
import type { State } from '../../state/state.js';

/**
 * What a plan gains for a strategy that lowers the peak: the largest share of its excess over the mean
 * that any load loses. It is 0 when the plan only shifts a high load from one node to another.
 */
export function reliefGained(state: State, before: Shares, after: Shares): number {
  const nodes = [...state.ready.keys()].filter((node) => state.ready[node] === 1);
  const lowersPeak = peakOf(state, after)!.load < peakOf(state, before)!.load;
  let gain = 0;
  for (const resource of ['cpu', 'memory', 'promised'] as const) {
    const [was, is] = [before[resource], after[resource]];
    if (!lowersPeak && pressureOf(state, is) >= pressureOf(state, was) * (1 - 1e-12)) continue;
    const mean = nodes.reduce((sum, node) => sum + was[node]!, 0) / nodes.length;
    for (const node of nodes)
      if (was[node]! > mean)
        gain = Math.max(gain, Math.min(1, (was[node]! - is[node]!) / (was[node]! - mean)));
  }
  return gain;
}
