import { compareIds, TIE_TOLERANCE, type Column } from '@berth/sdk';

/** The moves to choose among. A movable is a position in the request's `movables`. */
export interface Candidates {
  /** Ascending. */
  readonly movables: Int32Array;
  /** The nodes that it fits, ascending. Valid until the next call. */
  targets(movable: number): Column;
}

/** A strategy's opinion of the candidates: lower is better. */
export interface Rating {
  /** No move of this movable rates lower. Asked of every movable, so it should be cheap. */
  floor(movable: number): number;
  /** A closer floor, asked only when the first leaves the movable in the running. */
  closerFloor?(movable: number): number;
  /** One rating per target, at the start of an array that is valid until the next call. */
  rate(movable: number, targets: Column): Float64Array;
}

export interface Move {
  readonly movable: number;
  readonly node: number;
}

/** What breaks a tie. */
export interface Ids {
  ofMovable(movable: number): string;
  ofNode(node: number): string;
}

export function lowest(values: Float64Array, count: number): number {
  let least = Infinity;
  for (let position = 0; position < count; position++) {
    if (values[position]! < least) least = values[position]!;
  }
  return least;
}

/**
 * The first move, by workload id and then by node id, that ties with the best rating; none unless
 * that is below `limit`. Only the movables whose floors could win are asked for their targets.
 */
export function bestMove(
  candidates: Candidates,
  rating: Rating,
  ids: Ids,
  limit = Infinity,
): Move | undefined {
  const { movables } = candidates;
  if (movables.length === 0) return undefined;
  const floors = new Float64Array(movables.length);
  let likeliest = 0;
  for (let position = 0; position < movables.length; position++) {
    floors[position] = rating.floor(movables[position]!);
    if (floors[position]! < floors[likeliest]!) likeliest = position;
  }

  let best = limit;
  const examine = (position: number) => {
    const movable = movables[position]!;
    if (rating.closerFloor && (floors[position] = rating.closerFloor(movable)) >= best) return;
    const targets = candidates.targets(movable);
    floors[position] = lowest(rating.rate(movable, targets), targets.length);
    best = Math.min(best, floors[position]);
  };
  // A good first answer rules most of the others out.
  if (floors[likeliest]! < best) examine(likeliest);
  for (let position = 0; position < movables.length; position++) {
    if (floors[position]! < best) examine(position);
  }
  return best < limit
    ? firstWithin(best + TIE_TOLERANCE, candidates, rating, ids, floors)
    : undefined;
}

function firstWithin(
  ceiling: number,
  candidates: Candidates,
  rating: Rating,
  ids: Ids,
  floors: Float64Array,
) {
  let first: Move | undefined;
  for (let position = 0; position < floors.length; position++) {
    if (floors[position]! > ceiling) continue;
    const movable = candidates.movables[position]!;
    if (first && compareIds(ids.ofMovable(movable), ids.ofMovable(first.movable)) > 0) continue;
    const targets = candidates.targets(movable);
    const ratings = rating.rate(movable, targets);
    for (let target = 0; target < targets.length; target++) {
      if (!(ratings[target]! <= ceiling)) continue;
      const node = targets[target]!;
      if (first?.movable !== movable || compareIds(ids.ofNode(node), ids.ofNode(first.node)) < 0)
        first = { movable, node };
    }
  }
  return first;
}
