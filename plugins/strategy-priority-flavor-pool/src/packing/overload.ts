import type { Item, NewNode, Offer } from '../model.js';
import { SLACK } from './bin.js';

/** Being over at all costs this much, as a share of a node, so that small excesses gather. */
const FIXED_COST = 0.05;

/**
 * A packing in which nodes may be over capacity, at a cost. Nodes and items are positions in
 * `offers` and `items`, and figures are kept in flat rows of one entry per resource.
 */
export class Overload {
  readonly offers: readonly Offer[];
  /** Per node, its items. */
  readonly members: number[][];
  /** Per node; 0 when it is within its capacity. */
  readonly cost: Float64Array;
  /** Stands for the missing half of a swap that only moves one item. */
  readonly nothing: number;
  private readonly width: number;
  private readonly needs: Float64Array;
  private readonly excess: Float64Array;
  private readonly weight: Float64Array;

  /** `items` starts with those of `nodes`, in order. The rest are on no node yet. */
  constructor(
    nodes: readonly NewNode[],
    readonly items: readonly Item[],
    private readonly scale: Float64Array,
  ) {
    const width = (this.width = scale.length);
    this.offers = nodes.map(({ offer }) => offer);
    this.nothing = items.length;
    this.needs = new Float64Array((items.length + 1) * width);
    items.forEach(({ needs }, item) => this.needs.set(needs, item * width));
    this.cost = new Float64Array(nodes.length);
    this.excess = new Float64Array(nodes.length * width);
    this.weight = new Float64Array(nodes.length * width).fill(1);
    let next = 0;
    this.members = nodes.map((node) => node.items.map(() => next++));
    nodes.forEach((_, node) => this.measure(node));
  }

  /** What the node would cost with one item in the place of another. */
  costAfter(node: number, leaving: number, arriving: number): number {
    const { width, needs, excess, weight, scale } = this;
    let cost = 0;
    for (let r = 0; r < width; r++) {
      const over =
        excess[node * width + r]! + needs[arriving * width + r]! - needs[leaving * width + r]!;
      if (over > 0) cost += weight[node * width + r]! * (over * scale[r]! + FIXED_COST);
    }
    return cost;
  }

  /**
   * Writes to `out` what the node would cost with `arriving` in the place of each of its items, and
   * last in the place of none. This is `costAfter` in bulk, where a search spends most of its time.
   */
  costsOfArrival(node: number, arriving: number, out: Float64Array): void {
    const { width, needs, excess, weight, scale } = this;
    const members = this.members[node]!;
    const count = members.length;
    for (let position = 0; position <= count; position++) out[position] = 0;
    for (let r = 0; r < width; r++) {
      const over = excess[node * width + r]! + needs[arriving * width + r]!;
      if (over <= 0) continue;
      const slope = weight[node * width + r]! * scale[r]!;
      const fixed = weight[node * width + r]! * FIXED_COST;
      out[count]! += over * slope + fixed;
      for (let position = 0; position < count; position++) {
        const left = over - needs[members[position]! * width + r]!;
        // Multiplied, as a branch here could not be predicted.
        out[position]! += +(left > 0) * (left * slope + fixed);
      }
    }
  }

  exchange(node: number, leaving: number, arriving: number): void {
    const members = this.members[node]!;
    if (leaving !== this.nothing) members.splice(members.indexOf(leaving), 1);
    if (arriving !== this.nothing) members.push(arriving);
    this.measure(node);
  }

  /** Makes the node's present excess dearer, until passing it to another node pays. */
  press(node: number): void {
    for (let at = node * this.width; at < (node + 1) * this.width; at++) {
      if (this.excess[at]! > 0) this.weight[at]!++;
    }
    this.measure(node);
  }

  nodes(): NewNode[] {
    return this.offers.map((offer, node) => ({
      offer,
      items: this.members[node]!.map((item) => this.items[item]!),
    }));
  }

  /** Sums afresh, so that rounding cannot build up over a long search. */
  private measure(node: number): void {
    const { width, needs } = this;
    for (let r = 0; r < width; r++) {
      let load = 0;
      for (const item of this.members[node]!) load += needs[item * width + r]!;
      this.excess[node * width + r] = load - this.offers[node]!.capacity[r]! - SLACK;
    }
    this.cost[node] = this.costAfter(node, this.nothing, this.nothing);
  }
}
