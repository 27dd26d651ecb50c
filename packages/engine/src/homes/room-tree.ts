import { SLACK } from '../fit/check.js';
import type { Room } from './bin.js';
import type { Guest } from './guest.js';

/**
 * CPU and memory can each be ample somewhere below a branch, and yet on no one node. So beside the
 * most of each resource, a branch keeps its best `min(cpu × rate, memory)` for several rates, in MiB
 * per core.
 */
const RATES = [256, 1024, 2048, 4096, 8192, 32_768];
const FIRST_EXTRA = RATES.length + 2;

function writeKeys(keys: Float32Array, at: number, cpuCores: number, memoryMiB: number): void {
  keys[at] = cpuCores;
  keys[at + 1] = memoryMiB;
  for (let rate = 0; rate < RATES.length; rate++)
    keys[at + 2 + rate] = Math.min(cpuCores * RATES[rate]!, memoryMiB);
}

const atMost = (free = 0) => Math.max(0, free) + SLACK;

/**
 * Finds the first of many nodes that may have room, without looking at each. Needs and room are
 * rounded alike, so it never passes over a node that has.
 */
export class RoomTree {
  readonly #leaves: number;
  readonly #width: number;
  readonly #keys: Float32Array;
  readonly #wanted: Float32Array;

  /** `extras` are the further resources that it keeps track of. */
  constructor(
    private readonly count: number,
    private readonly extras: readonly string[],
  ) {
    let leaves = 1;
    while (leaves < count) leaves *= 2;
    this.#leaves = leaves;
    this.#width = FIRST_EXTRA + extras.length;
    this.#keys = new Float32Array(2 * leaves * this.#width).fill(-1);
    this.#wanted = new Float32Array(this.#width);
  }

  copy(): RoomTree {
    const copy = new RoomTree(this.count, this.extras);
    copy.#keys.set(this.#keys);
    return copy;
  }

  /** With no room given, the node takes nothing. */
  set(position: number, room: Room | undefined): void {
    const [keys, width, { extras }] = [this.#keys, this.#width, this];
    const leaf = (this.#leaves + position) * width;
    if (!room || room.workloads < 1) keys.fill(-1, leaf, leaf + width);
    else {
      writeKeys(keys, leaf, atMost(room.cpuCores), atMost(room.memoryMiB));
      for (let at = 0; at < extras.length; at++)
        keys[leaf + FIRST_EXTRA + at] = atMost(room.extra.get(extras[at]!));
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

  /** The first position from `from` on that may have room for the guest, and that `accepts`. */
  first(
    { spec, extra }: Guest,
    from: number,
    accepts: (position: number) => boolean,
  ): number | undefined {
    const [keys, wanted, width, leaves] = [this.#keys, this.#wanted, this.#width, this.#leaves];
    if (from >= this.count) return undefined;
    writeKeys(wanted, 0, spec.cpuCores, spec.memoryMiB);
    this.extras.forEach((resource, at) => {
      wanted[FIRST_EXTRA + at] = Object.hasOwn(extra, resource) ? extra[resource]! : 0;
    });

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
}
