import type { Column } from '@berth/sdk';

/** The nodes' sizes and use, by position in the snapshot. Only `counted` nodes' are read. */
export interface NodeLoads {
  /** Ascending positions. */
  readonly counted: Int32Array;
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
  readonly usedCpuCores: Column;
  readonly usedMemoryMiB: Column;
}

/** Load on its way to another node. */
export interface Shift {
  /** The node that it leaves; none for a new workload. */
  readonly source?: number;
  readonly cpuCores: number;
  readonly memoryMiB: number;
}

/**
 * One load per node, a blend of CPU and memory, and how unevenly it is spread. Imbalances are
 * squared here, which spares a root per candidate. Sums run over deviations from the mean, so that
 * their rounding error shrinks with the imbalance itself.
 */
export class Spread {
  readonly squared: number;
  readonly #nodes: NodeLoads;
  /** What a core and a MiB add to each node's load. 0 on a node that does not count. */
  readonly #perCore: Float64Array;
  readonly #perMiB: Float64Array;
  readonly #deviation: Float64Array;
  readonly #sum: number;
  readonly #squares: number;
  /** Turns squared deviations over the squared sum into the squared imbalance. */
  readonly #scale: number;
  readonly #core: Reach;
  readonly #mib: Reach;

  constructor(nodes: NodeLoads, cpuShare: number, memoryShare: number) {
    const { counted } = nodes;
    const perCore = new Float64Array(nodes.cpuCores.length);
    const perMiB = new Float64Array(perCore.length);
    const deviation = new Float64Array(perCore.length);
    let [sum, squares] = [0, 0];
    for (const node of counted) {
      perCore[node] = cpuShare / nodes.cpuCores[node]!;
      perMiB[node] = memoryShare / nodes.memoryMiB[node]!;
      sum += deviation[node] =
        perCore[node] * nodes.usedCpuCores[node]! + perMiB[node] * nodes.usedMemoryMiB[node]!;
    }
    for (const node of counted) squares += (deviation[node]! -= sum / counted.length) ** 2;

    this.#nodes = nodes;
    this.#perCore = perCore;
    this.#perMiB = perMiB;
    this.#deviation = deviation;
    this.#sum = sum;
    this.#squares = squares;
    this.#scale = counted.length < 2 ? 0 : counted.length / (counted.length - 1);
    this.#core = reachOf(counted, perCore, deviation);
    this.#mib = reachOf(counted, perMiB, deviation);
    this.squared = squaredImbalance(this.#scale * squares, sum);
  }

  /** Adds `weight` times the squared imbalance after the shift to `out`, for each target. */
  addAfter(shift: Shift, targets: Column, weight: number, out: Float64Array): void {
    const { cpuCores, memoryMiB } = shift;
    const perCore = this.#perCore;
    const perMiB = this.#perMiB;
    const deviation = this.#deviation;
    const released = this.#released(shift);
    const squares = this.#squaresWithout(shift.source, released);
    const sum = this.#sum;
    const scale = weight * this.#scale;
    const perNode = 1 / this.#nodes.counted.length;
    for (let position = 0; position < targets.length; position++) {
      const node = targets[position]!;
      const added = cpuCores * perCore[node]! + memoryMiB * perMiB[node]!;
      const net = added - released;
      const after = squares + added * (2 * deviation[node]! + added) - net * net * perNode;
      out[position]! += squaredImbalance(scale * after, sum + net);
    }
  }

  /** No target leaves a lower squared imbalance: each term is taken at its most favourable node. */
  floorAfter(shift: Shift): number {
    const { cpuCores, memoryMiB } = shift;
    const core = this.#core;
    const mib = this.#mib;
    const released = this.#released(shift);
    const least = cpuCores * core.least + memoryMiB * mib.least;
    const most = cpuCores * core.most + memoryMiB * mib.most;
    const pull = cpuCores * core.pull + memoryMiB * mib.pull;
    const net = least - released;
    const squares =
      this.#squaresWithout(shift.source, released) +
      (2 * pull + least * least) -
      (net * net) / this.#nodes.counted.length;
    return squaredImbalance(this.#scale * Math.max(0, squares), this.#sum - released + most);
  }

  /** The squared imbalance after the shift, summed afresh over every node. */
  exactlyAfter(shift: Shift, target: number): number {
    const released = this.#released(shift);
    const added = this.#loadOn(target, shift.cpuCores, shift.memoryMiB);
    const after = (node: number) =>
      this.#deviation[node]! + (node === target ? added : node === shift.source ? -released : 0);
    const { counted } = this.#nodes;
    let [drift, squares] = [0, 0];
    for (const node of counted) drift += after(node) / counted.length;
    for (const node of counted) squares += (after(node) - drift) ** 2;
    return squaredImbalance(this.#scale * squares, this.#sum + added - released);
  }

  /** A node's figures can lag behind its workloads', but its load never falls below 0. */
  #released({ source, cpuCores, memoryMiB }: Shift): number {
    if (source === undefined || this.#perCore[source]! + this.#perMiB[source]! === 0) return 0;
    const { usedCpuCores, usedMemoryMiB } = this.#nodes;
    return this.#loadOn(
      source,
      Math.min(cpuCores, usedCpuCores[source]!),
      Math.min(memoryMiB, usedMemoryMiB[source]!),
    );
  }

  #loadOn(node: number, cpuCores: number, memoryMiB: number): number {
    return cpuCores * this.#perCore[node]! + memoryMiB * this.#perMiB[node]!;
  }

  #squaresWithout(source: number | undefined, released: number): number {
    if (source === undefined) return this.#squares;
    return this.#squares + released * (released - 2 * this.#deviation[source]!);
  }
}

function squaredImbalance(scaledSquares: number, sum: number): number {
  return sum === 0 ? 0 : scaledSquares / (sum * sum);
}

/** Over all nodes, the extremes of what one unit of a resource does on arrival. */
interface Reach {
  readonly least: number;
  readonly most: number;
  /** The lowest product of the added load and the node's deviation. */
  readonly pull: number;
}

function reachOf(counted: Int32Array, perUnit: Float64Array, deviation: Float64Array): Reach {
  let [least, most, pull] = [Infinity, 0, Infinity];
  for (const node of counted) {
    least = Math.min(least, perUnit[node]!);
    most = Math.max(most, perUnit[node]!);
    pull = Math.min(pull, perUnit[node]! * deviation[node]!);
  }
  return { least, most, pull };
}
