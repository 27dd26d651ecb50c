// The orders in which greedy packing takes the items.
import { hasTags, type Item } from '../model.js';
import { scarcityScale, shareScale, sizeOf, type Problem } from './problem.js';

/** Keys that differ by rounding alone are equal, and keep their order. */
const KEY_PRECISION = 1e12;

function ascending(items: readonly Item[], keyOf: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, key: Math.round(keyOf(item) * KEY_PRECISION) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

export function largestFirst(items: readonly Item[], scale: Float64Array): Item[] {
  return ascending(items, (item) => -sizeOf(item, scale));
}

/** By CPU and memory share and, where there are extra resources, by all shares. */
export function decreasingOrders({ items, capacity }: Problem): Item[][] {
  const all = shareScale(capacity);
  const cpuAndMemory = all.map((unit, r) => (r < 2 ? unit : 0));
  const scales = capacity.length > 3 ? [cpuAndMemory, all] : [cpuAndMemory];
  return scales.map((scale) => largestFirst(items, scale));
}

/** Those that take the least room for each of their workloads come first. */
export function cheapestFirst(problem: Problem, items = problem.items): Item[] {
  const scale = scarcityScale(problem);
  return ascending(items, (item) => sizeOf(item, scale) / item.workloads);
}

/** Reorders so that the items with the fewest zones open the nodes, then those with tags. */
export function choosiestFirst({ ledger, offers }: Problem, items: readonly Item[]): Item[] {
  return ascending(items, (item) => {
    const choices = offers.reduce((sum, offer) => sum + Number(ledger.admits(offer, item)), 0);
    return choices - (hasTags(item.inZone) ? 0.5 : hasTags(item.onNode) ? 0.25 : 0);
  });
}
