import type { Loads, Workload } from '@berth/sdk';
import type { ClusterState } from '../state/cluster-state.js';
import { isLive } from '../state/snapshot-index.js';

export type Usage = 'measured' | 'allocated';

/** `parked` is allocation with stopped workloads included: what a stopped one is homed by. */
export type Basis = Usage | 'parked';

/** The load on each node by one basis, kept up as moves are tried. */
export class Balance implements Loads {
  readonly cpuCores: Float64Array;
  readonly memoryMiB: Float64Array;

  constructor(
    private readonly state: ClusterState,
    private readonly basis: Basis,
    readonly counted: Uint8Array,
  ) {
    const { load, index, snapshot } = state;
    const measured = basis === 'measured';
    this.cpuCores = (measured ? load.usedCpuCores : load.allocatedCpuCores).values.slice();
    this.memoryMiB = (measured ? load.usedMemoryMiB : load.allocatedMemoryMiB).values.slice();
    if (basis !== 'allocated') return;
    snapshot.workloads.forEach((workload, position) => {
      if (workload.state !== 'stopped' || state.isReserved(position)) return;
      this.cpuCores[index.nodeOf[position]!]! -= workload.cpuCores ?? 0;
      this.memoryMiB[index.nodeOf[position]!]! -= workload.memoryMiB ?? 0;
    });
  }

  cpuCoresOf(members: readonly number[]): number {
    return this.#carried(members, 'cpuCores', 'usedCpuCores');
  }

  memoryMiBOf(members: readonly number[]): number {
    return this.#carried(members, 'memoryMiB', 'usedMemoryMiB');
  }

  /** Returns the way back, which restores the very same numbers. */
  move(members: readonly number[], from: number, to: number): () => void {
    const shifts = [
      [this.cpuCores, this.cpuCoresOf(members)],
      [this.memoryMiB, this.memoryMiBOf(members)],
    ] as const;
    const before = shifts.map(([column]) => [column, column[from]!, column[to]!] as const);
    for (const [column, amount] of shifts) {
      // A node's figure can lag behind its workloads' and be the smaller.
      column[from] = Math.max(0, column[from]! - amount);
      column[to]! += amount;
    }
    return () => {
      for (const [column, atSource, atTarget] of before)
        [column[from], column[to]] = [atSource, atTarget];
    };
  }

  #carried(
    members: readonly number[],
    size: keyof Workload & ('cpuCores' | 'memoryMiB'),
    use: keyof Workload & ('usedCpuCores' | 'usedMemoryMiB'),
  ): number {
    let sum = 0;
    for (const position of members) {
      const workload = this.state.snapshot.workloads[position]!;
      const inFull = this.basis === 'parked' || this.state.isReserved(position);
      if (inFull || (this.basis === 'allocated' && isLive(workload))) sum += workload[size] ?? 0;
      else sum += workload[use] ?? workload[size] ?? 0;
    }
    return sum;
  }
}
