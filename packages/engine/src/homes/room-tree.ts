/**
 * CPU and memory can each be ample somewhere below a branch, and yet on no one node. So a branch
 * keeps its best `min(cpu × rate, memory)` for several rates, in MiB per core. The first and the last
 * key stand for CPU alone and memory alone.
 */
const RATES = [256, 1024, 2048, 4096, 8192, 32_768];
const KEYS = RATES.length + 2;

function writeKeys(keys: Float64Array, at: number, cpuCores: number, memoryMiB: number): void {
  keys[at] = cpuCores;
  for (let rate = 0; rate < RATES.length; rate++)
    keys[at + 1 + rate] = Math.min(cpuCores * RATES[rate]!, memoryMiB);
  keys[at + KEYS - 1] = memoryMiB;
}

/** Finds the first of many nodes that has some CPU and memory free, without looking at each. */
export class RoomTree {
  readonly #leaves: number;
  readonly #keys: Float64Array;
  readonly #wanted = new Float64Array(KEYS);

  constructor(count: number) {
    let leaves = 1;
    while (leaves < count) leaves *= 2;
    this.#leaves = leaves;
    this.#keys = new Float64Array(2 * leaves * KEYS).fill(-Infinity);
  }

  /** For `first` to note the branches that a kind of workload may never use. */
  newBarriers(): Uint8Array {
    return new Uint8Array(2 * this.#leaves);
  }

  set(position: number, cpuCores: number, memoryMiB: number): void {
    const keys = this.#keys;
    writeKeys(keys, (this.#leaves + position) * KEYS, cpuCores, memoryMiB);
    for (let branch = (this.#leaves + position) >> 1; branch > 0; branch >>= 1) {
      let changed = false;
      for (let key = 0; key < KEYS; key++) {
        const best = Math.max(keys[2 * branch * KEYS + key]!, keys[(2 * branch + 1) * KEYS + key]!);
        changed ||= best !== keys[branch * KEYS + key];
        keys[branch * KEYS + key] = best;
      }
      if (!changed) return;
    }
  }

  /** The first position from `from` on with that much room, that `judge` accepts. */
  first(
    need: { cpuCores: number; memoryMiB: number },
    from: number,
    barriers: Uint8Array,
    judge: (position: number) => 'yes' | 'no' | 'never',
  ): number | undefined {
    const [keys, wanted] = [this.#keys, this.#wanted];
    writeKeys(wanted, 0, need.cpuCores, need.memoryMiB);
    const search = (branch: number, start: number, width: number): number | undefined => {
      if (barriers[branch] === 1 || start + width <= from) return undefined;
      for (let key = 0; key < KEYS; key++)
        if (keys[branch * KEYS + key]! < wanted[key]!) return undefined;
      if (width === 1) {
        const verdict = judge(start);
        if (verdict === 'never') barriers[branch] = 1;
        return verdict === 'yes' ? start : undefined;
      }
      const half = width / 2;
      const found = search(2 * branch, start, half) ?? search(2 * branch + 1, start + half, half);
      barriers[branch] = barriers[2 * branch]! & barriers[2 * branch + 1]!;
      return found;
    };
    return search(1, 0, this.#leaves);
  }
}
