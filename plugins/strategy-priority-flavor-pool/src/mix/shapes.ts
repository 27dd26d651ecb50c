import { groupBy } from '../group-by.js';
import type { Offer } from '../model.js';

/** Offers whose nodes hold the same and cost the same, such as one flavor's zones. */
export interface Shape extends Pick<Offer, 'cost' | 'capacity' | 'specialized'> {
  readonly offers: readonly Offer[];
}

/** Ordinary ones come first, and then the smallest. */
export function shapesOf(offers: readonly Offer[]): Shape[] {
  return groupBy(offers, ({ cost, specialized, capacity }) =>
    [cost, specialized, ...capacity].join(),
  )
    .map((alike) => {
      const { cost, capacity, specialized } = alike[0]!;
      return { cost, capacity, specialized, offers: alike };
    })
    .sort(
      (a, b) =>
        +a.specialized - +b.specialized ||
        a.capacity[0]! - b.capacity[0]! ||
        a.capacity[1]! - b.capacity[1]!,
    );
}
