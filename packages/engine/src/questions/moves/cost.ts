import { formatGiB, formatMiB } from '../../text/format.js';
import type { Context } from '../../state/context.js';
import { localDisksOf, totalGiBOf } from '../../state/disks.js';

interface Cost {
  readonly memoryMiB: number;
  readonly diskGiB: number;
}

/** What moving a workload copies. */
export function costOf({ state }: Context, position: number): Cost {
  const workload = state.workloadAt(position);
  return {
    // A container is restarted, not copied.
    memoryMiB: workload.kind === 'vm' ? (workload.usedMemoryMiB ?? workload.memoryMiB ?? 0) : 0,
    diskGiB: workload.disks.length === 0 ? 0 : totalGiBOf(localDisksOf(state.index, workload)),
  };
}

export function describeCost({ memoryMiB, diskGiB }: Cost): string {
  const disk = diskGiB > 0 ? `${formatGiB(diskGiB, 'up')} of local disk` : 'no disk';
  return `It copies ${memoryMiB > 0 ? `${formatMiB(memoryMiB, 'up')} of` : 'no'} memory and ${disk}.`;
}
