import { contest, meritOf, type Packed } from './contest.js';
import type { Effort } from './effort.js';
import type { Ledger } from './ledger.js';
import { compareMerit, packingOf } from './merit.js';
import type { Item, NewNode, Offer } from './model.js';
import { draft, topUp } from './packing/pack.js';
import { problemOf } from './packing/problem.js';
import { lostOnMerit, lostOnZone, type Loss } from './verdicts.js';
import { spread } from './zones.js';

/** Step 4: of the packings that tie, the one that leaves the zones most even. */
function shareOut(ledger: Ledger, winners: readonly Packed[], offers: readonly Offer[]): NewNode[] {
  const firstOffer = ({ problem }: Packed) => problem.offers[0]!.index;
  // Flavors of one size can swap nodes, so one packing of each size is enough.
  const bySize = new Map<string, Packed>();
  for (const winner of winners.toSorted((a, b) => firstOffer(a) - firstOffer(b))) {
    const key = `${winner.packing.nodes.length} ${winner.problem.items.length}`;
    if (!bySize.has(key)) bySize.set(key, winner);
  }
  const packings = [...bySize.values()].map(({ packing }) => packing);
  const first = packings[0]!;
  if (packings.length > 1) {
    const items = first.nodes.flatMap((node) => node.items);
    const mixed = draft(problemOf(ledger, offers, items), first);
    if (compareMerit(mixed, first) <= 0) packings.push(mixed);
  }
  return mostEven(
    ledger,
    offers,
    packings.map(({ nodes }) => spread(ledger, offers, nodes)),
  );
}

function mostEven(ledger: Ledger, offers: readonly Offer[], choices: NewNode[][]): NewNode[] {
  const zones = [...new Set(offers.map(({ zone }) => zone))];
  const rated = choices.map((nodes) => {
    const counts = [...ledger.nodesInZone];
    for (const { offer } of nodes) counts[offer.zone]!++;
    const sum = zones.reduce((total, zone) => total + counts[zone]!, 0);
    const squares = zones.reduce((total, zone) => total + counts[zone]! * counts[zone]!, 0);
    return { nodes, variance: zones.length * squares - sum * sum };
  });
  return rated.sort((a, b) => a.variance - b.variance)[0]!.nodes;
}

/** Compares each unused offer with the fullest zone that was chosen, before its last node. */
function zoneLosses(ledger: Ledger, offers: readonly Offer[], nodes: readonly NewNode[]): Loss[] {
  const after = ledger.fork();
  for (const node of nodes) after.countNode(node, 1);
  const used = [...new Set(nodes.map(({ offer }) => offer))];
  const emptiest = used.sort((a, b) => ledger.compareZones(a, b))[0]!;
  const inZone = ({ zone }: Offer) => ledger.nodesInZone[zone]!;
  return offers
    .filter((offer) => !used.includes(offer))
    .map((offer) => lostOnZone(offer, inZone(offer), emptiest, inZone(emptiest)));
}

/** Chooses among offers of equal priority, and packs the winners. */
export function chooseNodes(
  ledger: Ledger,
  equals: readonly Offer[],
  waiting: readonly Item[],
  effort: Effort,
): { nodes: readonly NewNode[]; losses: Loss[] } {
  const { winners, losers } = contest(ledger, equals, waiting, effort);
  const offers = winners.flatMap(({ problem }) => problem.offers).sort((a, b) => a.index - b.index);
  const shared = shareOut(ledger, winners, offers);
  // Room left on these nodes is used before the next round buys more.
  const nodes = topUp({ ...problemOf(ledger, offers, waiting), offers: [] }, shared);
  const best = packingOf(shared);
  const losses = losers.flatMap((loser) =>
    loser.problem.offers.map((offer) =>
      lostOnMerit(offer, { merit: meritOf(loser), packed: !!loser.packing }, nodes[0]!.offer, best),
    ),
  );
  return { nodes, losses: [...losses, ...zoneLosses(ledger, offers, nodes)] };
}
