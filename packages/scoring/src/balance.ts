import type { Column, Measure } from '@berth/sdk';
import { Spread, type NodeLoads, type Shift } from './spread.js';

export type { NodeLoads, Shift };

/**
 * A squared figure that falls below this share of its old value is the small difference of large
 * running sums, and too coarse to break a tie. Few candidates can do that well.
 */
const CANCELLED_BELOW = 1e-3;

/** The positions of a mask's ones. */
export function positionsOf(mask: Column): Int32Array {
  const positions = new Int32Array(mask.length);
  let count = 0;
  for (let position = 0; position < mask.length; position++) {
    if (mask[position] === 1) positions[count++] = position;
  }
  return positions.subarray(0, count);
}

/** The figure that a measure gives a cluster, 0 (even) to 1, as it is and after one change. */
export class Balance {
  readonly figure: number;
  readonly #parts: readonly { readonly spread: Spread; readonly weight: number }[];
  readonly #cancelledBelow: number;

  constructor(nodes: NodeLoads, { objective, cpuWeight, memoryWeight }: Measure) {
    const cpuShare = cpuWeight / (cpuWeight + memoryWeight);
    const memoryShare = memoryWeight / (cpuWeight + memoryWeight);
    this.#parts =
      objective === 'blended'
        ? [{ spread: new Spread(nodes, cpuShare, memoryShare), weight: 1 }]
        : [
            { spread: new Spread(nodes, 1, 0), weight: cpuShare },
            { spread: new Spread(nodes, 0, 1), weight: memoryShare },
          ];
    const squared = this.#parts.reduce(
      (sum, { spread, weight }) => sum + weight * spread.squared,
      0,
    );
    this.figure = Math.sqrt(squared);
    this.#cancelledBelow = squared * CANCELLED_BELOW;
  }

  /**
   * The figure after the shift to each of `targets`, which are counted nodes, in constant time for
   * each. The shift's own source reads Infinity.
   */
  after(
    shift: Shift,
    targets: Column,
    out: Float64Array = new Float64Array(targets.length),
  ): Float64Array {
    out.fill(0, 0, targets.length);
    for (const { spread, weight } of this.#parts) spread.addAfter(shift, targets, weight, out);
    const source = shift.source ?? -1;
    const cancelledBelow = this.#cancelledBelow;
    for (let position = 0; position < targets.length; position++) {
      const target = targets[position]!;
      let squared = out[position]!;
      if (target === source) squared = Infinity;
      else if (squared < cancelledBelow) squared = this.#exactlyAfter(shift, target);
      out[position] = Math.sqrt(squared);
    }
    return out;
  }

  /** No target leaves a lower figure than this. Constant time. */
  floorAfter(shift: Shift): number {
    let squared = 0;
    for (const { spread, weight } of this.#parts) squared += weight * spread.floorAfter(shift);
    return squared < this.#cancelledBelow ? 0 : Math.sqrt(squared);
  }

  #exactlyAfter(shift: Shift, target: number): number {
    let squared = 0;
    for (const { spread, weight } of this.#parts) {
      squared += weight * spread.exactlyAfter(shift, target);
    }
    return squared;
  }
}
