import { SLACK } from '../fit/check.js';
import { labelObstacle, type Bin, type Room } from './bin.js';
import { breaks, type Bond } from './company.js';
import type { Guest } from './guest.js';
import { RoomTree } from './room-tree.js';

const MAX_EXTRAS = 8;
/** A kind of guest gets a tree of its own once a search has met this many bins that bar it. */
const MANY_BARRED = 32;
const MAX_OWN_TREES = 64;

/** Leaves out the bins that bar a kind of guest. It may show more room than is left, never less. */
interface OwnTree {
  readonly tree: RoomTree;
  /** How much of the list of freed bins it has taken in. */
  seen: number;
}

/** A small group kept apart by node bars too few bins to matter. */
const barsMany = ({ rule, others }: Bond) => rule.scope === 'zone' || others.total >= MANY_BARRED;

function kindOf({ signature }: Guest, bonds: readonly Bond[]): string {
  if (bonds.length === 0) return signature;
  const barred = bonds.map(({ rule, others }) =>
    rule.scope === 'zone' ? [rule.mode, ...others.places('zone').sort()] : others.id,
  );
  return signature + JSON.stringify(barred);
}

/** First fit among many bins. It changes how long a search takes, and never what it finds. */
export class Finder {
  readonly #tree: RoomTree;
  readonly #extras: ReadonlySet<string>;
  readonly #positions: ReadonlyMap<string, number>;
  readonly #ownTrees = new Map<string, OwnTree>();
  readonly #freed: number[] = [];

  /** `roomOf` gives nothing for a bin that is closed. */
  constructor(
    private readonly bins: readonly Bin[],
    private readonly roomOf: (position: number) => Room | undefined,
  ) {
    this.#extras = new Set(bins.flatMap(({ free }) => [...free.extra.keys()]));
    this.#positions = new Map(bins.map(({ id }, position) => [id, position]));
    this.#tree = new RoomTree(bins.length, [...this.#extras].slice(0, MAX_EXTRAS));
    for (const position of bins.keys()) this.filled(position);
  }

  positionOf(id: string): number | undefined {
    return this.#positions.get(id);
  }

  /** A bin has taken a guest, or has closed. */
  filled(position: number): void {
    this.#tree.set(position, this.roomOf(position));
  }

  /** A bin has lost a guest, or has opened. */
  freed(position: number): void {
    this.filled(position);
    if (this.#ownTrees.size > 0) this.#freed.push(position);
  }

  /** The first position from `from` on that `fits`, which must heed room, labels and `bonds`. */
  first(
    guest: Guest,
    bonds: readonly Bond[],
    from: number,
    fits: (position: number) => boolean,
  ): number | undefined {
    for (const resource in guest.extra)
      if (guest.extra[resource]! > SLACK && !this.#extras.has(resource)) return undefined;
    const tie = bonds.find(({ rule }) => rule.mode === 'together' && rule.scope === 'node');
    if (tie) {
      return tie.others
        .places('node')
        .flatMap((id) => this.#positions.get(id) ?? [])
        .sort((a, b) => a - b)
        .find((position) => position >= from && fits(position));
    }

    const barring = bonds.filter(barsMany);
    const kind = kindOf(guest, barring);
    const own = this.#ownTree(kind);
    let barredCount = 0;
    const found = (own ?? this.#tree).first(guest, from, (position) => {
      if (fits(position)) return true;
      const bin = this.bins[position]!;
      const barred = barring.some((bond) => breaks(bond, bin)) || labelObstacle(guest, bin);
      if (barred) barredCount++;
      own?.set(position, barred ? undefined : this.roomOf(position));
      return false;
    });
    if (!own && barredCount >= MANY_BARRED) this.#plant(kind);
    return found;
  }

  #ownTree(kind: string): RoomTree | undefined {
    const own = this.#ownTrees.get(kind);
    if (!own) return undefined;
    if (this.#freed.length - own.seen > this.bins.length) {
      // Starting afresh is cheaper than catching up.
      this.#ownTrees.delete(kind);
      return undefined;
    }
    while (own.seen < this.#freed.length) {
      const position = this.#freed[own.seen++]!;
      own.tree.set(position, this.roomOf(position));
    }
    return own.tree;
  }

  #plant(kind: string): void {
    const [oldest] = this.#ownTrees.keys();
    if (this.#ownTrees.size === MAX_OWN_TREES) this.#ownTrees.delete(oldest!);
    this.#ownTrees.set(kind, { tree: this.#tree.copy(), seen: this.#freed.length });
  }
}
