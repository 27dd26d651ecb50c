import type { Item, NewNode } from '../model.js';
import { Bin } from './bin.js';
import { shareScale, type Problem } from './problem.js';
import { RoomIndex } from './room-index.js';

/** For the items under the same rules: their least needs, and the first node that may take one. */
function cursorsOf(items: readonly Item[]) {
  const cursors = new Map<number, { least: Float64Array; node: number }>();
  for (const { rules, needs } of items) {
    const least = cursors.get(rules)?.least;
    if (!least) cursors.set(rules, { least: needs.slice(), node: 0 });
    else for (let r = 0; r < needs.length; r++) least[r] = Math.min(least[r]!, needs[r]!);
  }
  return cursors;
}

/**
 * Puts each item on the first node that accepts it, else on a new one in the emptiest zone while
 * there is room. `started` are nodes to fill first.
 */
export function firstFit(
  problem: Problem,
  items: readonly Item[],
  started: readonly NewNode[] = [],
): NewNode[] {
  const ledger = problem.ledger.fork();
  const bins = started.map((node) => new Bin(ledger, node.offer, node.items));
  const mostNodes = Math.min(problem.room, bins.length + items.length);
  const index = new RoomIndex(mostNodes, shareScale(problem.capacity));
  bins.forEach((bin, node) => index.set(node, bin.free));
  const cursors = cursorsOf(items);

  const firstAccepting = (item: Item): number => {
    const cursor = cursors.get(item.rules)!;
    let node = index.first(cursor.least, cursor.node);
    while (node >= 0 && !bins[node]!.allows(item)) node = index.first(cursor.least, node + 1);
    // Nodes only fill up, so those passed here are closed to these rules for good.
    cursor.node = node < 0 ? bins.length : node;
    while (node >= 0 && !bins[node]!.accepts(item)) node = index.first(item.needs, node + 1);
    return node;
  };

  for (const item of items) {
    let node = firstAccepting(item);
    if (node < 0) {
      const offer = ledger.emptiest(problem.offers, (each) => ledger.admits(each, item));
      if (!offer) continue;
      node = bins.push(new Bin(ledger, offer)) - 1;
    }
    bins[node]!.add(item);
    index.set(node, bins[node]!.free);
  }
  return bins;
}
