// Chooses the disks to move and their targets, by branch and bound. It counts its steps, so that it replays.
import { increase, sumBy } from '../../collections/collections.js';
import { SLACK } from '../../constraints/check.js';

/** For all the sources by themselves, and again for all together. */
const STEPS = 300_000;
const MIN_STEPS = 2000;
/** With more sources than this, a search of all together would get nowhere within its steps. */
const MAX_JOINT_SOURCES = 64;

/** A disk that may move. */
export interface Item {
  readonly sizeGiB: number;
  /** Above 0. */
  readonly freesGiB: number;
  /** The storages that may take it, room aside. */
  readonly targets: readonly number[];
}

/** What one storage has to lose, and the disks that it can. */
export interface Need<Disk extends Item> {
  readonly gib: number;
  readonly items: readonly Disk[];
}

export interface Choice<Disk> {
  readonly item: Disk;
  readonly target: number;
}

/** Lower is better, and an earlier figure counts for more. */
type Cost = readonly [unmetGiB: number, copiedGiB: number, moves: number];
type Rooms = ReadonlyMap<number, number>;

interface Solution<Disk> {
  readonly picks: readonly Choice<Disk>[];
  readonly cost: Cost;
}

const NO_COST: Cost = [0, 0, 0];
const plus = (a: Cost, b: Cost): Cost => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

function isLower(a: Cost, b: Cost): boolean {
  if (Math.abs(a[0] - b[0]) > SLACK) return a[0] < b[0];
  return Math.abs(a[1] - b[1]) > SLACK ? a[1] < b[1] : a[2] < b[2];
}

/** A need with its disks in the order in which they are tried, and what bounds its cost. */
class Source<Disk extends Item> {
  readonly gib: number;
  readonly items: readonly Disk[];
  /** For each disk, the next that differs from it. Leaving one out leaves those in between out too. */
  readonly nextUnlike: number[] = [];
  readonly sizeGiB: number;
  /** No choice for it costs less, even with all the room and all the moves to itself. */
  floor = NO_COST;
  readonly #targets: readonly number[];
  /** What the disks before each position free. */
  readonly #freedBefore = [0];
  readonly #leastCopiedPerFreed: number;
  /** Every sum of sizes is a multiple of this. 0 when there is no such figure. */
  readonly #grainGiB: number;

  constructor({ gib, items }: Need<Disk>) {
    this.gib = gib;
    this.items = items.toSorted((a, b) => b.freesGiB - a.freesGiB || a.sizeGiB - b.sizeGiB);
    const kinds = this.items.map(({ sizeGiB, freesGiB, targets }) =>
      [sizeGiB, freesGiB, ...targets].join(),
    );
    for (let at = kinds.length - 1; at >= 0; at--)
      this.nextUnlike[at] = kinds[at] === kinds[at + 1] ? this.nextUnlike[at + 1]! : at + 1;
    for (const { freesGiB } of this.items)
      this.#freedBefore.push(this.#freedBefore.at(-1)! + freesGiB);
    this.sizeGiB = sumBy(items, ({ sizeGiB }) => sizeGiB);
    this.#targets = [...new Set(items.flatMap(({ targets }) => targets))];
    this.#leastCopiedPerFreed = items.reduce(
      (least, item) => Math.min(least, item.sizeGiB / item.freesGiB),
      Infinity,
    );
    this.#grainGiB = items.every(({ sizeGiB }) => Number.isInteger(sizeGiB))
      ? items.reduce((grain, { sizeGiB }) => gcd(grain, sizeGiB), 0)
      : 0;
  }

  /** The least that it can cost to free `gib` with the disks from `from` on. */
  bound(from: number, gib: number, moves: number, rooms: Rooms): Cost {
    const until = Math.min(this.items.length, from + moves);
    if (until <= from) return [gib, 0, 0];
    const ratio = this.#leastCopiedPerFreed;
    const roomGiB = sumBy(this.#targets, (target) => Math.max(0, rooms.get(target)!));
    const freed = Math.min(
      gib,
      this.#freedBefore[until]! - this.#freedBefore[from]!,
      ratio > 0 ? roomGiB / ratio : Infinity,
    );
    const grain = this.#grainGiB;
    const copied = grain > 0 ? Math.ceil((freed * ratio - SLACK) / grain) * grain : freed * ratio;
    return [gib - freed, copied, Math.ceil((freed - SLACK) / this.items[from]!.freesGiB)];
  }
}

/** Improves on `start`. Its `floor` is a cost that no choice is below, which is the best one's if the steps were enough. */
function search<Disk extends Item>(
  sources: readonly Source<Disk>[],
  given: Rooms,
  maxMoves: number,
  steps: number,
  start?: Solution<Disk>,
) {
  const rooms = new Map(given);
  const picks: Choice<Disk>[] = [];
  const floorAfter = sources.map((_, at) =>
    sources
      .slice(at + 1)
      .map(({ floor }) => floor)
      .reduce(plus, NO_COST),
  );
  const allGiB = sumBy(sources, ({ sizeGiB }) => sizeGiB);
  const floor = plus(
    start ? sources[0]!.floor : sources[0]!.bound(0, sources[0]!.gib, maxMoves, rooms),
    floorAfter[0]!,
  );
  let best: Solution<Disk> = start ?? { picks: [], cost: [sumBy(sources, ({ gib }) => gib), 0, 0] };

  function enter(nth: number, spent: Cost): void {
    if (nth < sources.length) choose(nth, 0, sources[nth]!.gib, spent);
    else if (isLower(spent, best.cost)) best = { picks: [...picks], cost: spent };
  }

  function choose(nth: number, from: number, gib: number, spent: Cost): void {
    if (gib <= SLACK) return enter(nth + 1, spent);
    const source = sources[nth]!;
    const isWorthIt = (least: Cost) =>
      isLower(plus(plus(spent, least), floorAfter[nth]!), best.cost);
    for (
      let at = from;
      at < source.items.length && picks.length < maxMoves;
      at = source.nextUnlike[at]!
    ) {
      if (!isLower(floor, best.cost)) return;
      // The first descent runs to its end whatever the steps, so that there is always a plan.
      if (--steps < 0 && best.picks.length > 0) return;
      if (!isWorthIt(source.bound(at, gib, maxMoves - picks.length, rooms))) break;
      const item = source.items[at]!;
      const roomiestFirst = item.targets
        .filter((target) => item.sizeGiB <= rooms.get(target)! + SLACK)
        .sort((a, b) => rooms.get(b)! - rooms.get(a)!);
      for (const target of roomiestFirst) {
        const room = rooms.get(target)!;
        rooms.set(target, room - item.sizeGiB);
        picks.push({ item, target });
        choose(nth, at + 1, gib - item.freesGiB, plus(spent, [0, item.sizeGiB, 1]));
        picks.pop();
        rooms.set(target, room);
        // Another target can help only if this one could run out of room in a better plan.
        if (room >= (best.cost[0] <= SLACK ? best.cost[1] : allGiB) - spent[1]) break;
      }
    }
    if (isWorthIt([gib, 0, 0])) enter(nth + 1, plus(spent, [gib, 0, 0]));
  }

  enter(0, NO_COST);
  return { ...best, floor: steps < 0 ? floor : best.cost };
}

/**
 * Meets as much of the needs as it can, then copies the fewest GiB, then makes the fewest moves.
 * Where rooms or moves run short and the search runs out of steps, the earlier needs come first.
 */
export function chooseMoves<Disk extends Item>(
  needs: readonly Need<Disk>[],
  given: Rooms,
  maxMoves: number,
) {
  const sources = needs.filter(({ items }) => items.length > 0).map((need) => new Source(need));
  const steps = Math.max(MIN_STEPS, Math.floor(STEPS / sources.length));
  const rooms = new Map(given);
  let inTurn: Solution<Disk> = { picks: [], cost: NO_COST };
  for (const source of sources) {
    const movesLeft = maxMoves - inTurn.picks.length;
    const own = (all: Rooms) =>
      new Map(
        source.items.flatMap(({ targets }) => targets).map((target) => [target, all.get(target)!]),
      );
    const alone = search([source], own(given), maxMoves, steps);
    source.floor = alone.floor;
    const taken = new Map<number, number>();
    for (const { item, target } of alone.picks) increase(taken, target, item.sizeGiB);
    const stillFits =
      alone.picks.length <= movesLeft &&
      [...taken].every(([target, gib]) => gib <= rooms.get(target)! + SLACK);
    const { picks, cost } = stillFits ? alone : search([source], own(rooms), movesLeft, steps);
    for (const { item, target } of picks) increase(rooms, target, -item.sizeGiB);
    inTurn = { picks: [...inTurn.picks, ...picks], cost: plus(inTurn.cost, cost) };
  }
  const { picks, cost, floor } =
    sources.length > 1 && sources.length <= MAX_JOINT_SOURCES
      ? search(sources, given, maxMoves, STEPS, inTurn)
      : { ...inTurn, floor: sources.map((source) => source.floor).reduce(plus, NO_COST) };
  return { picks, optimal: !isLower([floor[0], floor[1], 0], [cost[0], cost[1], 0]) };
}
