import type { Column, Measure, Movables } from '@berth/sdk';
import { Balance, type NodeLoads, type Shift } from './balance.js';
import { lowest, type Rating } from './best-move.js';

/** Rates a move by the figure that it leaves. */
export class FigureRating implements Rating {
  readonly before: number;
  readonly #balance: Balance;
  readonly #movables: Movables;
  readonly #counted: Int32Array;
  readonly #figures: Float64Array;

  constructor(nodes: NodeLoads, movables: Movables, measure: Measure) {
    this.#balance = new Balance(nodes, measure);
    this.#movables = movables;
    this.#counted = nodes.counted;
    this.#figures = new Float64Array(nodes.counted.length);
    this.before = this.#balance.figure;
  }

  floor(movable: number): number {
    return this.#balance.floorAfter(this.#shift(movable));
  }

  /** Its best move if it fitted everywhere: still cheaper to learn than where it does fit. */
  closerFloor(movable: number): number {
    return lowest(this.rate(movable, this.#counted), this.#counted.length);
  }

  rate(movable: number, targets: Column): Float64Array {
    return this.#balance.after(this.#shift(movable), targets, this.#figures);
  }

  #shift(movable: number): Shift {
    const { node, cpuCores, memoryMiB } = this.#movables;
    return { source: node[movable]!, cpuCores: cpuCores[movable]!, memoryMiB: memoryMiB[movable]! };
  }
}
