import type { Context } from '../../state/context.js';
import type { Ranked } from '../../plan/removal-ranking.js';

/** The strategy's order, in which each set of equals gives from the zone with the most nodes first. */
export class ZoneOrder implements Iterable<number> {
  readonly #nodesInZone = new Map<number, number>();
  /** A copy, since a plan closes the nodes that it takes away. */
  readonly #wasReady: Uint8Array;

  /** The zones are counted over the ready ones of `selected`, the nodes that the request is about. */
  constructor(
    private readonly context: Context,
    private readonly ranked: Ranked,
    selected: Iterable<number>,
  ) {
    this.#wasReady = context.state.ready.slice();
    for (const node of selected) this.#count(node, 1);
  }

  /** Call it for each node that goes, before the next is asked for. */
  remove(node: number): void {
    this.#count(node, -1);
  }

  *[Symbol.iterator](): Iterator<number> {
    const { order } = this.ranked;
    for (let start = 0, end = 1; start < order.length; start = end++) {
      const score = this.ranked.scoreOf(order[start]!);
      while (
        score !== undefined &&
        end < order.length &&
        this.ranked.scoreOf(order[end]!) === score
      )
        end++;
      yield* this.#largestZoneFirst(order.slice(start, end));
    }
  }

  *#largestZoneFirst(equals: readonly number[]): Generator<number> {
    const { zoneOf } = this.context.state.index;
    // Each zone's turns are kept last first, so that the next one can be popped.
    const waiting = new Map<number, number[]>();
    for (let turn = equals.length - 1; turn >= 0; turn--) {
      const zone = zoneOf[equals[turn]!]!;
      if (!waiting.get(zone)?.push(turn)) waiting.set(zone, [turn]);
    }
    while (waiting.size > 0) {
      let best = { zone: -1, size: -Infinity, turn: Infinity };
      for (const [zone, turns] of waiting) {
        const [size, turn] = [this.#nodesInZone.get(zone)!, turns.at(-1)!];
        if (size > best.size || (size === best.size && turn < best.turn))
          best = { zone, size, turn };
      }
      const turns = waiting.get(best.zone)!;
      turns.pop();
      if (turns.length === 0) waiting.delete(best.zone);
      yield equals[best.turn]!;
    }
  }

  #count(node: number, change: 1 | -1): void {
    const zone = this.context.state.index.zoneOf[node]!;
    this.#nodesInZone.set(
      zone,
      (this.#nodesInZone.get(zone) ?? 0) + change * this.#wasReady[node]!,
    );
  }
}
