import type { NodeInput } from '@berth/sdk';
import type { NodeRow } from '../api/resources.js';
import type { HostResources, HostStatus } from './hosts.js';
import { toMiB, usedCores } from './units.js';

/** What is known about a node beyond its row. */
export interface NodeObservation extends HostResources {
  /** Why a call to it failed. */
  readonly unreachable?: string;
  readonly stalled?: boolean;
  readonly status?: HostStatus;
  /** The size of ZFS's cache. */
  readonly arcBytes?: number;
}

export interface NodeHealth {
  /** `down`: the cluster has lost it. `unreachable`: it may well be running, but does not answer. */
  readonly state: 'up' | 'stalled' | 'unreachable' | 'down';
  readonly reason?: string;
}

export function healthOf(row: NodeRow, { unreachable, stalled }: NodeObservation): NodeHealth {
  if (row.status === 'offline') return { state: 'down', reason: 'out of contact with the cluster' };
  if (row.status !== 'online') return { state: 'down', reason: 'no figures reported' };
  if (row.hastate === 'fence') return { state: 'down', reason: 'being fenced' };
  if (unreachable) return { state: 'unreachable', reason: `not answering (${unreachable})` };
  if (stalled) return { state: 'stalled', reason: 'figures no longer updated' };
  return { state: 'up' };
}

export function isOffline({ state }: NodeHealth): boolean {
  return state === 'down' || state === 'unreachable';
}

export interface KnownNode extends NodeObservation {
  readonly row: NodeRow;
  readonly health: NodeHealth;
}

export function offlineNode(id: string, statusReason?: string, cpuModel?: string): NodeInput {
  return {
    id,
    status: 'offline',
    statusReason,
    cpuCores: null,
    memoryMiB: null,
    usedCpuCores: null,
    usedMemoryMiB: null,
    labels: { node: id, ...(cpuModel && { 'cpu-model': cpuModel }) },
  };
}

export function toNode({ row, health, status }: KnownNode, usedBytes: number | null): NodeInput {
  const unknown = offlineNode(row.node, health.reason, status?.cpuModel);
  if (isOffline(health)) return unknown;
  return {
    ...unknown,
    status: 'ready',
    ...(row.hastate === 'maintenance' && { status: 'cordoned', statusReason: 'in maintenance' }),
    cpuCores: row.maxcpu || null,
    memoryMiB: toMiB(row.maxmem || null),
    ...(health.state === 'up' && { usedCpuCores: usedCores(row), usedMemoryMiB: toMiB(usedBytes) }),
  };
}
