// Replaces one node, or several, with cheaper new ones.
import { sumBy } from '../../collections/collections.js';
import { SLACK } from '../../constraints/check.js';
import type { Demand } from '../../constraints/demand.js';
import type { Refusal } from '../../plan/emptying.js';
import type { Offer } from './options.js';
import { comparePriorities, hasAccelerator } from './prices.js';
import { priceOf, type Selection } from './selection.js';

/** How many nodes are weighed as one. Only the few that promise the most are tried. */
const SET_SIZES = [1, 2, 3, 4, 6, 8, 12, 16];
const SETS_TRIED = 2;
/** A set of this many that has failed is not tried again with a few of its nodes changed. */
const LARGE_SET = 4;
const PURCHASES_TRIED = 4;
/** A saving that is a smaller share of the price than this is an error of rounding. */
const NOISE = 1e-9;

export interface Replacing {
  readonly selection: Selection;
  /** The steps that one purchase may take beyond first fit. */
  readonly steps: number;
  readonly lackOfSpares: () => Refusal | undefined;
  /** By node, the size of the largest set that has failed with it. */
  readonly failedIn: Map<number, number>;
}

/** A node that has been bought stands for the existing ones that it replaces. */
const originalsOf = ({ bought }: Selection, nodes: readonly number[]) => [
  ...new Set(nodes.flatMap((node) => bought.get(node) ?? node)),
];

/** The offers that may stand in for nodes: in their zone, of no lower priority, and with a GPU only for a GPU. */
function offersFor(selection: Selection, nodes: readonly number[]): Offer[] {
  const { offers, prices, context } = selection.options;
  const all = context.state.snapshot.nodes;
  const originals = originalsOf(selection, nodes);
  const { zone } = all[originals[0]!]!;
  const highest = originals
    .map((node) => prices.priorities[node]!)
    .sort(comparePriorities)
    .at(-1)!;
  const mayBeSpecialized = originals.some((node) => hasAccelerator(all[node]!));
  return offers.filter(
    ({ group, priority, isSpecialized }) =>
      (group.zone === null || group.zone === (zone ?? group.zone)) &&
      comparePriorities(priority, highest) >= 0 &&
      (mayBeSpecialized || !isSpecialized),
  );
}

/** The fewest nodes of an offer whose room adds up to a need. */
function countFor(selection: Selection, offer: Offer, need: readonly number[]): number {
  const room = selection.roomOf(offer.nodes[0]!);
  return need.reduce(
    (most, amount, at) => Math.max(most, Math.ceil((amount - SLACK) / room[at]!)),
    1,
  );
}

/** Whether an empty node of an offer would take each of the demands. It is closed, which does not count. */
function takesEach(selection: Selection, node: number, demands: readonly Demand[]): boolean {
  return demands.every((demand) =>
    selection.repacker.packer
      .checks(demand)
      .every((check) => check.code === 'NODE_DRAINING' || check.passes(node)),
  );
}

/** Fills the room that there is, and buys the cheapest nodes of one flavor that hold the rest. Says whether that gains. */
function replaceAll({ selection, steps, lackOfSpares }: Replacing, nodes: readonly number[]) {
  const { state } = selection.options.context;
  const [offers, originals] = [offersFor(selection, nodes), originalsOf(selection, nodes)];
  const affordable = sumBy(nodes, (node) => selection.gainOf(node)) * (1 - NOISE);
  if (!offers.some(({ price }) => price < affordable)) return false;

  const start = state.mark;
  const rest = selection.repacker.putThoseThatFit(nodes.flatMap((node) => selection.close(node)));
  const isAllowed = () => !nodes.some((node) => selection.objectionTo(node));
  if (rest.length === 0 && isAllowed() && !lackOfSpares()) return true;

  const need = selection.needOf(rest);
  const purchases = offers
    .flatMap((offer) => {
      const least = Math.max(
        countFor(selection, offer, need),
        -selection.spareIn(offer.group.poolId),
      );
      return [least, least + 1].map((count) => ({ offer, count, cost: count * offer.price }));
    })
    .filter(({ cost }) => cost < affordable)
    .sort(
      (a, b) =>
        a.cost - b.cost ||
        comparePriorities(b.offer.priority, a.offer.priority) ||
        a.count - b.count,
    );
  const { mark } = state;
  let tries = PURCHASES_TRIED;
  for (const { offer, count } of purchases) {
    const stock = selection.stockOf(offer, count);
    if (stock.length < count || !takesEach(selection, stock[0]!, rest)) continue;
    for (const node of stock) selection.buy(node, originals);
    if (isAllowed()) {
      const budget = { steps: steps && steps + rest.length };
      if (!selection.repacker.putAll(rest, budget) && !lackOfSpares()) return true;
      if (--tries === 0) break;
    }
    state.undoTo(mark);
  }
  state.undoTo(start);
  return false;
}

/** Tries the first of `alike` by itself and with those that follow it. */
export function replaceFirst(replacing: Replacing, alike: readonly number[]): void {
  const { selection, failedIn } = replacing;
  const { options } = selection;
  const needs = alike.map((node) => selection.needOf(selection.workOn(node)));
  const promising = SET_SIZES.filter((size) => size <= alike.length)
    .map((size) => alike.slice(0, size))
    .filter((nodes) => originalsOf(selection, nodes).length <= options.maxAtOnce)
    .map((nodes) => {
      const need = needs[0]!.map((_, at) => sumBy(nodes.keys(), (nth) => needs[nth]![at]!));
      const cost = offersFor(selection, nodes).reduce(
        (least, offer) => Math.min(least, countFor(selection, offer, need) * offer.price),
        Infinity,
      );
      const gain = sumBy(nodes, (node) => selection.gainOf(node)) - cost;
      return { nodes, share: gain / sumBy(nodes, (node) => priceOf(options, node)) };
    })
    .filter(({ share }) => share > NOISE)
    .sort((a, b) => b.share - a.share)
    .slice(0, SETS_TRIED)
    .map(({ nodes }) => nodes)
    .filter(({ length }) => length < LARGE_SET || length > (failedIn.get(alike[0]!) ?? 0));
  // The estimate leaves out the room that other nodes have, with which one node may do after all.
  if (!promising.some(({ length }) => length === 1)) promising.push(alike.slice(0, 1));
  for (const nodes of promising) {
    if (replaceAll(replacing, nodes)) return;
    for (const node of nodes) failedIn.set(node, Math.max(nodes.length, failedIn.get(node) ?? 0));
  }
}

export const MAX_SET_SIZE = SET_SIZES.at(-1)!;
