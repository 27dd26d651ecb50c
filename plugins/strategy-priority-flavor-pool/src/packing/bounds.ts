// What no packing can beat. They spare the flavors that cannot win, and end a search early.
import { PACKING_SLACK } from '@berth/sdk';
import type { Merit } from '../merit.js';
import { workloadsOf, type Item } from '../model.js';
import type { Problem } from './problem.js';

/** Keeps a bound on the safe side of rounding. */
const MARGIN = 1e-9;
/** Items of which more than this fit a node are bounded by their volume alone. */
const MOST_PER_NODE = 256;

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

/** How many workloads fit in `amount` of one resource, smallest first. */
function workloadsWithin(items: readonly Item[], r: number, amount: number): number {
  const shares: number[] = [];
  let volume = 0;
  for (const { needs, workloads } of items) {
    volume += needs[r]!;
    for (let each = 0; each < workloads; each++) shares.push(needs[r]! / workloads);
  }
  if (volume <= amount) return shares.length;
  let [count, used] = [0, 0];
  for (const share of new Float64Array(shares).sort()) if ((used += share) <= amount) count++;
  return count;
}

function mostWorkloads({ items, capacity, room }: Problem): number {
  const withoutNode = loners(items)
    .filter((group) => group.length > room)
    .flatMap((group) => group.sort((a, b) => b.workloads - a.workloads).slice(room));
  return Math.min(
    workloadsOf(items) - workloadsOf(withoutNode),
    ...capacity.map((amount, r) =>
      workloadsWithin(items, r, room * (amount + PACKING_SLACK) * (1 + MARGIN)),
    ),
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
