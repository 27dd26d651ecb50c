import type { Ledger } from '../ledger.js';
import type { Item, Offer } from '../model.js';

/** Workloads to pack on new nodes of some offers, as a rule one flavor's zones. */
export interface Problem {
  /** As it is before any of the nodes. */
  readonly ledger: Ledger;
  readonly offers: readonly Offer[];
  /** Those that at least one of the offers admits. */
  readonly items: readonly Item[];
  /** Per resource, the most that any of the offers gives. */
  readonly capacity: Float64Array;
  /** How many nodes the limits allow in all. */
  readonly room: number;
}

export function problemOf(
  ledger: Ledger,
  offers: readonly Offer[],
  waiting: readonly Item[],
): Problem {
  const admitted: (boolean | undefined)[] = [];
  const items = waiting.filter(
    (item) => (admitted[item.rules] ??= offers.some((offer) => ledger.admits(offer, item))),
  );
  const capacity = offers[0]!.capacity.map((_, r) =>
    offers.reduce((most, offer) => Math.max(most, offer.capacity[r]!), 0),
  );
  return { ledger, offers, items, capacity, room: ledger.totalRoom(offers) };
}

/** Per resource, what turns an amount into a share of a node. */
export function shareScale(capacity: Float64Array): Float64Array {
  return capacity.map((amount) => (amount > 0 ? 1 / amount : 0));
}

/** The sum of an item's scaled needs. */
export function sizeOf({ needs }: Item, scale: Float64Array): number {
  let size = 0;
  for (let r = 0; r < needs.length; r++) size += needs[r]! * scale[r]!;
  return size;
}

/** As `shareScale`, with each resource weighted by how much of it the items need. They sum to 1. */
export function scarcityScale({ items, capacity }: Problem): Float64Array {
  const scale = shareScale(capacity);
  const nodes = scale.map((unit, r) => unit * items.reduce((sum, i) => sum + i.needs[r]!, 0));
  const total = nodes.reduce((sum, each) => sum + each, 0);
  return scale.map((unit, r) => (unit * nodes[r]!) / total);
}
