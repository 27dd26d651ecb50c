// What no packing can beat. They spare the flavors that cannot win, and end a search early.
import { PACKING_SLACK } from '@berth/sdk';
import { groupBy } from '../group-by.js';
import type { Merit } from '../merit.js';
import { workloadsOf, type Item } from '../model.js';
import type { Problem } from './problem.js';

/** Keeps a bound on the safe side of rounding. */
const MARGIN = 1e-9;
/** Items of which more than this fit a node are bounded by their volume alone. */
const MOST_PER_NODE = 256;
const BANDS = 1024;

function nodesForResource(items: readonly Item[], r: number, capacity: number): number {
  const byFit = new Int32Array(MOST_PER_NODE + 1);
  let volume = 0;
  for (const { needs } of items) {
    volume += needs[r]!;
    const fit = Math.floor(capacity / needs[r]! + MARGIN);
    if (fit <= MOST_PER_NODE) byFit[fit]!++;
  }
  // A node holds at most k of the items that are too large for k + 1 to fit.
  let nodes = volume / capacity;
  for (let k = 1, large = 0; k <= MOST_PER_NODE; k++) {
    large += byFit[k]!;
    nodes = Math.max(nodes, large / k);
  }
  return Math.ceil(nodes - MARGIN);
}

/** Items with the same `aloneBy` need a node each. */
function loners(items: readonly Item[]): Item[][] {
  return groupBy(
    items.filter((item) => item.aloneBy !== undefined),
    (item) => item.aloneBy,
  );
}

export function fewestNodes({ capacity }: Problem, items: readonly Item[]): number {
  return Math.max(
    loners(items).reduce((most, group) => Math.max(most, group.length), 1),
    ...capacity.map((amount, r) => nodesForResource(items, r, amount + PACKING_SLACK)),
  );
}

/** The most workloads that a number of nodes could house, by one rule. */
type Ceiling = (nodes: number) => number;

/**
 * By one resource, smallest first. Sorting is by bands of size, and the band that fits in part is
 * counted as if all were as small as its least.
 */
function resourceCeiling(items: readonly Item[], r: number, capacity: number): Ceiling {
  const counts = new Float64Array(BANDS);
  const volumes = new Float64Array(BANDS);
  const least = new Float64Array(BANDS).fill(Infinity);
  for (const { needs, workloads } of items) {
    const size = needs[r]! / workloads;
    // The root makes the bands narrowest among the small sizes, which are the ones that count.
    const band = Math.min(BANDS - 1, Math.floor(Math.sqrt(size / capacity) * BANDS));
    counts[band]! += workloads;
    volumes[band]! += needs[r]!;
    if (size < least[band]!) least[band] = size;
  }
  return (nodes) => {
    let count = 0;
    let left = nodes * capacity * (1 + MARGIN);
    for (let band = 0; band < BANDS; band++) {
      if (volumes[band]! > left) return count + Math.floor(left / least[band]!);
      count += counts[band]!;
      left -= volumes[band]!;
    }
    return count;
  };
}

function antiAffinityCeiling(items: readonly Item[]): Ceiling {
  const all = workloadsOf(items);
  const groups = loners(items).map((group) => ({
    workloads: workloadsOf(group),
    perNode: group.reduce((most, item) => Math.max(most, item.workloads), 0),
  }));
  return (nodes) =>
    groups.reduce((sum, group) => sum - Math.max(0, group.workloads - nodes * group.perNode), all);
}

/** Where the limits rule out housing everything. */
function withinRoom({ items, capacity, room }: Problem): { workloads: number; nodes: number } {
  const ceilings = [
    antiAffinityCeiling(items),
    ...Array.from(capacity, (amount, r) => resourceCeiling(items, r, amount + PACKING_SLACK)),
  ];
  const most: Ceiling = (nodes) => Math.min(...ceilings.map((ceiling) => ceiling(nodes)));
  const workloads = Math.min(workloadsOf(items) - 1, most(room));
  return { workloads, nodes: most(room - 1) < workloads ? room : 1 };
}

/** The most workloads that could be housed, and the least that housing so many could cost. */
export function bestPossible(problem: Problem): Merit {
  const { items, offers, room } = problem;
  const nodesForAll = fewestNodes(problem, items);
  const { workloads, nodes } =
    nodesForAll <= room
      ? { workloads: workloadsOf(items), nodes: nodesForAll }
      : withinRoom(problem);
  return {
    workloads,
    cost: nodes * Math.min(...offers.map(({ cost }) => cost)),
    cpuCores: nodes * Math.min(...offers.map(({ machine }) => machine.cpuCores)),
    memoryMiB: nodes * Math.min(...offers.map(({ machine }) => machine.memoryMiB)),
  };
}
