import type { Workload } from '@berth/sdk';

export function isLive({ state }: Workload): boolean {
  return state === 'running' || state === 'pending';
}

/** It would have to run elsewhere if its node went. */
export function needsHome(workload: Workload): boolean {
  return isLive(workload) && !workload.system && !workload.stopping;
}

/** Each node's live workloads in sum, so that no scaling decision has to visit them all. */
export class Residents {
  /** Infinity beside a workload of unknown size, where no room can be shown to be free. */
  readonly cpuCores: Float64Array;
  readonly memoryMiB: Float64Array;
  readonly count: Int32Array;
  /** By node, the id of the first whose size is unknown. */
  readonly unsized = new Map<number, string>();

  constructor(nodeCount: number) {
    this.cpuCores = new Float64Array(nodeCount);
    this.memoryMiB = new Float64Array(nodeCount);
    this.count = new Int32Array(nodeCount);
  }

  add(workload: Workload, node: number): void {
    if (!isLive(workload)) return;
    const { id, cpuCores, memoryMiB } = workload;
    this.cpuCores[node]! += cpuCores ?? Infinity;
    this.memoryMiB[node]! += memoryMiB ?? Infinity;
    this.count[node]!++;
    if ((cpuCores === null || memoryMiB === null) && !this.unsized.has(node))
      this.unsized.set(node, id);
  }
}
