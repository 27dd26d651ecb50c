// Compares single flavors: the most workloads, then the lowest cost, then the fewest cores, then the least memory.
import type { Effort } from './effort.js';
import { groupBy } from './group-by.js';
import type { Ledger } from './ledger.js';
import { compareMerit, packingOf, type Merit, type Packing } from './merit.js';
import { shapesOf } from './mix/shapes.js';
import { itemsOf, type Item, type Offer } from './model.js';
import { bestPossible } from './packing/bounds.js';
import { draft, refine } from './packing/pack.js';
import { problemOf, type Problem } from './packing/problem.js';
import { transfer } from './zones.js';

/** One flavor of one pool, over all the zones where it costs the same. */
export interface Contender {
  readonly problem: Problem;
  readonly bound: Merit;
  /** Left out when its bound shows that it cannot win. */
  packing?: Packing;
}

export type Packed = Required<Contender>;

/** How many of the best drafts are searched, and the share of the effort that they get in all. */
const FINALISTS = 4;
const FINALISTS_SHARE = 0.6;

/** The share of the search that is worth spending on a packing that a mix may replace. */
const SHARE_BEFORE_MIX = 0.1;

export const meritOf = ({ packing, bound }: Contender): Merit => packing ?? bound;

const byMerit = (a: Contender, b: Contender) => compareMerit(meritOf(a), meritOf(b));

const canMatch = ({ bound }: Contender, best: Merit) => compareMerit(bound, best) <= 0;

/** Each flavor's offers. Flavors that differ in name alone are listed together, to be packed once. */
function flavorsOf(ledger: Ledger, offers: readonly Offer[]): Offer[][][] {
  const flavors = groupBy(offers, (offer) => `${offer.poolIndex} ${offer.flavor.id} ${offer.cost}`);
  return groupBy(flavors, (zones) =>
    [ledger.totalRoom(zones), ...zones.flatMap((offer) => [offer.kind, ledger.room(offer)])].join(),
  );
}

/** The same result for a flavor that differs in name alone. */
function renamed({ problem, bound, packing }: Contender, offers: readonly Offer[]): Contender {
  const nodes = packing?.nodes.map(({ offer, items }) => ({
    offer: offers[problem.offers.indexOf(offer)]!,
    items,
  }));
  return { problem: { ...problem, offers }, bound, ...(nodes && { packing: packingOf(nodes) }) };
}

/** Drafts the most promising first, so that most of the others need none. The best comes first. */
function draftPromising(contenders: readonly Contender[]): Packed[] {
  const drafted: Packed[] = [];
  for (const contender of contenders.toSorted(byMerit)) {
    if (drafted[0] && !canMatch(contender, drafted[0].packing)) continue;
    drafted.push(Object.assign(contender, { packing: draft(contender.problem, contender.bound) }));
    drafted.sort(byMerit);
  }
  return drafted;
}

/** Gives each finalist an equal share of the search, and the best of them the rest. */
function searchFinalists(drafted: readonly Packed[], effort: Effort): Packed {
  let leader = drafted[0]!;
  const mayWin = ({ bound }: Contender) => compareMerit(bound, leader.packing) < 0;
  const search = (each: Packed, share: Effort) => {
    each.packing = refine(each.problem, each.packing, each.bound, share);
    if (byMerit(each, leader) < 0) leader = each;
  };
  const finalists = drafted.filter(mayWin).slice(0, FINALISTS);
  if (finalists.length > 1) {
    const shares = finalists.map(() => effort.portion(FINALISTS_SHARE / finalists.length));
    finalists.forEach((each, position) => mayWin(each) && search(each, shares[position]!));
  }
  search(finalists.length === 1 ? finalists[0]! : leader, effort);
  return leader;
}

/** A flavor must not lose only because another was searched for longer. */
function shareFindings(drafted: readonly Packed[], found: Packing): void {
  for (const each of drafted) {
    if (compareMerit(each.packing, found) <= 0 || !canMatch(each, found)) continue;
    const nodes = transfer(each.problem, found.nodes);
    if (nodes) each.packing = packingOf(nodes);
  }
}

/** Judges every flavor on the same waiting items. Winners tie, and come by id; losers, best first. */
export function contest(
  ledger: Ledger,
  offers: readonly Offer[],
  waiting: readonly Item[],
  effort: Effort,
): { winners: Packed[]; losers: Contender[] } {
  const flavors = flavorsOf(ledger, offers);
  const distinct = flavors.map(([zones]): Contender => {
    const problem = problemOf(ledger, zones!, waiting);
    return { problem, bound: bestPossible(problem) };
  });
  const drafted = draftPromising(distinct);
  const housed = itemsOf(drafted[0]!.packing.nodes).length;
  // Later rounds keep their share of the effort.
  const share = housed / waiting.length;
  // Only this search can house more where a limit binds.
  const mayMix = housed === drafted[0]!.problem.items.length && shapesOf(offers).length > 1;
  const leader = searchFinalists(
    drafted,
    effort.portion(mayMix ? share * SHARE_BEFORE_MIX : share),
  );
  shareFindings(drafted, leader.packing);

  const contenders = flavors
    .flatMap((alike, position) => alike.map((zones) => renamed(distinct[position]!, zones)))
    .sort((a, b) => a.problem.offers[0]!.index - b.problem.offers[0]!.index);
  const best = drafted.toSorted(byMerit)[0]!;
  const ties = (each: Contender): each is Packed => !!each.packing && byMerit(each, best) === 0;
  const winners = contenders.filter(ties);
  return { winners, losers: contenders.filter((each) => !ties(each)).sort(byMerit) };
}
