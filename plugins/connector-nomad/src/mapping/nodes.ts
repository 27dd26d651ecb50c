import type { FlavorInput, Labels, NodeInput, PoolInput } from '@berth/sdk';
import { isEligible, isUp, type KnownNode, type NodeRow } from '../api/nodes.js';
import type { NomadOptions } from '../api/options.js';
import { NO_CLASS, poolFor } from '../api/pool-options.js';
import { isCordonedSinceDrain } from './drain-history.js';
import { asLine } from './text.js';

export type MappedNode = NodeInput & { readonly labels: Labels };

export function labelsOf(row: NodeRow) {
  return {
    node_id: row.ID,
    node_name: asLine(row.Name),
    node_class: asLine(row.NodeClass || NO_CLASS),
    node_pool: row.NodePool || 'default',
    datacenter: asLine(row.Datacenter),
    ...(row.Address && { address: asLine(row.Address) }),
  };
}

/**
 * In the node list, a drained node looks like one that was drained long ago, went back to work
 * and is now merely ineligible. Only the node's own record tells them apart.
 */
export const mayBeDrained = (row: NodeRow) =>
  row.Status === 'ready' && !isEligible(row) && row.LastDrain?.Status === 'complete';

/** Until its record has been read, such a node counts as drained, so that no scale-in picks it. */
const isDrained = (node: KnownNode) =>
  mayBeDrained(node) && !(node.detail && isCordonedSinceDrain(node.detail));

function statusOf(
  row: KnownNode,
  keptBecause: string | undefined,
): Pick<NodeInput, 'status' | 'statusReason'> {
  if (!isUp(row)) return { status: 'offline', statusReason: row.Status };
  if (row.Drain) return { status: 'draining' };
  if (row.Status === 'initializing') return { status: 'joining', statusReason: row.Status };
  if (isEligible(row)) return { status: 'ready' };
  return {
    status: 'cordoned',
    statusReason: isDrained(row) ? 'already drained' : (keptBecause ?? 'ineligible'),
  };
}

/** What allocations can have. */
function usable(total: number | null | undefined, reserved: number | null | undefined, unit = 1) {
  const left = (total ?? 0) - (reserved ?? 0);
  return left > 0 ? left / unit : null;
}

export function toNode(
  row: KnownNode,
  keptBecause: string | undefined,
  { pools, mhzPerCore }: NomadOptions,
): MappedNode {
  const { NodeResources: total, ReservedResources: reserved } = row;
  const labels = labelsOf(row);
  const pool = poolFor(pools, labels);
  return {
    id: row.ID,
    name: labels.node_name.trim() ? labels.node_name : undefined,
    statusReason: keptBecause,
    ...statusOf(row, keptBecause),
    cpuCores: usable(total?.Cpu?.CpuShares, reserved?.Cpu?.CpuShares, mhzPerCore),
    memoryMiB: usable(total?.Memory?.MemoryMB, reserved?.Memory?.MemoryMB),
    maxWorkloads: row.detail?.NodeMaxAllocs || undefined,
    zone: labels.datacenter.trim() ? labels.datacenter : undefined,
    poolId: pool?.id ?? labels.node_pool,
    createIndex: row.CreateIndex,
    protected: isDrained(row) || keptBecause !== undefined,
    labels,
  };
}

export function poolsOf(
  nodes: readonly MappedNode[],
  { pools }: NomadOptions,
  flavorsIn: (poolId: string) => FlavorInput[],
): PoolInput[] {
  const ids = new Set([
    ...pools.map(({ id }) => id),
    ...nodes.flatMap((node) => node.poolId ?? []),
  ]);
  return [...ids].map((id) => {
    const { minNodes, maxNodes, priority } = pools.find((pool) => pool.id === id) ?? {};
    return { id, minNodes, maxNodes, priority, flavors: flavorsIn(id) };
  });
}
