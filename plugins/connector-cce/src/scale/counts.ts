import type { CloudClient } from '../api/client.js';
import type { RawNode } from '../api/replies.js';
import { sum, type NodePool, type ScaleGroup } from '../pools/pool.js';

const LOST_PHASES = new Set(['Deleting', 'Error']);

export const poolUidOf = ({ metadata }: RawNode) =>
  metadata.ownerReferences.nodepoolID ?? metadata.annotations['kubernetes.io/node-pool.id'];

/** The group's target as the pool's size implies it. Its own status may lag, or be missing. */
export function shareOf(group: ScaleGroup, pool: NodePool, poolSize: number): number {
  const others = pool.groups.filter((other) => other !== group);
  return poolSize - sum(others.map((other) => other.targetNodes));
}

/** The pool's nodes that exist or are being built. */
export async function nodesOf(
  client: CloudClient,
  pool: NodePool,
  signal: AbortSignal,
): Promise<RawNode[]> {
  return (await client.nodes(signal)).filter(
    (node) => poolUidOf(node) === pool.uid && !LOST_PHASES.has(node.status.phase ?? ''),
  );
}

/** A node names no group, so flavor and zone decide. */
export function countIn({ flavorId, zone }: ScaleGroup, nodes: readonly RawNode[]): number {
  return nodes.filter(
    ({ spec }) => spec.flavor === flavorId && (zone === undefined || spec.az === zone),
  ).length;
}
