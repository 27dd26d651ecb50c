import { SLACK } from '../constraints/check.js';
import type { Demand } from '../constraints/demand.js';
import { freeOf, type Limit } from '../constraints/limits.js';

/**
 * CPU and memory can each be ample somewhere below a branch, and yet on no one node. So beside the
 * most of each resource, a branch keeps its best `min(cpu × rate, memory)` for several rates, in MiB
 * per core.
 */
const RATES = [256, 1024, 2048, 4096, 8192, 32_768];

/** The limits that a tree keeps track of. The pair is that of the CPU and the memory which are set against each other. */
export interface TrackedLimits {
  readonly all: readonly Limit[];
  readonly pair?: readonly [cpu: number, memory: number];
}

/**
 * Finds the first of many nodes that may have room, without looking at each. Needs and room are
 * rounded alike, so it never passes over a node that has.
 */
export class RoomTree {
  readonly #leaves: number;
  readonly #width: number;
  readonly #keys: Float32Array;
  readonly #wanted: Float32Array;
  readonly #amounts: Float64Array;

  constructor(
    private readonly count: number,
    private readonly limits: TrackedLimits,
  ) {
    let leaves = 1;
    while (leaves < count) leaves *= 2;
    this.#leaves = leaves;
    this.#width = limits.all.length + (limits.pair ? RATES.length : 0);
    this.#keys = new Float32Array(2 * leaves * this.#width).fill(-1);
    this.#wanted = new Float32Array(this.#width);
    this.#amounts = new Float64Array(limits.all.length);
  }

  copy(): RoomTree {
    const copy = new RoomTree(this.count, this.limits);
    copy.#keys.set(this.#keys);
    return copy;
  }

  /** Notes the room that `node` has now. With no node, the position takes nothing. */
  set(position: number, node: number | undefined): void {
    const keys = this.#keys;
    const width = this.#width;
    const { all } = this.limits;
    const leaf = (this.#leaves + position) * width;
    if (node === undefined) keys.fill(-1, leaf, leaf + width);
    else {
      for (let at = 0; at < all.length; at++)
        this.#amounts[at] = Math.max(0, freeOf(all[at]!, node)) + SLACK;
      this.#writeAmounts(keys, leaf);
    }
    for (let branch = (this.#leaves + position) >> 1; branch > 0; branch >>= 1) {
      let changed = false;
      for (let key = 0; key < width; key++) {
        const left = keys[2 * branch * width + key]!;
        const right = keys[(2 * branch + 1) * width + key]!;
        const best = left > right ? left : right;
        changed ||= best !== keys[branch * width + key];
        keys[branch * width + key] = best;
      }
      if (!changed) return;
    }
  }

  /** The first position from `from` on that may have room for the demand, and that `accepts`. */
  first(
    { need }: Demand,
    from: number,
    accepts: (position: number) => boolean,
  ): number | undefined {
    const [keys, wanted, width, leaves] = [this.#keys, this.#wanted, this.#width, this.#leaves];
    if (from >= this.count) return undefined;
    const { all } = this.limits;
    for (let at = 0; at < all.length; at++) this.#amounts[at] = all[at]!.needOf(need);
    this.#writeAmounts(wanted, 0);

    for (let branch = from === 0 ? 1 : leaves + from; ;) {
      let key = 0;
      while (key < width && keys[branch * width + key]! >= wanted[key]!) key++;
      if (key === width && branch < leaves) branch *= 2;
      else if (key === width && accepts(branch - leaves)) return branch - leaves;
      else {
        // On to the next branch to the right, as high up as it goes.
        while (branch % 2 === 1) branch >>= 1;
        if (branch++ === 0) return undefined;
      }
    }
  }

  #writeAmounts(keys: Float32Array, start: number): void {
    const amounts = this.#amounts;
    const { pair } = this.limits;
    for (let at = 0; at < amounts.length; at++) keys[start + at] = amounts[at]!;
    if (!pair) return;
    const cpuCores = amounts[pair[0]]!;
    const memoryMiB = amounts[pair[1]]!;
    for (let rate = 0; rate < RATES.length; rate++)
      keys[start + amounts.length + rate] = Math.min(cpuCores * RATES[rate]!, memoryMiB);
  }
}
