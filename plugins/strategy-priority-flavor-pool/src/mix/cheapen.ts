// Ruin and recreate: repack a few nodes at a time, in whichever flavors.
import type { Effort } from '../effort.js';
import type { Ledger } from '../ledger.js';
import { itemsOf, type Item, type NewNode } from '../model.js';
import { seededRandom, type Random } from '../packing/random.js';
import { Repacker, valueNode, type ValuedNode } from './repacker.js';
import type { Shape } from './shapes.js';

/**
 * An attempt draws one of these as the most nodes that it repacks, and takes no more once it has
 * `MOST_ITEMS`. Few are quick to try, but only many can merge into one large node.
 */
const MOST_NODES = [5, 5, 5, 32];
const MOST_ITEMS = 60;
/** A small plan needs less than the whole budget. */
const ATTEMPTS_PER_ITEM = 300;
/** The mean rise that is accepted at first, as a share of a node's cost. It falls to none. */
const TOLERANCE = 0.02;
/** An attempt starts from the most wasteful of a random node and up to this many others. */
const PICKS = 3;
const ROUNDING = 1e-10;

const costOf = (nodes: readonly NewNode[]) => nodes.reduce((sum, { offer }) => sum + offer.cost, 0);

const wasteOf = ({ offer, value }: ValuedNode) => offer.cost - value;

/** No mix costs less than any one resource does at its cheapest. */
function lowerBound(shapes: readonly Shape[], items: readonly Item[]): number {
  const costs = shapes[0]!.capacity.map((_, r) => {
    const rates = shapes.map(({ cost, capacity }) =>
      capacity[r]! > 0 ? cost / capacity[r]! : Infinity,
    );
    const need = items.reduce((sum, { needs }) => sum + needs[r]!, 0);
    return need > 0 ? need * Math.min(...rates) : 0;
  });
  return Math.max(...costs) * (1 + ROUNDING);
}

/** Takes a wasteful node and a few random ones off the list. */
function ruin(nodes: ValuedNode[], random: Random): ValuedNode[] {
  const take = (at: number) => {
    const node = nodes[at]!;
    nodes[at] = nodes.at(-1)!;
    nodes.pop();
    return node;
  };
  let worst = random(nodes.length);
  for (let picks = random(PICKS + 1); picks > 0; picks--) {
    const other = random(nodes.length);
    if (wasteOf(nodes[other]!) > wasteOf(nodes[worst]!)) worst = other;
  }
  const taken = [take(worst)];
  let items = taken[0]!.items.length;
  const most = MOST_NODES[random(MOST_NODES.length)]!;
  for (let more = 1 + random(most - 1); more > 0 && nodes.length > 0; more--) {
    taken.push(take(random(nodes.length)));
    items += taken.at(-1)!.items.length;
    if (items >= MOST_ITEMS) break;
  }
  return taken;
}

/** The same items at the lowest cost found. The ledger counts `start` before, and the result after. */
export function cheapen(
  ledger: Ledger,
  shapes: readonly Shape[],
  start: readonly NewNode[],
  effort: Effort,
): readonly NewNode[] {
  const random = seededRandom();
  const repacker = new Repacker(ledger, shapes, random, effort);
  const count = (nodes: readonly NewNode[], change: 1 | -1) => {
    for (const node of nodes) ledger.countNode(node, change);
  };

  // Whatever the effort, each node is repacked once, with the last node of the one before.
  const nodes: ValuedNode[] = [];
  for (const node of start) {
    const old = [valueNode(node, shapes), ...nodes.splice(-1)];
    count(old, -1);
    const fresh = repacker.repack(old, costOf(old) * (1 - ROUNDING), 0) ?? old.reverse();
    count(fresh, 1);
    nodes.push(...fresh);
  }

  let best = [...nodes];
  let cost = costOf(nodes);
  let lowest = cost;
  const items = itemsOf(start);
  const bound = lowerBound(shapes, items);
  const attempts = ATTEMPTS_PER_ITEM * items.length;
  const budget = effort.left;
  for (let attempt = 0; attempt < attempts && lowest > bound && !effort.spent; attempt++) {
    const left = Math.min(1 - attempt / attempts, effort.left / budget);
    const tolerance = (TOLERANCE * left * (lowest / best.length) * random(1024)) / 512;
    const old = ruin(nodes, random);
    count(old, -1);
    const ceiling = costOf(old) * (1 + ROUNDING) + tolerance;
    const kept = repacker.repack(old, ceiling, (1 + random(1024)) / 1024) ?? old;
    count(kept, 1);
    nodes.push(...kept);
    cost += costOf(kept) - costOf(old);
    if (cost < lowest * (1 - ROUNDING)) [best, lowest] = [[...nodes], cost];
  }
  count(nodes, -1);
  count(best, 1);
  return best;
}
