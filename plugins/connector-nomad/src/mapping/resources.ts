// What Nomad's scheduler charges an allocation, and what a node has to give.
import type { Amounts } from '@berth/sdk';
import type { AllocationRow, Lifecycle } from '../api/allocations.js';
import type { TaskGroup } from '../api/jobs.js';
import { hostNetworksOf, type NodeRow, type Resources } from '../api/nodes.js';

export const DISK = 'disk_mib';
export const portResource = (port: number) => `port_${port}`;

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

export const staticPortsOfGroup = ({ Networks, Tasks }: TaskGroup) =>
  [...Networks, ...Tasks.flatMap((task) => task.Resources?.Networks ?? [])].flatMap(
    ({ ReservedPorts }) => ReservedPorts.flatMap(({ Value }) => Value ?? []),
  );

const networksOf = ({ AllocatedResources: allocated }: AllocationRow) => [
  ...(allocated?.Shared?.Networks ?? []),
  ...Object.values(allocated?.Tasks ?? {}).flatMap((task) => task.Networks),
];

export const staticPortsOf = (row: AllocationRow) =>
  networksOf(row).flatMap(({ ReservedPorts }) => ReservedPorts.flatMap(({ Value }) => Value ?? []));

/** `wanted` are the static ports of the work that may have to move. A dynamic port can take one too. */
export function extraNeededBy(row: AllocationRow, wanted: ReadonlySet<number>): Amounts {
  const { DiskMB, Ports = [] } = row.AllocatedResources?.Shared ?? {};
  const held = [
    ...Ports,
    ...networksOf(row).flatMap((n) => [...n.ReservedPorts, ...n.DynamicPorts]),
  ];
  const ports = held.flatMap(({ Value }) =>
    Value && wanted.has(Value) ? portResource(Value) : [],
  );
  return { ...(DiskMB && { [DISK]: DiskMB }), ...Object.fromEntries(ports.map((key) => [key, 1])) };
}

/** A client writes the ports that it keeps from Nomad as in "22,8000-8010". */
function reservedRanges(row: NodeRow): number[][] {
  const lists = [
    row.ReservedResources?.Networks?.ReservedHostPorts,
    ...hostNetworksOf(row).map((network) => network.ReservedPorts),
  ];
  return lists
    .flatMap((list) => (list ? list.split(',') : []))
    .map((one) => one.split('-').map(Number));
}

/** A node has each port once, however many addresses it has. */
export function extraOn(row: NodeRow, wanted: ReadonlySet<number>): Amounts {
  const ranges = reservedRanges(row);
  const free = [...wanted].filter(
    (port) => !ranges.some((range) => range[0]! <= port && port <= range.at(-1)!),
  );
  const disk = (row.NodeResources?.Disk?.DiskMB ?? 0) - (row.ReservedResources?.Disk?.DiskMB ?? 0);
  return {
    [DISK]: Math.max(0, disk),
    ...Object.fromEntries(free.map((port) => [portResource(port), 1])),
  };
}
