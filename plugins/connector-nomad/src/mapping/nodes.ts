import type { Labels, NodeInput, PoolInput } from '@berth/sdk';
import { isEligible, type NodeRow } from '../api/nodes.js';
import { POOL_KEYS, type NomadOptions } from '../options.js';
import { asLine } from './text.js';

/** The Nomad Autoscaler's name for the class of a node that has none. */
export const NO_CLASS = 'autoscaler-default-pool';

export type MappedNode = NodeInput & { readonly labels: Labels; readonly poolId: string };

function labelsOf(row: NodeRow) {
  return {
    node_id: row.ID,
    node_name: asLine(row.Name),
    node_class: asLine(row.NodeClass || NO_CLASS),
    node_pool: row.NodePool || 'default',
    datacenter: asLine(row.Datacenter),
    ...(row.Address && { address: asLine(row.Address) }),
  };
}

function statusOf(row: NodeRow, drained: boolean): Pick<NodeInput, 'status' | 'statusReason'> {
  if (row.Status !== 'ready' && row.Status !== 'initializing')
    return { status: 'offline', statusReason: row.Status };
  if (row.Drain) return { status: 'draining' };
  if (row.Status === 'initializing') return { status: 'joining', statusReason: row.Status };
  if (isEligible(row)) return { status: 'ready' };
  return { status: 'cordoned', statusReason: drained ? 'already drained' : 'ineligible' };
}

/** What allocations can have. */
function usable(total: number | null | undefined, reserved: number | null | undefined, unit = 1) {
  const left = (total ?? 0) - (reserved ?? 0);
  return left > 0 ? left / unit : null;
}

export function toNode(
  row: NodeRow,
  { drained, keptBecause }: { readonly drained: boolean; readonly keptBecause?: string },
  { pools, mhzPerCore }: NomadOptions,
): MappedNode {
  const { NodeResources: total, ReservedResources: reserved } = row;
  const labels = labelsOf(row);
  const pool = pools.find((one) => POOL_KEYS.every((key) => !one[key] || one[key] === labels[key]));
  return {
    id: row.ID,
    statusReason: keptBecause,
    ...statusOf(row, drained),
    cpuCores: usable(total?.Cpu?.CpuShares, reserved?.Cpu?.CpuShares, mhzPerCore),
    memoryMiB: usable(total?.Memory?.MemoryMB, reserved?.Memory?.MemoryMB),
    zone: labels.datacenter.trim() ? labels.datacenter : undefined,
    poolId: pool?.id ?? labels.node_pool,
    createIndex: row.CreateIndex,
    protected: drained || keptBecause !== undefined,
    labels,
  };
}

export function poolsOf(nodes: readonly MappedNode[], { pools }: NomadOptions): PoolInput[] {
  const ids = new Set([...pools.map((pool) => pool.id), ...nodes.map((node) => node.poolId)]);
  return [...ids].map((id) => ({ id, minNodes: pools.find((p) => p.id === id)?.minNodes ?? 0 }));
}
