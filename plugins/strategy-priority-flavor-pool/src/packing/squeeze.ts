// Forces items onto full nodes, then swaps items until no node is over capacity. Only size is ever
// broken along the way: every other rule holds at each move.
import type { Effort } from '../effort.js';
import type { Ledger } from '../ledger.js';
import { hasTags, itemsOf, type Item, type NewNode } from '../model.js';
import { clash } from '../tags.js';
import { Overload } from './overload.js';
import type { Random } from './random.js';

/** A move must save more than rounding could. */
const LEAST_SAVING = 1e-12;

export interface SqueezeContext {
  readonly scale: Float64Array;
  readonly random: Random;
  readonly effort: Effort;
}

function clashesOn(state: Overload, node: number, leaving: number, { onNode }: Item): boolean {
  if (!hasTags(onNode)) return false;
  return state.members[node]!.some(
    (other) => other !== leaving && clash(onNode, state.items[other]!.onNode),
  );
}

/** An item with zone tags stays in its zone, where it is known to clash with nothing. */
function mayMove(state: Overload, item: number, from: number, to: number, leaving: number) {
  const moving = state.items[item];
  if (!moving) return true;
  const target = state.offers[to]!;
  if (!target.takes[moving.index]) return false;
  if (hasTags(moving.inZone) && target.zone !== state.offers[from]!.zone) return false;
  return !clashesOn(state, to, leaving, moving);
}

/** Puts the item where it adds the least cost. False when the rules bar every node. */
function force(state: Overload, ledger: Ledger, item: number): boolean {
  const forced = state.items[item]!;
  let [best, least] = [-1, Infinity];
  state.offers.forEach((offer, node) => {
    const added = state.costAfter(node, state.nothing, item) - state.cost[node]!;
    if (added >= least || !ledger.admits(offer, forced)) return;
    if (!clashesOn(state, node, state.nothing, forced)) [best, least] = [node, added];
  });
  if (best < 0) return false;
  state.exchange(best, state.nothing, item);
  ledger.countItem(state.offers[best]!, forced, 1);
  return true;
}

/** Makes the move or swap out of this node that saves the most, if any saves. */
function relieve(state: Overload, from: number, costs: Float64Array, effort: Effort): boolean {
  const { members, cost, nothing } = state;
  let saving = LEAST_SAVING;
  let best: { item: number; to: number; other: number } | undefined;
  let steps = 0;
  for (const item of members[from]!) {
    // No swap leaves this node better off than the item's leaving does.
    const mostRelief = cost[from]! - state.costAfter(from, item, nothing);
    for (let to = 0; to < members.length; to++) {
      steps++;
      if (to === from || mostRelief + cost[to]! <= saving) continue;
      const others = members[to]!;
      steps += others.length;
      state.costsOfArrival(to, item, costs);
      for (let position = 0; position <= others.length; position++) {
        const savedThere = cost[to]! - costs[position]!;
        if (savedThere + mostRelief <= saving) continue;
        const other = position < others.length ? others[position]! : nothing;
        const saved = savedThere + cost[from]! - state.costAfter(from, item, other);
        if (saved <= saving) continue;
        steps += others.length;
        if (mayMove(state, item, from, to, other) && mayMove(state, other, to, from, item)) {
          saving = saved;
          best = { item, to, other };
        }
      }
    }
  }
  effort.spend(steps);
  if (!best) return false;
  state.exchange(from, best.item, best.other);
  state.exchange(best.to, best.other, best.item);
  return true;
}

/**
 * The same nodes with the homeless items on them too, or nothing if `patience` moves do not get
 * there. `base` counts neither the nodes nor the items.
 */
export function squeeze(
  base: Ledger,
  nodes: readonly NewNode[],
  homeless: readonly Item[],
  patience: number,
  { scale, random, effort }: SqueezeContext,
): NewNode[] | undefined {
  const ledger = base.after(nodes);
  const items = [...itemsOf(nodes), ...homeless];
  const state = new Overload(nodes, items, scale);
  effort.spend(homeless.length * nodes.length);
  for (let item = items.length - homeless.length; item < items.length; item++) {
    if (!force(state, ledger, item)) return undefined;
  }
  const costs = new Float64Array(items.length + 1);
  for (let moves = 0; ; moves++) {
    const overloaded: number[] = [];
    for (let node = 0; node < nodes.length; node++)
      if (state.cost[node]! > 0) overloaded.push(node);
    if (overloaded.length === 0) return state.nodes();
    if (moves >= patience || effort.spent) return undefined;
    const node = overloaded[random(overloaded.length)]!;
    if (!relieve(state, node, costs, effort)) state.press(node);
  }
}
