// What no packing can beat. They spare the flavors that cannot win, and end a search early.
import { PACKING_SLACK } from '@berth/sdk';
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

/** Items that bear a tag and avoid it too need a node each. Each is counted in one such group. */
function loners(items: readonly Item[]): Item[][] {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const { bears, avoids } = item.onNode;
    const tag = avoids.length > 0 ? avoids.find((each) => bears.includes(each)) : undefined;
    if (tag === undefined) continue;
    if (!groups.get(tag)?.push(item)) groups.set(tag, [item]);
  }
  return [...groups.values()];
}

export function fewestNodes({ capacity }: Problem, items: readonly Item[]): number {
  return Math.max(
    loners(items).reduce((most, group) => Math.max(most, group.length), 1),
    ...capacity.map((amount, r) => nodesForResource(items, r, amount + PACKING_SLACK)),
  );
}

/**
 * How many workloads could fit in `nodes` nodes by one resource, smallest first. Sorting is by
 * bands of size, and the band that fits in part is counted as if all were as small as its least.
 */
function workloadsWithin(items: readonly Item[], r: number, capacity: number, nodes: number) {
  const counts = new Float64Array(BANDS);
  const volumes = new Float64Array(BANDS);
  const least = new Float64Array(BANDS).fill(Infinity);
  for (const { needs, workloads } of items) {
    const size = needs[r]! / workloads;
    const band = Math.min(BANDS - 1, Math.floor((size / capacity) * BANDS));
    counts[band]! += workloads;
    volumes[band]! += needs[r]!;
    least[band] = Math.min(least[band]!, size);
  }
  let count = 0;
  let left = nodes * capacity * (1 + MARGIN);
  for (let band = 0; band < BANDS; band++) {
    if (volumes[band]! > left) {
      return count + Math.min(counts[band]!, Math.floor(left / least[band]!));
    }
    count += counts[band]!;
    left -= volumes[band]!;
  }
  return count;
}

function mostWorkloads({ items, capacity, room }: Problem): number {
  const withoutNode = loners(items)
    .filter((group) => group.length > room)
    .flatMap((group) => group.sort((a, b) => b.workloads - a.workloads).slice(room));
  return Math.min(
    workloadsOf(items) - workloadsOf(withoutNode),
    ...capacity.map((amount, r) => workloadsWithin(items, r, amount + PACKING_SLACK, room)),
  );
}

/** The most workloads that could be housed, and the least that housing so many could cost. */
export function bestPossible(problem: Problem): Merit {
  const { items, offers, room } = problem;
  const all = workloadsOf(items);
  const nodesForAll = fewestNodes(problem, items);
  const workloads = nodesForAll <= room ? all : Math.min(all - 1, mostWorkloads(problem));
  const nodes = workloads === all ? nodesForAll : 1;
  return {
    workloads,
    cpuCores: nodes * Math.min(...offers.map(({ flavor }) => flavor.cpuCores)),
    memoryMiB: nodes * Math.min(...offers.map(({ flavor }) => flavor.memoryMiB)),
  };
}
