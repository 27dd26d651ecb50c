import { groupBy } from '../../collections/collections.js';
import type { Context } from '../../state/context.js';

/**
 * For how many seconds each of `nodes` counts as having been unneeded. Nodes of one pool, flavor and
 * size can stand in for one another, so the longest waits among them go to those that are listed first.
 * A scheduler fills the emptiest node, which is therefore seldom the same one for long.
 */
export function waitsOf(
  { state }: Context,
  waits: readonly (readonly [nodeId: string, seconds: number])[],
  nodes: readonly number[],
): Map<number, number> {
  const kindOf = (node: number) => {
    const { poolId, flavorId, cpuCores, memoryMiB } = state.snapshot.nodes[node]!;
    return [poolId, flavorId, cpuCores, memoryMiB].join('\n');
  };
  const standing = waits.flatMap(([nodeId, seconds]) => {
    const node = state.index.nodePosition(nodeId);
    const isGone =
      node === undefined || state.isLeaving(node) || state.statusOf(node).status === 'offline';
    return isGone ? [] : [{ node, seconds }];
  });
  const longestLast = groupBy(
    standing.sort((a, b) => a.seconds - b.seconds),
    ({ node }) => kindOf(node),
  );
  return new Map(nodes.map((node) => [node, longestLast.get(kindOf(node))?.pop()?.seconds ?? 0]));
}
