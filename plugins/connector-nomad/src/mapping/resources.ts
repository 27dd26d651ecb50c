// What Nomad's scheduler charges an allocation, and what a node has to give.
import type { Amounts } from '@berth/sdk';
import type { AllocationRow, Lifecycle } from '../api/allocations.js';
import type { NodeRow, Resources } from '../api/nodes.js';

const DISK = 'disk_mib';

const PHASES = ['prestart', 'main', 'poststop'] as const;

function runsIn(phase: (typeof PHASES)[number], lifecycle: Lifecycle | null | undefined): boolean {
  if (lifecycle?.Hook === 'prestart')
    return phase === 'prestart' || (phase === 'main' && lifecycle.Sidecar === true);
  return phase === (lifecycle?.Hook === 'poststop' ? 'poststop' : 'main');
}

/** Tasks that never run at the same time share their room, so the largest phase counts. */
export function reservationOf(
  { AllocatedResources: allocated }: AllocationRow,
  figureOf: (task: Resources) => number | null | undefined,
): number | null {
  const tasks = Object.entries(allocated?.Tasks ?? {});
  if (tasks.length === 0 || tasks.some(([, task]) => typeof figureOf(task) !== 'number'))
    return null;
  const sums = PHASES.map((phase) =>
    tasks
      .filter(([name]) => runsIn(phase, allocated!.TaskLifecycles[name]))
      .reduce((sum, [, task]) => sum + figureOf(task)!, 0),
  );
  return Math.max(...sums);
}

export function extraNeededBy(row: AllocationRow): Amounts {
  const diskMiB = row.AllocatedResources?.Shared?.DiskMB;
  return diskMiB ? { [DISK]: diskMiB } : {};
}

export function extraOn(row: NodeRow): Amounts {
  const disk = (row.NodeResources?.Disk?.DiskMB ?? 0) - (row.ReservedResources?.Disk?.DiskMB ?? 0);
  return { [DISK]: Math.max(0, disk) };
}
