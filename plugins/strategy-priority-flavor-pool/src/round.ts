import { contest, meritOf } from './contest.js';
import type { Effort } from './effort.js';
import type { Ledger } from './ledger.js';
import { itemsOf, workloadsOf, type Item, type NewNode, type Offer } from './model.js';
import { bestPossible } from './packing/bounds.js';
import { draft, refine, topUp } from './packing/pack.js';
import { problemOf } from './packing/problem.js';
import { lostAsSpecialized, lostOnMerit, lostToSpecialized, type Loss } from './verdicts.js';
import { cappedTwins, shareOut, zoneLosses } from './zone-balance.js';
import { spread } from './zones.js';

export interface Round {
  readonly ledger: Ledger;
  /** The offers that have room, and admit some of the waiting items. */
  readonly open: readonly Offer[];
  /** Those of them with the highest priority. */
  readonly equals: readonly Offer[];
  readonly waiting: readonly Item[];
  readonly effort: Effort;
  /** Whether scarce room goes first to the items that have nowhere else to go. */
  readonly favourCaptives: boolean;
}

export interface Choice {
  readonly nodes: readonly NewNode[];
  /** Within each step, the closest rival comes first. */
  readonly losses: readonly Loss[];
  readonly favouredCaptives: boolean;
  /** Why these flavors, where no one loss says it. */
  readonly advantage?: string;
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

/** Orders the best of `equals` for the waiting items. `riders` may fill the room that they leave. */
function chooseFlavor(round: Round, riders: readonly Item[]): Choice {
  const { ledger, equals, waiting, effort, favourCaptives } = round;
  const { winners, losers } = contest(ledger, equals, waiting, effort);
  const tied = winners.flatMap(({ problem }) => problem.offers);
  const offers = [...tied, ...cappedTwins(winners, losers)];
  const best = shareOut(ledger, winners, offers);
  const favouring = favourCaptives ? withCaptivesFirst(round, offers, best.nodes) : undefined;
  // Room left on these nodes is used before the next round buys more.
  const withoutBuying = { ...problemOf(ledger, offers, riders), offers: [] };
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
    losses: [...onMerit, ...zoneLosses(ledger, tied, nodes)],
    favouredCaptives: favouring !== undefined,
  };
}

/** One round. A specialized flavor competes only for the items that no ordinary one can take. */
export function chooseNodes(round: Round): Choice {
  const { ledger, equals, waiting, favourCaptives } = round;
  const ordinary = equals.filter((offer) => !offer.specialized);
  const specialized = equals.filter((offer) => offer.specialized);
  if (ordinary.length === 0 || specialized.length === 0) return chooseFlavor(round, waiting);

  const captives = problemOf(ledger, specialized, waiting).items.filter(
    (item) => !ordinary.some((offer) => ledger.admits(offer, item)),
  );
  const needed = specialized.filter(
    (offer) => favourCaptives && captives.some((item) => ledger.admits(offer, item)),
  );
  const unneeded = specialized.filter((offer) => !needed.includes(offer)).map(lostAsSpecialized);
  if (needed.length === 0) {
    const choice = chooseFlavor({ ...round, equals: ordinary }, waiting);
    return { ...choice, losses: [...unneeded, ...choice.losses] };
  }
  const choice = chooseFlavor({ ...round, equals: needed, waiting: captives }, waiting);
  const passed = ordinary.map((offer) => lostToSpecialized(offer, choice.nodes[0]!.offer));
  return { ...choice, losses: [...unneeded, ...passed, ...choice.losses], favouredCaptives: true };
}
