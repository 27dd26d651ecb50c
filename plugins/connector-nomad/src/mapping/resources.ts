// What Nomad's scheduler charges an allocation, and what a node has to give.
import type { Amounts } from '@berth/sdk';
import type { AllocationRow, Lifecycle } from '../api/allocations.js';
import type { TaskGroup } from '../api/jobs.js';
import type { NodeRow, Resources } from '../api/nodes.js';

export const DISK = 'disk_mib';

const PHASES = ['prestart', 'main', 'poststop'] as const;

function runsIn(phase: (typeof PHASES)[number], lifecycle: Lifecycle | null | undefined): boolean {
  if (lifecycle?.Hook === 'prestart')
    return phase === 'prestart' || (phase === 'main' && lifecycle.Sidecar === true);
  return phase === (lifecycle?.Hook === 'poststop' ? 'poststop' : 'main');
}

/** Tasks that never run at the same time share their room, so the largest phase counts. */
function largestPhase(tasks: readonly [Lifecycle | null | undefined, figure: number][]): number {
  const sums = PHASES.map((phase) =>
    tasks.reduce((sum, [lifecycle, figure]) => (runsIn(phase, lifecycle) ? sum + figure : sum), 0),
  );
  return Math.max(...sums);
}

export function reservationOf(
  { AllocatedResources: allocated }: AllocationRow,
  figureOf: (task: Resources) => number | null | undefined,
): number | null {
  const tasks = Object.entries(allocated?.Tasks ?? {});
  if (tasks.length === 0 || tasks.some(([, task]) => typeof figureOf(task) !== 'number'))
    return null;
  return largestPhase(
    tasks.map(([name, task]) => [allocated!.TaskLifecycles[name], figureOf(task)!]),
  );
}

/** What an allocation of the group will be charged. A reserved core's MHz depend on the node, so they are estimated. */
export function sizeOfGroup({ Tasks, EphemeralDisk }: TaskGroup, mhzPerCore: number) {
  const total = (figureOf: (asked: TaskGroup['Tasks'][number]['Resources']) => number) =>
    largestPhase(Tasks.map((task) => [task.Lifecycle, figureOf(task.Resources)]));
  return {
    cpuMhz: total((asked) => asked?.CPU || (asked?.Cores ?? 0) * mhzPerCore),
    memoryMiB: total((asked) => (asked?.MemoryMB ?? 0) + (asked?.SecretsMB ?? 0)),
    diskMiB: EphemeralDisk?.SizeMB ?? 0,
  };
}

export function extraNeededBy(row: AllocationRow): Amounts {
  const diskMiB = row.AllocatedResources?.Shared?.DiskMB;
  return diskMiB ? { [DISK]: diskMiB } : {};
}

export function extraOn(row: NodeRow): Amounts {
  const disk = (row.NodeResources?.Disk?.DiskMB ?? 0) - (row.ReservedResources?.Disk?.DiskMB ?? 0);
  return { [DISK]: Math.max(0, disk) };
}
