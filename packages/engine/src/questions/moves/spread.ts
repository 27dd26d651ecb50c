import { minBy } from '../../collections/collections.js';
import { nodeOf, put, take, type Demand } from '../../constraints/demand.js';
import type { Purpose } from '../../ledger/move.js';
import { targetsOf } from '../../plan/fit.js';
import type { Context } from '../../state/context.js';

/** A packing fills one node after another. This gives each demand in turn the emptiest node that takes it. */
export function spread(context: Context, demands: readonly Demand[], purpose: Purpose): void {
  const { state } = context;
  const { index, load } = state;
  for (const demand of demands) {
    const { usedCpuCores, usedMemoryMiB, promisedMemoryMiB } = demand.need;
    const fullness = (node: number) =>
      Math.max(
        (load.usedCpuCores.values[node]! + usedCpuCores) / index.cpuCores[node]!,
        (load.usedMemoryMiB.values[node]! + usedMemoryMiB) / index.memoryMiB[node]!,
        (load.promisedMemoryMiB.values[node]! + promisedMemoryMiB) / index.memoryMiB[node]!,
      );
    const packed = nodeOf(state, demand)!;
    take(state, demand);
    put(state, demand, minBy(targetsOf(context, demand, purpose), fullness) ?? packed);
  }
}
