import type { Item, NewNode } from '../model.js';
import { Bin } from './bin.js';
import { shareScale, type Problem } from './problem.js';
import { RoomIndex } from './room-index.js';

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
  // Nodes only fill up, so those that some rules have passed over are closed to them for good.
  const cursors = new Map<number, number>();

  const firstAccepting = (item: Item): number => {
    let node = index.first(item.needs, 0);
    if (node < 0 || bins[node]!.accepts(item)) return node;
    node = index.first(item.least, cursors.get(item.rules) ?? 0);
    while (node >= 0 && !bins[node]!.allows(item)) node = index.first(item.least, node + 1);
    cursors.set(item.rules, node < 0 ? bins.length : node);
    while (node >= 0 && !bins[node]!.accepts(item)) node = index.first(item.needs, node + 1);
    return node;
  };

  for (const item of items) {
    let node = firstAccepting(item);
    if (node < 0) {
      if (bins.length >= problem.room) continue;
      const offer = ledger.emptiest(problem.offers, (each) => ledger.admits(each, item));
      if (!offer) continue;
      node = bins.push(new Bin(ledger, offer)) - 1;
    }
    bins[node]!.add(item);
    index.set(node, bins[node]!.free);
  }
  return bins;
}
