import { groupBy, increase, minBy } from '../../collections/collections.js';
import type { Context } from '../../state/context.js';
import type { Ranked } from '../../plan/removal-ranking.js';

type Scored = Pick<Ranked, 'order' | 'scoreOf'>;

/** The strategy's order, cut into runs of nodes that have the same score. */
function runsOfEquals(ranked: Scored): number[][] {
  const runs: number[][] = [];
  for (const node of ranked.order) {
    const [run, score] = [runs.at(-1), ranked.scoreOf(node)];
    if (run && score !== undefined && score === ranked.scoreOf(run[0]!)) run.push(node);
    else runs.push([node]);
  }
  return runs;
}

/**
 * The strategy's order, in which each set of equals gives from the zone with the most nodes first.
 * The zones are counted over the ready ones of `selected`, less those that the caller adds to `chosen`.
 */
export function* inZoneOrder(
  { state }: Context,
  ranked: Scored,
  selected: Iterable<number>,
  chosen: readonly number[],
): Generator<number> {
  const { zoneOf } = state.index;
  // A copy, since a plan closes the nodes that it takes away.
  const wasReady = state.ready.slice();
  const sizes = new Map<number, number>();
  for (const node of selected) increase(sizes, zoneOf[node]!, wasReady[node]!);
  for (const equals of runsOfEquals(ranked)) {
    // Each zone's turns are kept last first, so that the next one can be popped.
    const waiting = groupBy([...equals.keys()].reverse(), (turn) => zoneOf[equals[turn]!]!);
    while (waiting.size > 0) {
      // One node more in a zone outweighs any difference in turns.
      const [zone, turns] = minBy(
        waiting,
        ([one, left]) => left.at(-1)! - sizes.get(one)! * equals.length,
      )!;
      const node = equals[turns.pop()!]!;
      if (turns.length === 0) waiting.delete(zone);
      yield node;
      if (chosen.at(-1) === node) increase(sizes, zone, -wasReady[node]!);
    }
  }
}
