import { contest, meritOf } from './contest.js';
import type { Effort } from './effort.js';
import type { Ledger } from './ledger.js';
import { itemsOf, workloadsOf, type Item, type NewNode, type Offer } from './model.js';
import { bestPossible } from './packing/bounds.js';
import { draft, refine, topUp } from './packing/pack.js';
import { problemOf } from './packing/problem.js';
import { highestPriority } from './priority.js';
import { lostOnMerit, type Loss } from './verdicts.js';
import { cappedTwins, shareOut, zoneLosses } from './zone-balance.js';
import { spread } from './zones.js';

export interface Round {
  readonly ledger: Ledger;
  /** The offers that have room, and admit some of the waiting items. */
  readonly open: readonly Offer[];
  readonly waiting: readonly Item[];
  readonly effort: Effort;
  readonly fallbackPool: number | undefined;
  /** Whether scarce room goes first to the items that have nowhere else to go. */
  readonly favourCaptives: boolean;
}

export interface Choice {
  readonly nodes: readonly NewNode[];
  /** Within each step, the closest rival comes first. */
  readonly losses: readonly Loss[];
  readonly favouredCaptives: boolean;
}

/** Another packing, if this one fills the offers with items that could go elsewhere. */
function withCaptivesFirst(
  { ledger, open, waiting, effort }: Round,
  offers: readonly Offer[],
  nodes: readonly NewNode[],
): NewNode[] | undefined {
  const after = ledger.after(nodes);
  const elsewhere = open.filter((offer) => after.room(offer) > 0);
  const isCaptive = (item: Item) => !elsewhere.some((offer) => offer.takes[item.index]);
  const housed = itemsOf(nodes);
  const housedCaptives = housed.filter(isCaptive);
  if (housedCaptives.length === housed.length) return undefined;
  const captives = problemOf(ledger, offers, waiting.filter(isCaptive));
  if (captives.items.length === housedCaptives.length) return undefined;

  const bound = bestPossible(captives);
  const share = effort.portion(housed.length / waiting.length);
  const packing = refine(captives, draft(captives, bound), bound, share);
  if (packing.workloads <= workloadsOf(housedCaptives)) return undefined;
  return spread(ledger, offers, topUp(problemOf(ledger, offers, waiting), packing.nodes));
}

/** Steps 2 to 4, once. */
export function chooseNodes(round: Round): Choice {
  const { ledger, open, waiting, effort, fallbackPool, favourCaptives } = round;
  const priority = highestPriority(open, fallbackPool);
  const { winners, losers } = contest(ledger, priority.kept, waiting, effort);
  const tied = winners.flatMap(({ problem }) => problem.offers);
  const offers = [...tied, ...cappedTwins(winners, losers)];
  const best = shareOut(ledger, winners, offers);
  const favouring = favourCaptives ? withCaptivesFirst(round, offers, best.nodes) : undefined;
  // Room left on these nodes is used before the next round buys more.
  const withoutBuying = { ...problemOf(ledger, offers, waiting), offers: [] };
  const nodes = topUp(withoutBuying, favouring ?? best.nodes);

  const used = new Set(nodes.map(({ offer }) => offer));
  const winner = tied.find((offer) => used.has(offer)) ?? tied[0]!;
  const onMerit = losers.flatMap((loser) => {
    const standing = { merit: meritOf(loser), packed: loser.packing !== undefined };
    return loser.problem.offers
      .filter((offer) => !used.has(offer))
      .map((offer) => lostOnMerit(offer, standing, winner, best));
  });
  return {
    nodes,
    losses: [...priority.losses, ...onMerit, ...zoneLosses(ledger, tied, nodes)],
    favouredCaptives: favouring !== undefined,
  };
}
