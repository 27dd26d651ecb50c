import type { Labels, WorkloadInput, WorkloadState } from '@berth/sdk';
import { MAX_NAME_LENGTH, type GuestRow } from '../api/resources.js';
import type { Hardware } from './hardware.js';
import type { Host } from './hosts.js';
import { guestUse, underreportsMemory } from './memory.js';
import type { NodeHealth } from './nodes.js';
import { tagsOf } from './tags.js';
import { toMiB, usedCores } from './units.js';

export function hasSample(row: GuestRow): boolean {
  return row.status !== undefined && row.status !== 'unknown';
}

function stateOf(row: GuestRow, host: NodeHealth): WorkloadState {
  if (row.status === 'stopped') return 'stopped';
  // A dead node's guests read "running" for minutes.
  if (!hasSample(row) || host.state === 'down') return 'pending';
  // Every other run state, such as paused or io-error, holds its memory.
  return 'running';
}

function labelsOf(row: GuestRow): Labels {
  const labels = tagsOf(row).map((tag): [string, string] => [`tag/${tag}`, 'true']);
  if (row.pool !== undefined) labels.push(['pool', row.pool]);
  return Object.fromEntries(
    labels.filter((label) => label.every((part) => part.length <= MAX_NAME_LENGTH)),
  );
}

/** A container without a limit reports its host's threads, yet runs on any number of them. */
function coresOf(row: GuestRow, host: Host | undefined, hardware: Hardware | undefined) {
  const isUnlimited = row.type === 'lxc' && row.maxcpu === host?.row.maxcpu && !hardware?.limitsCpu;
  return row.maxcpu ? (isUnlimited ? 1 : row.maxcpu) : null;
}

export function toWorkload(
  row: GuestRow,
  health: NodeHealth,
  host: Host | undefined,
  hardware: Hardware | undefined,
): WorkloadInput {
  const state = stateOf(row, health);
  const isFresh = health.state === 'up';
  return {
    id: row.vmid,
    name: row.name,
    nodeId: row.node,
    kind: row.type === 'qemu' ? 'vm' : 'container',
    state,
    cpuCores: hasSample(row) ? coresOf(row, host, hardware) : null,
    memoryMiB: hasSample(row) ? toMiB(row.maxmem || null) : null,
    ...(state === 'running' && {
      usedCpuCores: isFresh ? usedCores(row) : null,
      usedMemoryMiB: isFresh ? toMiB(guestUse(row)) : null,
      ...(underreportsMemory({ row, hardware }, host?.status) && { underreportsMemory: true }),
    }),
    labels: labelsOf(row),
  };
}
