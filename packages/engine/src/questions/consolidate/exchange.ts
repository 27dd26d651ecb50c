// Improves a choice of removals, by letting a few nodes stay so that dearer ones can go.
import { sumBy } from '../../collections/collections.js';
import type { Refusal } from '../../plan/emptying.js';
import type { Selection } from './selection.js';

/** A step puts one workload on a node. */
const STEPS = 60_000;
const STEPS_PER_EXCHANGE = 150;
const PROPOSALS_PER_NODE = 200;
const MAX_PROPOSALS = 20_000;
const MAX_KEPT = 3;
/** How many nodes a proposal draws in order to make up for those that stay. */
const DRAWS = 8;
/** An exchange may lose this share of a usual node's gain against the best so far, which leads out of a dead end. */
const TOLERANCE = 0.15;
const TRIES_PER_CHOICE = 2;

/** Park and Miller's generator. The seed is fixed, so that a plan replays. */
function drawer() {
  let seed = 1;
  return (count: number) => (seed = (seed * 48_271) % 2_147_483_647) % count;
}

/** `lackOfSpares` is dear, and costs `stepsPerCheck` each time. It leaves the best choice that it has found on the state. */
export function exchange(
  selection: Selection,
  candidates: readonly number[],
  lackOfSpares: () => Refusal | undefined,
  stepsPerCheck: number,
): void {
  const { removed, options } = selection;
  const { state } = options.context;
  const draw = drawer();
  const gains = new Map(candidates.map((node) => [node, selection.gainOf(node)]));
  const gainOfAll = (nodes: readonly number[]) => sumBy(nodes, (node) => gains.get(node)!);
  const tolerance = (TOLERANCE * gainOfAll(candidates)) / candidates.length;
  // The sum of these tells one choice of nodes from another.
  const keys = new Map(candidates.map((node) => [node, draw(2 ** 31)]));
  const keyOf = (nodes: readonly number[]) => sumBy(nodes, (node) => keys.get(node)!);
  const tries = new Map<number, number>();
  let gone = [...removed];
  let key = keyOf(gone);
  let best = { gain: selection.gain, mark: state.mark };

  /** It goes by the sums of the room alone, which is quick. */
  const propose = () => {
    const count = gone.length === 0 ? 0 : 1 + draw(MAX_KEPT);
    const kept = [...new Set(Array.from({ length: count }, () => gone[draw(gone.length)]!))];
    const room = selection.room.map(
      (free, at) => free + sumBy(kept, (node) => selection.roomOf(node)[at]!),
    );
    const needed = best.gain - selection.gain + gainOfAll(kept) - (draw(2) === 0 ? tolerance : 0);
    const going: number[] = [];
    for (let nth = 0; nth < DRAWS; nth++) {
      const node = candidates[draw(candidates.length)]!;
      const taken = selection.roomOf(node);
      if (removed.has(node) || going.includes(node) || room.some((free, at) => taken[at]! > free))
        continue;
      going.push(node);
      taken.forEach((amount, at) => (room[at]! -= amount));
      if (gainOfAll(going) > needed) return { kept, going };
    }
    return undefined;
  };

  let steps = STEPS;
  const proposals = Math.min(MAX_PROPOSALS, PROPOSALS_PER_NODE * candidates.length);
  for (let nth = 0; nth < proposals && steps > 0; nth++) {
    const { kept, going } = propose() ?? {};
    if (!kept || !going) continue;
    const proposed = key - keyOf(kept) + keyOf(going);
    const tried = tries.get(proposed) ?? 0;
    if (tried === TRIES_PER_CHOICE) continue;
    tries.set(proposed, tried + 1);

    const { mark } = state;
    const work = sumBy([...kept, ...going], (node) => selection.workOn(node).length);
    const budget = { steps: STEPS_PER_EXCHANGE + work };
    const fits = kept.every((node) => selection.keep(node)) && !selection.remove(going, budget);
    steps -= 1 + 2 * work + STEPS_PER_EXCHANGE - budget.steps + (fits ? stepsPerCheck : 0);
    if (!fits || lackOfSpares()) {
      state.undoTo(mark);
      continue;
    }
    [gone, key] = [[...removed], proposed];
    if (selection.gain > best.gain * (1 + 1e-9)) best = { gain: selection.gain, mark: state.mark };
  }
  state.undoTo(best.mark);
}
