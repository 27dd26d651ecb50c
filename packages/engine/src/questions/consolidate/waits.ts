import { groupBy } from '../../collections/collections.js';
import type { Context } from '../../state/context.js';

/** A node that has been unneeded for some time. */
export interface Wait {
  readonly nodeId: string;
  /** What it has cost in vain, in seconds of its own price. */
  readonly wasted: number;
}

/**
 * The wait that each of `nodes` goes on with. Nodes of one pool, flavor and size can stand in for one
 * another, so the longest waits among them go to those that are listed first. A scheduler fills the
 * emptiest node, which is therefore seldom the same one for long.
 */
export function waitsOf<Known extends Wait>(
  { state }: Context,
  waits: readonly Known[],
  nodes: readonly number[],
): Map<number, Known | undefined> {
  const kindOf = (node: number) => {
    const { poolId, flavorId, cpuCores, memoryMiB } = state.snapshot.nodes[node]!;
    return [poolId, flavorId, cpuCores, memoryMiB].join('\n');
  };
  const standing = waits.flatMap((wait) => {
    const node = state.index.nodePosition(wait.nodeId);
    const isGone =
      node === undefined || state.isLeaving(node) || state.statusOf(node).status === 'offline';
    return isGone ? [] : [{ node, wait }];
  });
  const longestLast = groupBy(
    standing.sort((a, b) => a.wait.wasted - b.wait.wasted),
    ({ node }) => kindOf(node),
  );
  return new Map(nodes.map((node) => [node, longestLast.get(kindOf(node))?.pop()?.wait]));
}
