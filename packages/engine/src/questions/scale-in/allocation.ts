import { compareIds } from '@berth/sdk';
import { screen } from '../../constraints/screen.js';
import type { Context } from '../../state/context.js';
import { selectionChecks } from '../../plan/removal-rules.js';
import { Minimums } from '../../plan/minimums.js';

export interface PoolAllocation {
  readonly poolId: string;
  /** Allocated over total on its ready nodes, of CPU or memory, whichever is higher. */
  readonly share: number;
  /** How many ready nodes it has above its minimum. */
  readonly spareNodes: number;
}

/** Of the nodes that the policy lets a scale-in choose among. The emptiest pool comes first. */
export function poolAllocations(context: Context): PoolAllocation[] {
  const { index, snapshot, ready, load } = context.state;
  const { hostReserve } = context.policy;
  const sums = new Map<string, { total: [number, number]; free: [number, number] }>();
  for (const node of screen(
    index.nodeCount,
    selectionChecks(context, context.policy.scaleIn.nodeSelector),
  ).kept) {
    const { poolId } = snapshot.nodes[node]!;
    if (poolId === undefined || ready[node] !== 1) continue;
    const { total, free } = sums.get(poolId) ?? { total: [0, 0], free: [0, 0] };
    const cpuCores =
      index.cpuCores[node]! - hostReserve.cpuCores - load.promisedCpuCores.values[node]!;
    const memoryMiB =
      index.memoryMiB[node]! - hostReserve.memoryMiB - load.promisedMemoryMiB.values[node]!;
    sums.set(poolId, {
      total: [total[0] + index.cpuCores[node]!, total[1] + index.memoryMiB[node]!],
      free: [free[0] + Math.max(0, cpuCores), free[1] + Math.max(0, memoryMiB)],
    });
  }
  const minimums = new Minimums(context);
  return [...sums]
    .map(([poolId, { total, free }]) => ({
      poolId,
      share: 1 - Math.min(free[0] / total[0], free[1] / total[1]),
      spareNodes: minimums.spare(poolId),
    }))
    .sort((a, b) => a.share - b.share || compareIds(a.poolId, b.poolId));
}
