import type { Ledger } from '../ledger.js';
import type { Item, NewNode, Offer } from '../model.js';
import { Bin } from './bin.js';

/** Puts each item on the first node that accepts it, else on a new one while there is room. */
export function firstFit(
  base: Ledger,
  offers: readonly Offer[],
  items: readonly Item[],
  started: readonly NewNode[] = [],
): NewNode[] {
  const ledger = base.fork();
  const bins = started.map((node) => new Bin(ledger, node.offer, node.items));
  for (const item of items) {
    const bin = bins.find((each) => each.accepts(item));
    if (bin) {
      bin.add(item);
      continue;
    }
    const offer = ledger.emptiest(offers, (each) => ledger.admits(each, item));
    if (offer) bins.push(new Bin(ledger, offer, [item]));
  }
  return bins;
}
