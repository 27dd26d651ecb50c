import type { Offer } from './model.js';
import {
  lostOnFlavorPriority,
  lostOnPoolPriority,
  lostToFallbackPool,
  type Loss,
} from './verdicts.js';

/** Keeps the offers of the fallback pool, then of the highest pool and flavor priority. */
export function highestPriority(
  offers: readonly Offer[],
  fallbackPool: number | undefined,
): { kept: readonly Offer[]; losses: Loss[] } {
  const steps = [
    { rank: (offer: Offer) => Number(offer.poolIndex === fallbackPool), lost: lostToFallbackPool },
    { rank: (offer: Offer) => offer.pool.priority, lost: lostOnPoolPriority },
    { rank: (offer: Offer) => offer.flavor.priority, lost: lostOnFlavorPriority },
  ];
  let kept = offers;
  const losses: Loss[] = [];
  for (const { rank, lost } of steps) {
    const ranked = kept.toSorted((a, b) => rank(b) - rank(a));
    const best = ranked[0]!;
    kept = ranked.filter((offer) => rank(offer) === rank(best));
    losses.push(...ranked.slice(kept.length).map((offer) => lost(offer, best)));
  }
  return { kept, losses };
}
