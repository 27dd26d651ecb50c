// Flavors that tie, and the zones of one flavor, share the nodes.
import type { Contender, Packed } from './contest.js';
import type { Ledger } from './ledger.js';
import { compareMerit, packingOf, type Packing } from './merit.js';
import { itemsOf, type NewNode, type Offer } from './model.js';
import { draft } from './packing/pack.js';
import { problemOf } from './packing/problem.js';
import { lostOnTie, lostOnZone, lostToBoundWorkloads, type Loss } from './verdicts.js';
import { bestHome, spread, transfer } from './zones.js';

/** The variance of the zones' node counts, times a constant. */
function unevenness(ledger: Ledger, offers: readonly Offer[], nodes: readonly NewNode[]): number {
  const { nodesInZone } = ledger.after(nodes);
  const counts = [...new Set(offers.map(({ zone }) => zone))].map((zone) => nodesInZone[zone]!);
  const sum = counts.reduce((total, count) => total + count, 0);
  return counts.length * counts.reduce((total, count) => total + count * count, 0) - sum * sum;
}

/**
 * The offers of a winner's size and cost, in a zone that no winner has, whose flavor has too little room to
 * win. Some backends name a flavor anew in each zone, and a low limit must not shut that zone out.
 */
export function cappedTwins(winners: readonly Packed[], losers: readonly Contender[]): Offer[] {
  const offers = winners.flatMap(({ problem }) => problem.offers);
  const isTwin = ({ flavor, cost, zone }: Offer) =>
    offers.every((offer) => offer.zone !== zone) &&
    offers.some(
      (offer) =>
        offer.cost === cost &&
        offer.flavor.cpuCores === flavor.cpuCores &&
        offer.flavor.memoryMiB === flavor.memoryMiB,
    );
  return losers
    .filter(({ problem }) => problem.room < winners[0]!.packing.nodes.length)
    .flatMap(({ problem }) => problem.offers.filter(isTwin));
}

/** Of the winners' packings, and one that mixes their flavors, takes the most even over zones. */
export function shareOut(
  ledger: Ledger,
  winners: readonly Packed[],
  offers: readonly Offer[],
): Packing {
  const packings: Packing[] = [];
  for (const { problem, packing } of winners) {
    // Spreading reaches every flavor that can take the same nodes.
    if (!packings.some(({ nodes }) => transfer(problem, nodes))) packings.push(packing);
  }
  const first = packings[0]!;
  if (packings.length > 1) {
    packings.push(draft(problemOf(ledger, offers, itemsOf(first.nodes)), first));
  }
  const rated = packings.map((packing) => {
    const nodes = spread(ledger, offers, packing.nodes);
    return { ...packingOf(nodes), unevenness: unevenness(ledger, offers, nodes) };
  });
  return rated.sort((a, b) => compareMerit(a, b) || a.unevenness - b.unevenness)[0]!;
}

/** Why each of the winners' offers that got no node got none. */
export function zoneLosses(
  ledger: Ledger,
  offers: readonly Offer[],
  nodes: readonly NewNode[],
): Loss[] {
  const after = ledger.after(nodes);
  const used = [...new Set(nodes.map(({ offer }) => offer))];
  const inZone = (counts: Ledger, { zone }: Offer) => counts.nodesInZone[zone]!;
  const fullestFirst = nodes.toSorted((a, b) => inZone(after, b.offer) - inZone(after, a.offer));

  const lossOf = (offer: Offer): Loss => {
    for (const node of fullestFirst) {
      after.countNode(node, -1);
      const loss =
        bestHome(after, [offer], node) &&
        lostOnZone(offer, inZone(after, offer), node.offer, inZone(after, node.offer));
      after.countNode(node, 1);
      if (loss) return loss;
    }
    const sibling = used.find(
      (each) => each.pool === offer.pool && each.flavor.id === offer.flavor.id,
    );
    if (sibling) return lostToBoundWorkloads(offer, sibling);
    const emptier = used.find((each) => inZone(ledger, each) < inZone(ledger, offer));
    return emptier
      ? lostOnZone(offer, inZone(ledger, offer), emptier, inZone(ledger, emptier))
      : lostOnTie(offer, used[0]!);
  };
  return offers.filter((offer) => !used.includes(offer)).map(lossOf);
}
