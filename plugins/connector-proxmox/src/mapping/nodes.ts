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

export function offlineNode(id: string, statusReason?: string, cpuModel?: string): NodeInput {
  return {
    id,
    status: 'offline',
    statusReason,
    cpuCores: null,
    memoryMiB: null,
    usedCpuCores: null,
    usedMemoryMiB: null,
    labels: labelsOf(id, cpuModel),
  };
}

function labelsOf(node: string, cpuModel?: string): Record<string, string> {
  return { node, ...(cpuModel && { 'cpu-model': cpuModel }) };
}

export function toNode(
  row: NodeRow,
  health: NodeHealth,
  usedMemoryBytes: number | null,
  cpuModel?: string,
): NodeInput {
  if (isOffline(health)) return offlineNode(row.node, health.reason, cpuModel);
  const inMaintenance = row.hastate === 'maintenance';
  const isFresh = health.state === 'up';
  return {
    id: row.node,
    status: inMaintenance ? 'cordoned' : 'ready',
    statusReason: inMaintenance ? 'in maintenance' : health.reason,
    cpuCores: row.maxcpu || null,
    memoryMiB: toMiB(row.maxmem || null),
    usedCpuCores: isFresh ? usedCores(row) : null,
    usedMemoryMiB: isFresh ? toMiB(usedMemoryBytes) : null,
    labels: labelsOf(row.node, cpuModel),
  };
}
