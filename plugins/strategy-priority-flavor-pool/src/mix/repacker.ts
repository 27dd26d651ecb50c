import type { Effort } from '../effort.js';
import type { Ledger } from '../ledger.js';
import { hasTags, type Item, type NewNode, type Offer } from '../model.js';
import { SLACK } from '../packing/bin.js';
import type { Random } from '../packing/random.js';
import { clash } from '../tags.js';
import type { Shape } from './shapes.js';

/** What sorting an item and weighing a shape cost, in steps. Trying an item on a node is one. */
const SORT_STEPS = 10;
const SHAPE_STEPS = 4;
/** At full noise a shape may look dearer by up to this share, so that near rivals get their turn. */
const JITTER = 0.1;

/** An item, with what the search asks of it most often. */
export interface Piece {
  readonly item: Item;
  /** The least that it costs on a node full of its like. */
  readonly value: number;
  /** How many offers take it. */
  readonly choices: number;
  /** Only specialized offers do. */
  readonly captive: boolean;
  /** An item with zone tags stays in its zone, where it is known to clash with nothing. Else -1. */
  readonly zone: number;
  readonly tagged: boolean;
}

export interface ValuedNode extends NewNode {
  readonly pieces: readonly Piece[];
  /** The sum of their values. */
  readonly value: number;
}

function valued(offer: Offer, pieces: readonly Piece[]): ValuedNode {
  const value = pieces.reduce((sum, piece) => sum + piece.value, 0);
  return { offer, pieces, items: pieces.map(({ item }) => item), value };
}

const takes = (offer: Offer, { item, zone }: Piece) =>
  offer.takes[item.index] === 1 && (zone < 0 || zone === offer.zone);

function pieceOf(item: Item, zone: number, shapes: readonly Shape[]): Piece {
  let [choices, ordinary, any] = [0, Infinity, Infinity];
  for (const { offers, cost, capacity, specialized } of shapes) {
    const before = choices;
    for (const offer of offers) choices += offer.takes[item.index]!;
    if (choices === before) continue;
    let share = 0;
    for (let r = 0; r < capacity.length; r++) {
      if (item.needs[r]! > 0) share = Math.max(share, item.needs[r]! / capacity[r]!);
    }
    any = Math.min(any, share * cost);
    if (!specialized) ordinary = Math.min(ordinary, share * cost);
  }
  const captive = ordinary === Infinity;
  return {
    item,
    value: captive ? any : ordinary,
    choices,
    captive,
    zone: hasTags(item.inZone) ? zone : -1,
    tagged: hasTags(item.onNode),
  };
}

export function valueNode({ offer, items }: NewNode, shapes: readonly Shape[]): ValuedNode {
  return valued(
    offer,
    items.map((item) => pieceOf(item, offer.zone, shapes)),
  );
}

/** Packs a few nodes' items afresh, each node of the shape that gives the most value for its cost. */
export class Repacker {
  private readonly free: Float64Array;
  private readonly tagged: Item[] = [];
  /** The positions that `fill` took, in order, and how many. */
  private taken = new Int32Array(0);
  private count = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly shapes: readonly Shape[],
    private readonly random: Random,
    private readonly effort: Effort,
  ) {
    this.free = new Float64Array(shapes[0]!.capacity.length);
  }

  /**
   * New nodes for the items of `old`, which the ledger must not count, at a cost of at most
   * `ceiling`. `noise`, from 0 to 1, is how far the order strays from the most valuable first.
   */
  repack(old: readonly ValuedNode[], ceiling: number, noise: number): ValuedNode[] | undefined {
    let left = this.ordered(old, noise);
    if (this.taken.length < left.length) this.taken = new Int32Array(2 * left.length);
    const nodes: ValuedNode[] = [];
    let best: ValuedNode[] | undefined;
    for (let spent = 0; left.length > 0;) {
      const { offer, last } = this.choose(left, ceiling - spent, noise);
      if (last) {
        best = [...nodes, valued(last, left)];
        ceiling = spent + last.cost;
      }
      if (!offer || spent + offer.cost >= ceiling) break;
      this.fill(offer, left);
      const [inside, outside]: [Piece[], Piece[]] = [[], []];
      for (let at = 0; at < left.length; at++) {
        const isTaken = inside.length < this.count && this.taken[inside.length] === at;
        (isTaken ? inside : outside).push(left[at]!);
      }
      nodes.push(valued(offer, inside));
      this.ledger.countNode(nodes.at(-1)!, 1);
      spent += offer.cost;
      left = outside;
    }
    for (const node of nodes) this.ledger.countNode(node, -1);
    return best;
  }

  private ordered(nodes: readonly ValuedNode[], noise: number): Piece[] {
    const choosyFirst = noise === 0 || this.random(2) === 0;
    const keyed: { piece: Piece; rank: number; key: number }[] = [];
    for (const { pieces } of nodes) {
      for (const piece of pieces) {
        const key = piece.value * (1 - (noise * this.random(1024)) / 1024);
        keyed.push({ piece, rank: piece.captive ? -1 : choosyFirst ? piece.choices : 0, key });
      }
    }
    this.effort.spend(SORT_STEPS * keyed.length);
    return keyed.sort((a, b) => a.rank - b.rank || b.key - a.key).map(({ piece }) => piece);
  }

  /** The best `offer` for the first piece and what fits beside it, and the cheapest for all as the `last` node. */
  private choose(left: readonly Piece[], budget: number, noise: number) {
    const first = left[0]!;
    const suits = (offer: Offer) => takes(offer, first);
    let offer: Offer | undefined;
    let last: Offer | undefined;
    let lowest = Infinity;
    let hasOrdinary = false;
    for (const shape of this.shapes) {
      if (shape.specialized && hasOrdinary) break;
      if (shape.cost > budget && hasOrdinary) continue;
      const each = this.ledger.emptiest(shape.offers, suits);
      if (!each) continue;
      hasOrdinary ||= !shape.specialized;
      if (shape.cost > budget) continue;
      const value = this.fill(each, left);
      if (this.count === left.length && !(last && last.cost <= each.cost)) last = each;
      const rate =
        (each.cost / (value || Number.MIN_VALUE)) *
        (1 + (noise * JITTER * this.random(1024)) / 1024);
      if (!offer || rate < lowest) [offer, lowest] = [each, rate];
    }
    this.effort.spend(SHAPE_STEPS * this.shapes.length);
    return { offer, last };
  }

  /** First fit on one empty node. Returns the value that it holds. */
  private fill(offer: Offer, pieces: readonly Piece[]): number {
    const { free, tagged, taken } = this;
    const width = free.length;
    for (let r = 0; r < width; r++) free[r] = offer.capacity[r]! + SLACK;
    if (tagged.length > 0) tagged.length = 0;
    let [value, count] = [0, 0];
    for (let at = 0; at < pieces.length; at++) {
      const piece = pieces[at]!;
      const { needs } = piece.item;
      let r = 0;
      while (r < width && needs[r]! <= free[r]!) r++;
      // The offer takes the first, whatever rounding says.
      if (at > 0 && (r < width || !takes(offer, piece))) continue;
      if (piece.tagged) {
        if (tagged.some(({ onNode }) => clash(onNode, piece.item.onNode))) continue;
        tagged.push(piece.item);
      }
      for (r = 0; r < width; r++) free[r]! -= needs[r]!;
      taken[count++] = at;
      value += piece.value;
    }
    this.count = count;
    this.effort.spend(pieces.length);
    return value;
  }
}
