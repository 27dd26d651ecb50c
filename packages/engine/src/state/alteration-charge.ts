import type { Amounts, Workload, WorkloadSpec } from '@berth/sdk';
import type { Reservation } from '../ledger/reservation.js';
import { beyond, type Charge, type DiskCharge } from './charge.js';
import { isLive, type SnapshotIndex } from './snapshot-index.js';

/** Backends round: memory to their own unit, and CPU to thousandths. */
export function hasSize(
  shown: Pick<Workload, 'cpuCores' | 'memoryMiB'>,
  wanted: WorkloadSpec,
): boolean {
  return (
    Math.abs((shown.cpuCores ?? NaN) - wanted.cpuCores) < 0.001 &&
    Math.abs((shown.memoryMiB ?? NaN) - wanted.memoryMiB) < 1
  );
}

type Altered = Pick<Reservation, 'workload' | 'tenant' | 'alteration' | 'nodeId' | 'disks'>;

type Figure = 'usedCpuCores' | 'usedMemoryMiB' | 'allocatedCpuCores' | 'allocatedMemoryMiB';

export const sumOf = (charges: readonly Charge[], figure: Figure) =>
  charges.reduce((sum, charge) => sum + charge[figure], 0);

export function extraStillNeeded(wanted: Amounts, counted: readonly Amounts[]): Amounts {
  const amountIn = (amounts: Amounts, resource: string) =>
    Object.hasOwn(amounts, resource) ? amounts[resource]! : 0;
  return Object.fromEntries(
    Object.entries(wanted).map(([resource, amount]) => [
      resource,
      beyond(
        amount,
        counted.reduce((sum, amounts) => sum + amountIn(amounts, resource), 0),
      ),
    ]),
  );
}

/** Each storage's growth, until the snapshot lists that much of it on the workload. */
function disksStillNeeded(
  index: SnapshotIndex,
  { disks, alteration }: Altered,
  shown: Workload,
  node: number | undefined,
): DiskCharge[] {
  const isHere = index.nodePosition(shown.nodeId) === node;
  return [...new Set(disks.map(({ storageId }) => storageId))].flatMap((storageId) => {
    const storage = index.storageOn(node, storageId ?? '');
    if (storage === undefined) return [];
    const total = (sizeOf: (at: number) => number) =>
      disks.reduce((sum, disk, at) => (disk.storageId === storageId ? sum + sizeOf(at) : sum), 0);
    const listed =
      isHere || index.snapshot.storages[storage]!.shared
        ? shown.disks.filter((disk) => disk.storage === storageId)
        : [];
    const missing = beyond(
      total((at) => disks[at]!.sizeGiB),
      listed.reduce((sum, { sizeGiB }) => sum + sizeGiB, 0),
    );
    const sizeGiB = Math.min(
      missing,
      total((at) => alteration!.growthGiB[at]!),
    );
    return sizeGiB > 0 ? [{ storage, sizeGiB }] : [];
  });
}

/** What a resize or a start holds, beyond the snapshot's figures and the workload's `earlier` charges. */
export function alterationCharge(
  index: SnapshotIndex,
  reservation: Altered,
  position: number,
  earlier: readonly Charge[],
): Charge {
  const { workload: wanted, tenant } = reservation;
  const alteration = reservation.alteration!;
  const shown = index.snapshot.workloads[position]!;
  const running = shown.state === 'running';
  const isDone =
    running && hasSize(shown, wanted) && (alteration.resizes || !alteration.wasRunning);
  // Until it is done, only a move that was part of it can be relied on to happen.
  const awaitsMove =
    reservation.nodeId !== alteration.fromNodeId &&
    shown.nodeId === alteration.fromNodeId &&
    !isDone;
  const node = index.nodePosition(awaitsMove ? reservation.nodeId : shown.nodeId);
  const counted = earlier.filter((charge) => charge.node === node);

  const figures = (
    size: 'cpuCores' | 'memoryMiB',
    use: 'usedCpuCores' | 'usedMemoryMiB',
    allocation: Figure,
  ) => {
    const [shownSize, shownUse] = awaitsMove ? [0, 0] : [shown[size] ?? 0, shown[use] ?? 0];
    const allocated = beyond(wanted[size], shownSize + sumOf(counted, allocation));
    const stillToGrow = !awaitsMove && running && alteration.wasRunning && allocated > 0;
    return {
      allocated,
      used: stillToGrow ? allocated : beyond(alteration[use], shownUse + sumOf(counted, use)),
    };
  };
  const [cpu, memory] = [
    figures('cpuCores', 'usedCpuCores', 'allocatedCpuCores'),
    figures('memoryMiB', 'usedMemoryMiB', 'allocatedMemoryMiB'),
  ];
  const rulesHere = new Set(
    [...(awaitsMove ? [] : shown.affinity), ...counted.flatMap(({ affinity }) => affinity)].map(
      (rule) => JSON.stringify(rule),
    ),
  );
  return {
    node,
    workload: awaitsMove ? undefined : position,
    usedCpuCores: cpu.used,
    usedMemoryMiB: memory.used,
    allocatedCpuCores: cpu.allocated,
    allocatedMemoryMiB: memory.allocated,
    unsizedWorkloads: 0,
    extra: extraStillNeeded(wanted.extra, [
      !awaitsMove && isLive(shown) ? shown.extra : {},
      ...counted.map(({ extra }) => extra),
    ]),
    disks: disksStillNeeded(index, reservation, shown, node),
    tenant,
    affinity: wanted.affinity.filter((rule) => !rulesHere.has(JSON.stringify(rule))),
  };
}
