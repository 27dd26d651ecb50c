import { compareIds } from '@berth/sdk';
import { groupBy, sumBy } from '../../collections/collections.js';
import { screen } from '../../constraints/screen.js';
import { beyond } from '../../state/charge.js';
import type { Context } from '../../state/context.js';
import { selectionChecks } from '../../plan/removal-rules.js';
import { Minimums } from '../../plan/minimums.js';

export interface PoolAllocation {
  readonly poolId: string;
  /** Allocated over total on its ready nodes, of CPU or memory, whichever is higher. */
  readonly share: number;
  /** How many ready nodes it has above its minimum. */
  readonly spareNodes: number;
  /** Why one of its nodes may not go down, such as for the cluster's quorum. */
  readonly mustStayUp: string | undefined;
}

/** Of the nodes that the policy lets a scale-in choose among. The emptiest pool comes first. */
export function poolAllocations(context: Context): PoolAllocation[] {
  const { index, snapshot, ready, load } = context.state;
  const { hostReserve, scaleIn } = context.policy;
  const { kept } = screen(index.nodeCount, selectionChecks(context, scaleIn.nodeSelector));
  const pools = groupBy(
    kept.filter((node) => ready[node] === 1),
    (node) => snapshot.nodes[node]!.poolId,
  );
  const promised = { cpuCores: load.promisedCpuCores, memoryMiB: load.promisedMemoryMiB };
  const freeShare = (nodes: readonly number[], size: 'cpuCores' | 'memoryMiB') =>
    sumBy(nodes, (node) =>
      beyond(index[size][node]! - hostReserve[size], promised[size].values[node]),
    ) / sumBy(nodes, (node) => index[size][node]!);
  const minimums = new Minimums(context);
  return [...pools]
    .flatMap(([poolId, nodes]) => {
      const share = 1 - Math.min(freeShare(nodes, 'cpuCores'), freeShare(nodes, 'memoryMiB'));
      if (poolId === undefined) return [];
      const mustStayUp = nodes.map((node) => snapshot.nodes[node]!.mustStayUp).find(Boolean);
      return [{ poolId, share, spareNodes: minimums.spare(poolId), mustStayUp }];
    })
    .sort((a, b) => a.share - b.share || compareIds(a.poolId, b.poolId));
}
