import type { Column } from '@berth/sdk';
import type { Candidates } from './best-move.js';
import type { FigureRating } from './figure-rating.js';

/** Of the moves that leave a figure of at most `ceiling`, those that copy least. */
export function cheapestWithin(
  ceiling: number,
  candidates: Candidates,
  figures: FigureRating,
  costGiB: Column,
): Candidates {
  const targets = (movable: number) => {
    const fitting = Int32Array.from(candidates.targets(movable));
    const after = figures.rate(movable, fitting);
    return fitting.filter((_, position) => after[position]! <= ceiling);
  };
  const hopeful = candidates.movables.filter((movable) => figures.floor(movable) <= ceiling);
  const cheapest = hopeful
    .toSorted((a, b) => costGiB[a]! - costGiB[b]!)
    .find((movable) => figures.closerFloor(movable) <= ceiling && targets(movable).length > 0);
  const cost = cheapest === undefined ? undefined : costGiB[cheapest];
  return { movables: hopeful.filter((movable) => costGiB[movable] === cost), targets };
}
