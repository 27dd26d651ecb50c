import type { Ledger } from './ledger.js';
import { compareMerit, packingOf } from './merit.js';
import type { Item, NewNode, Offer } from './model.js';
import { firstFit } from './packing/first-fit.js';
import { lostOnMerit, lostOnZone, type Loss } from './verdicts.js';
import { spread } from './zones.js';

/** Chooses among offers of equal priority, and packs the winners. */
export function chooseNodes(
  ledger: Ledger,
  equals: readonly Offer[],
  waiting: readonly Item[],
): { nodes: readonly NewNode[]; losses: Loss[] } {
  const flavors = new Map<string, Offer[]>();
  for (const offer of equals) {
    const key = `${offer.poolIndex} ${offer.flavor.id}`;
    flavors.set(key, [...(flavors.get(key) ?? []), offer]);
  }
  const ranked = [...flavors.values()]
    .map((offers) => {
      const { capacity } = offers[0]!;
      const size = ({ needs }: Item) => needs[0]! / capacity[0]! + needs[1]! / capacity[1]!;
      const items = waiting.toSorted((a, b) => size(b) - size(a));
      return { offers, merit: packingOf(firstFit(ledger, offers, items)), packed: true };
    })
    .toSorted((a, b) => compareMerit(a.merit, b.merit));
  const best = ranked[0]!.merit;
  const tied = ranked.filter(({ merit }) => compareMerit(merit, best) === 0);
  const sharing = tied.flatMap(({ offers }) => offers);
  const nodes = spread(ledger, sharing, best.nodes);
  const winner = nodes[0]!.offer;
  const inZone = (offer: Offer) => ledger.nodesInZone[offer.zone]!;
  const losses = [
    ...ranked
      .slice(tied.length)
      .flatMap((rival) => rival.offers.map((offer) => lostOnMerit(offer, rival, winner, best))),
    ...sharing
      .filter((offer) => !nodes.some((node) => node.offer === offer))
      .map((offer) => lostOnZone(offer, inZone(offer), winner, inZone(winner))),
  ];
  return { nodes, losses };
}
