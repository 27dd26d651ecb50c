// How level a cluster is. The figures are shares of a node, so that a resource which is all but idle counts for little.
import { TIE_TOLERANCE } from '@berth/sdk';
import { sumBy } from '../collections/collections.js';
import type { Level, Unevenness } from '../ledger/maintenance.js';
import type { Usage } from '../policy/policy.js';
import { loadsOf } from './imbalance.js';
import { RESOURCES, type Resource } from './peak.js';
import type { State } from './state.js';

/** By resource and node, how far its load is above that of all the ready nodes together. */
export function excessOf(state: State, usage: Usage): Record<Resource, Float64Array> {
  const [loads, nodes] = [loadsOf(state, usage), state.readyNodes()];
  const excess = (size: 'cpuCores' | 'memoryMiB') => {
    const [used, totals] = [loads[size], state.index[size]];
    const mean = sumBy(nodes, (node) => used[node]!) / sumBy(nodes, (node) => totals[node]!);
    return used.map((amount, node) => amount / totals[node]! - mean);
  };
  return { cpu: excess('cpuCores'), memory: excess('memoryMiB') };
}

export function levelOf(state: State, usage: Usage): Level {
  const nodes = state.readyNodes();
  const unevenness = (excess: Float64Array): Unevenness => ({
    deviation: Math.sqrt(sumBy(nodes, (node) => excess[node]! ** 2) / nodes.length) || 0,
    above: nodes.reduce((most, node) => Math.max(most, excess[node]!), 0),
    below: nodes.reduce((most, node) => Math.max(most, -excess[node]!), 0),
  });
  const { cpu, memory } = excessOf(state, usage);
  return { cpu: unevenness(cpu), memory: unevenness(memory) };
}

export function isAsLevel(now: Level, found: Level): boolean {
  return RESOURCES.every((resource) =>
    (['deviation', 'above', 'below'] as const).every(
      (figure) => now[resource][figure] <= found[resource][figure] + TIE_TOLERANCE,
    ),
  );
}
