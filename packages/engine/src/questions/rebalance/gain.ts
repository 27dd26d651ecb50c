import { sumBy } from '../../collections/collections.js';
import { busiestMeanOf } from '../../state/busy-hours.js';
import { peakOf, pressureOf, type Shares } from '../../state/peak.js';
import type { State } from '../../state/state.js';
import type { Aim } from '../moves/aim.js';

/**
 * What a plan gains for a strategy that lowers the peak: the largest share of its excess over the mean
 * that any load loses. It is 0 when the plan only shifts a high load from one node to another.
 */
export function reliefGained(state: State, aim: Aim, before: Shares): number {
  const after = aim.shares();
  const nodes = state.readyNodes();
  const lowersPeak = peakOf(state, after)!.load < peakOf(state, before)!.load;
  let gain = 0;
  for (const resource of ['cpu', 'memory', 'promised'] as const) {
    const [was, is] = [before[resource], after[resource]];
    if (!lowersPeak && pressureOf(state, is) >= pressureOf(state, was) * (1 - 1e-12)) continue;
    // Nodes whose busiest hours differ can all be lowered, so theirs is no mean to aim for.
    const mean =
      aim.goesByHours && resource !== 'promised'
        ? busiestMeanOf(state, aim.usage, resource === 'cpu' ? 'cpuCores' : 'memoryMiB')
        : sumBy(nodes, (node) => was[node]!) / nodes.length;
    for (const node of nodes)
      if (was[node]! > mean)
        gain = Math.max(gain, Math.min(1, (was[node]! - is[node]!) / (was[node]! - mean)));
  }
  return gain;
}
