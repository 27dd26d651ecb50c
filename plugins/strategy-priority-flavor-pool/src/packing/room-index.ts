import { SLACK } from './bin.js';

/**
 * A tree over the nodes that holds the most room under each branch, so that first fit passes over
 * full nodes in bulk. Beside the resources it holds the lesser of the CPU and memory shares: without
 * that, one node out of CPU and another out of memory would look like one with room.
 */
export class RoomIndex {
  private readonly leaves: number;
  private readonly width: number;
  private readonly most: Float64Array;
  private readonly wanted: Float64Array;

  constructor(
    nodes: number,
    private readonly scale: Float64Array,
  ) {
    this.leaves = 1 << (32 - Math.clz32(nodes));
    this.width = scale.length + 1;
    this.most = new Float64Array(2 * this.leaves * this.width).fill(-Infinity);
    this.wanted = new Float64Array(this.width);
  }

  set(node: number, free: Float64Array): void {
    const { most, width } = this;
    this.write(most, (this.leaves + node) * width, free, SLACK);
    for (let branch = (this.leaves + node) >> 1, changed = true; changed && branch; branch >>= 1) {
      changed = false;
      for (let r = 0; r < width; r++) {
        const room = Math.max(most[2 * branch * width + r]!, most[(2 * branch + 1) * width + r]!);
        changed ||= room !== most[branch * width + r];
        most[branch * width + r] = room;
      }
    }
  }

  /** The first node at or after `from` that has the room, or -1. */
  first(needs: Float64Array, from: number): number {
    this.write(this.wanted, 0, needs, 0);
    for (let branch = from === 0 ? 1 : this.leaves + from; ;) {
      if (this.mayHold(branch)) {
        if (branch >= this.leaves) return branch - this.leaves;
        branch *= 2;
      } else {
        while (branch & 1) branch >>= 1;
        if (branch === 0) return -1;
        branch++;
      }
    }
  }

  private mayHold(branch: number): boolean {
    const { most, wanted, width } = this;
    for (let r = 0; r < width; r++) if (wanted[r]! > most[branch * width + r]!) return false;
    return true;
  }

  private write(row: Float64Array, at: number, amounts: Float64Array, slack: number): void {
    for (let r = 0; r < amounts.length; r++) row[at + r] = amounts[r]! + slack;
    row[at + amounts.length] = Math.min(row[at]! * this.scale[0]!, row[at + 1]! * this.scale[1]!);
  }
}
