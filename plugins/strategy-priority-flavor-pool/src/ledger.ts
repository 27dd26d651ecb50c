import type { ScaleOutRequest } from '@berth/sdk';
import { hasTags, type Item, type NewNode, type Offer } from './model.js';
import { TagCounts } from './tags.js';

/** What new nodes use up between them: room under the limits, and their zones. */
export class Ledger {
  private constructor(
    private readonly offerRoom: number[],
    readonly poolRoom: number[],
    readonly nodesInZone: number[],
    private readonly zoneTags: readonly TagCounts[],
  ) {}

  static of({ offers, poolRoom, nodesInZone }: ScaleOutRequest): Ledger {
    return new Ledger(
      offers.map(({ room }) => room),
      Array.from(poolRoom),
      Array.from(nodesInZone),
      Array.from(nodesInZone, () => new TagCounts()),
    );
  }

  /** A copy to try things on. It holds until this one changes. */
  fork(): Ledger {
    return new Ledger(
      [...this.offerRoom],
      [...this.poolRoom],
      [...this.nodesInZone],
      this.zoneTags.map((tags) => new TagCounts(tags)),
    );
  }

  after(nodes: readonly NewNode[]): Ledger {
    const ledger = this.fork();
    for (const node of nodes) ledger.countNode(node, 1);
    return ledger;
  }

  room(offer: Offer): number {
    return Math.min(this.offerRoom[offer.index]!, this.poolRoom[offer.poolIndex]!);
  }

  totalRoom(offers: readonly Offer[]): number {
    const byPool = new Map<number, number>();
    for (const { index, poolIndex } of offers) {
      const room = (byPool.get(poolIndex) ?? 0) + this.offerRoom[index]!;
      byPool.set(poolIndex, Math.min(room, this.poolRoom[poolIndex]!));
    }
    return [...byPool.values()].reduce((sum, room) => sum + room, 0);
  }

  /** Whether an empty node of this offer would take the item, given what its zone has gained. */
  admits(offer: Offer, item: Item): boolean {
    if (!offer.takes[item.index]) return false;
    return !hasTags(item.inZone) || !this.zoneTags[offer.zone]!.clashesWith(item.inZone);
  }

  /** Of the offers with room that suit, the one in the zone with the fewest nodes, then by id. */
  emptiest(offers: readonly Offer[], suits: (offer: Offer) => boolean): Offer | undefined {
    let best: Offer | undefined;
    for (const offer of offers) {
      if (best && this.compareZones(offer, best) >= 0) continue;
      if (this.room(offer) > 0 && suits(offer)) best = offer;
    }
    return best;
  }

  compareZones(a: Offer, b: Offer): number {
    return this.nodesInZone[a.zone]! - this.nodesInZone[b.zone]! || a.index - b.index;
  }

  countNode({ offer, items }: NewNode, change: 1 | -1): void {
    this.offerRoom[offer.index]! -= change;
    this.poolRoom[offer.poolIndex]! -= change;
    this.nodesInZone[offer.zone]! += change;
    for (const item of items) this.countItem(offer, item, change);
  }

  countItem(offer: Offer, item: Item, change: 1 | -1): void {
    if (hasTags(item.inZone)) this.zoneTags[offer.zone]!.count(item.inZone, change);
  }
}
