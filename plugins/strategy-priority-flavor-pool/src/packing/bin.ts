import { PACKING_SLACK } from '@berth/sdk';
import type { Ledger } from '../ledger.js';
import { hasTags, type Item, type NewNode, type Offer } from '../model.js';
import { TagCounts } from '../tags.js';

/** Less than is allowed, as Berth checks the sums in another order. */
export const SLACK = PACKING_SLACK / 2;

export function fitsIn(needs: Float64Array, free: Float64Array): boolean {
  for (let r = 0; r < needs.length; r++) if (needs[r]! > free[r]! + SLACK) return false;
  return true;
}

/** A new node while it is being filled. It keeps the ledger in step. */
export class Bin implements NewNode {
  readonly items: Item[] = [];
  readonly free: Float64Array;
  private tags: TagCounts | undefined;

  constructor(
    private readonly ledger: Ledger,
    readonly offer: Offer,
    items: readonly Item[] = [],
  ) {
    this.free = offer.capacity.slice();
    ledger.countNode(this, 1);
    for (const item of items) this.add(item);
  }

  /** Every rule but size. */
  allows(item: Item): boolean {
    return this.ledger.admits(this.offer, item) && !this.tags?.clashesWith(item.onNode);
  }

  accepts(item: Item): boolean {
    return fitsIn(item.needs, this.free) && this.allows(item);
  }

  add(item: Item): void {
    this.items.push(item);
    for (let r = 0; r < this.free.length; r++) this.free[r]! -= item.needs[r]!;
    if (hasTags(item.onNode)) (this.tags ??= new TagCounts()).count(item.onNode, 1);
    this.ledger.countItem(this.offer, item, 1);
  }
}
