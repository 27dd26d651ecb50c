import type { Effort } from '../effort.js';
import type { Item, NewNode } from '../model.js';
import { Bin, fitsIn } from './bin.js';
import { shareScale, type Problem } from './problem.js';

/** How many items a node chooses among, which keeps the work linear. */
const WINDOW = 256;

/** Deals a sorted list into hands of a window each, so that every window has a mix of sizes. */
function dealt(items: readonly Item[]): Item[] {
  const hands = Array.from({ length: Math.ceil(items.length / WINDOW) }, (): Item[] => []);
  items.forEach((item, position) => hands[position % hands.length]!.push(item));
  return hands.flat();
}

/** The position of the item whose needs best match the room that the node has left, or -1. */
function bestMatch(bin: Bin, choice: readonly Item[], scale: Float64Array): number {
  const { free } = bin;
  let best = -1;
  let bestScore = -Infinity;
  for (let position = 0; position < choice.length; position++) {
    const item = choice[position]!;
    if (!fitsIn(item.needs, free)) continue;
    let score = 0;
    for (let r = 0; r < free.length; r++) {
      score += item.needs[r]! * free[r]! * scale[r]! * scale[r]!;
    }
    if (score > bestScore && bin.allows(item)) {
      best = position;
      bestScore = score;
    }
  }
  return best;
}

/**
 * Fills one node at a time by the dot product of needs and free room, which pairs CPU-heavy
 * workloads with memory-heavy ones (Panigrahy et al., "Heuristics for Vector Bin Packing", 2011).
 */
export function bestFill(problem: Problem, items: readonly Item[], effort: Effort): NewNode[] {
  const ledger = problem.ledger.fork();
  const scale = shareScale(problem.capacity);
  const queue = dealt(items).reverse();
  const choice: Item[] = [];
  const bins: Bin[] = [];
  for (;;) {
    while (choice.length < WINDOW && queue.length > 0) choice.push(queue.pop()!);
    const first = choice.shift();
    if (!first) return bins;
    const offer = ledger.emptiest(problem.offers, (each) => ledger.admits(each, first));
    if (!offer) continue;

    const bin = new Bin(ledger, offer, [first]);
    bins.push(bin);
    for (let next; (next = bestMatch(bin, choice, scale)) >= 0;) {
      bin.add(choice.splice(next, 1)[0]!);
      if (queue.length > 0) choice.push(queue.pop()!);
    }
    effort.spend(bin.items.length * choice.length);
  }
}
