import type { CloudClient } from '../api/client.js';
import { sum, type NodePool, type ScaleGroup } from '../pools/pool.js';

const LOST_PHASES = new Set(['Deleting', 'Error']);

/** The group's target as the pool's size implies it. Its own status may lag, or be missing. */
export function shareOf(group: ScaleGroup, pool: NodePool, poolSize: number): number {
  const others = pool.groups.filter((other) => other !== group);
  return poolSize - sum(others.map((other) => other.targetNodes));
}

/** The nodes that exist or are being built. A node names no group, so flavor and zone decide. */
export async function countNodes(
  client: CloudClient,
  pool: NodePool,
  group: ScaleGroup,
  signal: AbortSignal,
): Promise<number> {
  const nodes = await client.nodes(signal);
  return nodes.filter(({ metadata, spec, status }) => {
    const poolUid =
      metadata.ownerReferences.nodepoolID ?? metadata.annotations['kubernetes.io/node-pool.id'];
    return (
      poolUid === pool.uid &&
      spec.flavor === group.flavorId &&
      (group.zone === undefined || spec.az === group.zone) &&
      !LOST_PHASES.has(status.phase ?? '')
    );
  }).length;
}
