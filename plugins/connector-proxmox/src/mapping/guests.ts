import type { Labels, WorkloadInput, WorkloadState } from '@berth/sdk';
import type { NodeHealth } from './nodes.js';
import { MAX_NAME_LENGTH, type GuestRow } from './resources.js';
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

/** A VM's `mem` is often its own view, which can be far below what it takes from the host. */
function usedMemoryBytes(row: GuestRow): number | null {
  return row.type === 'qemu' && row.memhost ? row.memhost : row.mem;
}

export function toWorkload(row: GuestRow, host: NodeHealth): WorkloadInput {
  const state = stateOf(row, host);
  const isFresh = host.state === 'up';
  return {
    id: row.vmid,
    name: row.name,
    nodeId: row.node,
    kind: row.type === 'qemu' ? 'vm' : 'container',
    state,
    cpuCores: hasSample(row) ? row.maxcpu || null : null,
    memoryMiB: hasSample(row) ? toMiB(row.maxmem || null) : null,
    ...(state === 'running' && {
      usedCpuCores: isFresh ? usedCores(row) : null,
      usedMemoryMiB: isFresh ? toMiB(usedMemoryBytes(row)) : null,
    }),
    labels: labelsOf(row),
  };
}
