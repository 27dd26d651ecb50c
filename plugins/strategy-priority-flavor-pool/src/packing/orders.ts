// The orders in which greedy packing takes the items.
import { hasTags, type Item } from '../model.js';
import { scarcityScale, shareScale, sizeOf, type Problem } from './problem.js';

/**
 * A stable sort in which keys that differ by rounding alone are equal. Each key and position are
 * packed into one whole number, as a typed array sorts many times faster than objects do.
 */
function ascending(items: readonly Item[], keyOf: (item: Item) => number): Item[] {
  const count = items.length;
  const keys = new Float64Array(count);
  let largest = 0;
  for (let position = 0; position < count; position++) {
    keys[position] = keyOf(items[position]!);
    largest = Math.max(largest, Math.abs(keys[position]!));
  }
  let precision = 1e12;
  while ((2 * largest * precision + 2) * count > Number.MAX_SAFE_INTEGER) precision /= 10;
  const offset = Math.ceil(largest * precision);
  for (let position = 0; position < count; position++) {
    keys[position] = (Math.round(keys[position]! * precision) + offset) * count + position;
  }
  keys.sort();
  return items.map((_, rank) => items[keys[rank]! % count]!);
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
