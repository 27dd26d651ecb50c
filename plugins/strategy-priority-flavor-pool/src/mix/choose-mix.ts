import type { Effort } from '../effort.js';
import type { Ledger } from '../ledger.js';
import { compareMerit, packingOf } from '../merit.js';
import { itemsOf, workloadsOf, type Item, type NewNode, type Offer } from '../model.js';
import { topUp } from '../packing/pack.js';
import { problemOf } from '../packing/problem.js';
import type { Choice } from '../round.js';
import { costText, counted, lostAsSpecialized, lostToMix } from '../verdicts.js';
import { zoneLosses } from '../zone-balance.js';
import { spread } from '../zones.js';
import { cheapen } from './cheapen.js';
import { shapesOf } from './shapes.js';

/** Keeps a node free in each pool for every item that a lower priority of that pool might house. */
function reserveRoom(ledger: Ledger, lower: readonly Offer[], others: readonly Item[]): void {
  ledger.poolRoom.forEach((room, pool) => {
    const offers = lower.filter(({ poolIndex }) => poolIndex === pool);
    const claims = others.filter((item) => offers.some(({ takes }) => takes[item.index])).length;
    ledger.poolRoom[pool] = Math.max(0, room - claims);
  });
}

/**
 * The items of `nodes` on a cheaper mix of `equals`, if one is found. `base` does not count the
 * nodes, and `others` are the items that still wait.
 */
export function chooseMix(
  base: Ledger,
  open: readonly Offer[],
  equals: readonly Offer[],
  nodes: readonly NewNode[],
  others: readonly Item[],
  effort: Effort,
): Choice | undefined {
  const shapes = shapesOf(equals);
  if (shapes.length < 2) return undefined;
  const ledger = base.after(nodes);
  reserveRoom(
    ledger,
    open.filter((offer) => !equals.includes(offer)),
    others,
  );
  const count = itemsOf(nodes).length;
  const cheaper = cheapen(ledger, shapes, nodes, effort.portion(count / (count + others.length)));
  const [before, after] = [packingOf(nodes), packingOf(cheaper)];
  if (compareMerit(after, before) >= 0) return undefined;

  for (const node of cheaper) ledger.countNode(node, -1);
  const withoutBuying = { ...problemOf(base, equals, others), offers: [] };
  const mixed = topUp(withoutBuying, spread(ledger, equals, cheaper));
  const used = [...new Set(mixed.map(({ offer }) => offer))];
  const mix = `the cheapest mix found, at ${costText(after.cost, used)} for ${counted(workloadsOf(itemsOf(mixed)), 'workload')}`;
  const losses = shapes.flatMap(({ offers, specialized }) => {
    const own = mixed.filter(({ offer }) => offers.includes(offer));
    if (own.length > 0)
      return zoneLosses(
        base.after(mixed.filter(({ offer }) => !offers.includes(offer))),
        offers,
        own,
      );
    const isUnneeded = specialized && !used.some((offer) => offer.specialized);
    return offers.map((offer) => (isUnneeded ? lostAsSpecialized(offer) : lostToMix(offer, mix)));
  });
  return {
    nodes: mixed,
    // These set one flavor of the mix apart, and would be read as true of all.
    losses: losses.map((loss) => ({ ...loss, advantage: undefined })),
    favouredCaptives: false,
    advantage: `it is in ${mix}`,
  };
}
