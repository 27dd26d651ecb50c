import { compareIds, type ScaleRefusal } from '@berth/sdk';
import { blockOf } from './health.js';
import type { NodePool, ScaleGroup } from './pool.js';

export const refusal = (refused: string): ScaleRefusal => ({ refused, outOfCapacity: false });

export const unknownSize = (pool: NodePool) =>
  refusal(`CCE does not state the size of pool ${pool.name}, and a guess could delete nodes`);

/** Why this group can take no order of any size. */
export function obstacleOf(pool: NodePool, group: ScaleGroup): ScaleRefusal | undefined {
  if (pool.size === undefined) return unknownSize(pool);
  if (group.optedOut) {
    return refusal(`auto scaling is on for pool ${pool.name} but off for its group ${group.name}`);
  }
  return blockOf(pool, group);
}

/** How many more nodes the group's own limit allows. */
export function roomIn({ maxNodes = Infinity, targetNodes, existingNodes }: ScaleGroup): number {
  return maxNodes - Math.max(targetNodes ?? 0, existingNodes ?? 0);
}

/** Those that can take an order, the preferred one first. */
export function openGroups(pool: NodePool, groups: readonly ScaleGroup[]): ScaleGroup[] {
  return groups
    .filter((group) => !obstacleOf(pool, group))
    .sort((a, b) => b.priority - a.priority || compareIds(a.name, b.name));
}
