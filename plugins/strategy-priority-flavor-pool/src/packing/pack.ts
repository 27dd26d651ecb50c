import type { Effort } from '../effort.js';
import { compareMerit, packingOf, type Merit, type Packing } from '../merit.js';
import { hasTags, itemsOf, leftOut, workloadsOf, type Item, type NewNode } from '../model.js';
import { bestFill } from './best-fill.js';
import { fewestNodes } from './bounds.js';
import { firstFit } from './first-fit.js';
import { cheapestFirst, choosiestFirst, decreasingOrders, largestFirst } from './orders.js';
import { problemOf, scarcityScale, type Problem } from './problem.js';
import { Search } from './search.js';

/** What sorting and placing one item costs, in steps. */
const FIRST_FIT_STEPS = 100;

/** Up to this many, every greedy order is tried. */
const FEW_WORKLOADS = 500;

/** Whether it matters to some item which of the offers its node is of. */
function zonesDiffer({ offers, items }: Problem): boolean {
  const isChoosy = (item: Item) =>
    hasTags(item.inZone) || offers.some(({ takes }) => !takes[item.index]);
  return offers.length > 1 && items.some(isChoosy);
}

function better(best: Packing, nodes: readonly NewNode[]): Packing {
  const packing = packingOf(nodes);
  return compareMerit(packing, best) < 0 ? packing : best;
}

/** Adds what still fits of the other items, cheapest first. */
export function topUp(problem: Problem, nodes: readonly NewNode[]): readonly NewNode[] {
  const others = leftOut(problem.items, nodes);
  return others.length > 0 ? firstFit(problem, cheapestFirst(problem, others), nodes) : nodes;
}

/** The packing that is made whatever the effort: first-fit decreasing, or a better one. */
export function draft(problem: Problem, bound: Merit): Packing {
  const all = workloadsOf(problem.items);
  let best = packingOf([]);
  const attempt = (items: readonly Item[]) => (best = better(best, firstFit(problem, items)));
  // With room for only a few, taking the largest first is not worth the time.
  const roomForMost = bound.workloads >= all / 2 || all <= FEW_WORKLOADS;
  if (roomForMost) for (const order of decreasingOrders(problem)) attempt(order);
  if (best.workloads < all) attempt(cheapestFirst(problem));
  if (roomForMost && compareMerit(best, bound) > 0 && zonesDiffer(problem)) {
    attempt(choosiestFirst(problem, largestFirst(problem.items, scarcityScale(problem))));
  }
  return best;
}

/** The problem on the offers with the largest nodes alone, if its zones differ in that. */
function onLargestNodes(problem: Problem): Problem | undefined {
  const largest = problem.offers.filter(({ capacity }) =>
    capacity.every((amount, r) => amount === problem.capacity[r]),
  );
  const differ = largest.length > 0 && largest.length < problem.offers.length;
  return differ ? problemOf(problem.ledger, largest, problem.items) : undefined;
}

/** Tries further greedy orders and then a search, until the bound or the effort is reached. */
export function refine(problem: Problem, start: Packing, bound: Merit, effort: Effort): Packing {
  let best = start;
  const finished = () => effort.spent || compareMerit(best, bound) <= 0;
  if (finished()) return best;

  // Where limits bind, the draft has chosen the items, and others join if a tighter fit allows.
  const order = largestFirst(itemsOf(start.nodes), scarcityScale(problem));
  const largest = onLargestNodes(problem);
  const greedy = [
    () => firstFit(problem, choosiestFirst(problem, order)),
    () => bestFill(problem, choosiestFirst(problem, order), effort),
    ...(largest ? [() => firstFit(largest, choosiestFirst(largest, order))] : []),
  ];
  for (const pack of greedy) {
    best = better(best, topUp(problem, pack()));
    effort.spend(FIRST_FIT_STEPS * problem.items.length);
    if (finished()) return best;
  }

  const search = new Search(problem, best.nodes, effort);
  search.houseMore(bound.workloads - best.workloads);
  search.dropNodes(fewestNodes(problem, itemsOf(search.nodes)));
  return better(best, topUp(problem, search.nodes));
}
