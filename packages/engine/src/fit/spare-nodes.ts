import { formatMiB, plural } from '../format.js';
import type { Scene } from '../scene.js';
import { howManyFit, SLACK, type Check } from './check.js';
import type { Limit } from './limits.js';

export const SPARE_NODES = 'SPARE_NODES';

/** First-fit decreasing. Returns the room that is left, or undefined when something has no home. */
function pack(needs: readonly number[], room: Float64Array): Float64Array | undefined {
  const left = room.slice();
  for (const need of needs.toSorted((a, b) => b - a)) {
    const home = left.findIndex((free) => need <= free + SLACK);
    if (home < 0) return undefined;
    left[home]! -= need;
  }
  return left;
}

/** Spares most calls of `pack`, which can waste no more than the largest need on each node. */
function surelyPacks(needs: readonly number[], room: Float64Array, without: number): boolean {
  const largest = needs.reduce((a, b) => Math.max(a, b), 0);
  let homeless = needs.reduce((sum, need) => sum + need, 0);
  for (let node = 0; node < room.length; node++) {
    if (node === without || room[node]! <= largest) continue;
    homeless -= room[node]! - largest;
    if (homeless <= 0) return true;
  }
  return false;
}

/**
 * Keeps room to restart the workloads of the `spareNodes` largest nodes on the others. It counts
 * memory and the policy's ceilings, not the restarted workloads' selectors, groups or disks.
 */
export class SpareNodes {
  readonly #failing: ReadonlySet<number>;
  /** Of those, the one that a node of its size replaces by becoming busier. */
  readonly #lastFailing: number | undefined;
  readonly #displacedButLast: readonly number[];
  readonly #displaced: readonly number[];
  /** Free memory on the nodes that survive, and -1 on the rest. */
  readonly #room: Float64Array;
  readonly #roomAfterRestart: Float64Array | undefined;
  /** Per limit, what the survivors would have left once they had taken over. */
  readonly #margins: readonly { limit: Limit; margin: number }[];

  constructor(
    private readonly scene: Scene,
    private readonly memory: Limit,
    ceilings: readonly Limit[],
  ) {
    const { index, load, ready } = scene.state;
    const used = load.usedMemoryMiB.values;
    const largestFirst = [...ready.keys()]
      .filter((node) => ready[node] === 1)
      .sort((a, b) => index.memoryMiB[b]! - index.memoryMiB[a]! || used[b]! - used[a]!);
    const failing = largestFirst.slice(0, scene.policy.spareNodes);
    const survivors = largestFirst.slice(failing.length);

    this.#failing = new Set(failing);
    this.#lastFailing = failing.at(-1);
    const needs = failing.map((node) => load.memoryPerWorkload(node));
    this.#displacedButLast = needs.slice(0, -1).flat();
    this.#displaced = needs.flat();
    this.#room = new Float64Array(index.nodeCount).fill(-1);
    for (const node of survivors) this.#room[node] = memory.free(node);
    this.#roomAfterRestart = pack(this.#displaced, this.#room);
    this.#margins = [memory, ...ceilings].map((limit) => ({
      limit,
      margin:
        survivors.reduce((sum, node) => sum + Math.max(0, limit.free(node)), 0) -
        failing.reduce((sum, node) => sum + limit.taken(node), 0),
    }));
  }

  /** How many such workloads the whole cluster can take. */
  room(): number {
    const slots = this.#roomAfterRestart?.reduce(
      (sum, free) => sum + howManyFit(free, this.memory.need),
      0,
    );
    const totals = this.#margins.map(({ limit, margin }) => howManyFit(margin, limit.need));
    return Math.min(slots ?? 0, ...totals);
  }

  check(): Check {
    const short = this.#margins.find(({ limit, margin }) => limit.need > margin + SLACK);
    const restartable = new Map<number, boolean>();
    const spare = plural(this.scene.policy.spareNodes, 'spare node');
    return {
      code: SPARE_NODES,
      passes: (node) => {
        if (short) return false;
        if (!restartable.has(node)) {
          restartable.set(node, this.#restartableWith(node) && this.#survivesLossOf(node));
        }
        return restartable.get(node)!;
      },
      problem: () => {
        if (short) {
          const { limit, margin } = short;
          return `would use room kept for ${spare}: beyond it the cluster has ${limit.format(margin, 'down')} ${limit.whatIsFree}, and the workload needs ${limit.format(limit.need, 'up')}`;
        }
        const memory = formatMiB(
          this.#displaced.reduce((sum, need) => sum + need, 0),
          'up',
        );
        return `would leave no way to restart both the workload and the ${memory} on the largest nodes, with ${spare} to keep`;
      },
    };
  }

  /** Among equal nodes the busiest are taken to fail, and the workload may make this one of them. */
  #survivesLossOf(node: number): boolean {
    const { index, load } = this.scene.state;
    const { memory } = this;
    const last = this.#lastFailing;
    const replacesLast =
      last !== undefined &&
      !this.#failing.has(node) &&
      index.memoryMiB[node] === index.memoryMiB[last] &&
      memory.taken(node) + memory.need >= memory.taken(last);
    if (!replacesLast) return true;

    const needs = load.memoryPerWorkload(node).concat(memory.need, this.#displacedButLast);
    if (surelyPacks(needs, this.#room, node)) return true;
    const room = this.#room.slice();
    room[node] = -1;
    room[last] = memory.free(last);
    return pack(needs, room) !== undefined;
  }

  #restartableWith(node: number): boolean {
    const { need } = this.memory;
    if (this.#failing.has(node)) return pack([...this.#displaced, need], this.#room) !== undefined;
    if (this.#roomAfterRestart === undefined) return false;
    if (need <= this.#roomAfterRestart[node]! + SLACK) return true;
    return pack(this.#displaced, this.#room.with(node, this.#room[node]! - need)) !== undefined;
  }
}
