import type { Amounts, Workload, WorkloadSpec } from '@berth/sdk';
import type { GroupRule } from '../ledger/group-rule.js';
import { increase, sumBy } from '../collections/collections.js';
import type { Remembered } from '../ledger/ledger.js';
import type { Reservation } from '../ledger/reservation.js';
import { groupRulesOf, rulesBeside } from './group-rules.js';
import { isLive, type SnapshotIndex } from './snapshot-index.js';

/** Every charge without any has this very object, so that the usual case costs one comparison. */
export const NO_EXTRA: Amounts = {};
const NONE: readonly never[] = [];

export interface DiskCharge {
  /** A position in `snapshot.storages`. */
  readonly storage: number;
  readonly sizeGiB: number;
}

/** The sums that limits are set on. */
export interface Figures {
  readonly usedCpuCores: number;
  readonly usedMemoryMiB: number;
  /** Sizes, those of stopped workloads included. */
  readonly allocatedCpuCores: number;
  readonly allocatedMemoryMiB: number;
  /** The sizes of the workloads that run, or are about to. A container scheduler calls these requests. */
  readonly promisedCpuCores: number;
  readonly promisedMemoryMiB: number;
  readonly liveWorkloads: number;
}

/** What something takes on top of the snapshot's figures. */
export interface Charge extends Figures {
  /** Undefined when the node has left the snapshot; shared storage is still charged. */
  readonly node: number | undefined;
  /** The snapshot's workload that this tops up, if any. */
  readonly workload?: number;
  /** The workload that this brings to the node whole: a new one, or a position in the snapshot. */
  readonly brings?: WorkloadSpec | number;
  /** The use that the backend will report, where that is less than the room which is kept for it. */
  readonly reportedMemoryMiB?: number;
  /** -1 when it supplies the size of a workload that the snapshot has none for. */
  readonly unsizedWorkloads: number;
  readonly extra: Amounts;
  readonly disks: readonly DiskCharge[];
  readonly tenant: string | null;
  /** Its spread rules and host ports included. */
  readonly affinity: readonly GroupRule[];
}

/** It makes no list of keys, since it is asked of every workload. */
export function isEmpty(record: object): boolean {
  for (const _ in record) return false;
  return true;
}

/** All charges are made here, so that they have one shape, which keeps the code that reads them fast. */
export function chargeOf(fields: Partial<Charge>, node = fields.node): Charge {
  const { extra } = fields;
  return {
    node,
    workload: fields.workload,
    brings: fields.brings,
    usedCpuCores: fields.usedCpuCores ?? 0,
    usedMemoryMiB: fields.usedMemoryMiB ?? 0,
    reportedMemoryMiB: fields.reportedMemoryMiB,
    allocatedCpuCores: fields.allocatedCpuCores ?? 0,
    allocatedMemoryMiB: fields.allocatedMemoryMiB ?? 0,
    promisedCpuCores: fields.promisedCpuCores ?? 0,
    promisedMemoryMiB: fields.promisedMemoryMiB ?? 0,
    liveWorkloads: fields.liveWorkloads ?? 0,
    unsizedWorkloads: fields.unsizedWorkloads ?? 0,
    extra: !extra || extra === NO_EXTRA || isEmpty(extra) ? NO_EXTRA : extra,
    disks: fields.disks ?? NONE,
    tenant: fields.tenant ?? null,
    affinity: fields.affinity ?? NONE,
  };
}

export function isUnsized({ cpuCores, memoryMiB, state }: Workload): boolean {
  return state !== 'finished' && (cpuCores === null || memoryMiB === null);
}

export function promisedTo(workload: Workload, size: 'cpuCores' | 'memoryMiB'): number {
  if (!isLive(workload)) return 0;
  return (size === 'cpuCores' ? workload.cpuCores : workload.memoryMiB) ?? 0;
}

export const sumOf = (charges: readonly Figures[], figure: keyof Figures) =>
  charges.reduce((sum, charge) => sum + charge[figure], 0);

export function sumOfAmounts(all: readonly Amounts[]): Amounts {
  const sums = new Map<string, number>();
  for (const [name, amount] of all.flatMap((amounts) => Object.entries(amounts)))
    sums.set(name, (sums.get(name) ?? 0) + amount);
  return Object.fromEntries(sums);
}

/** A workload that starts afresh, and so counts at its full size. An existing one has a `position`. */
export function fullCharge(
  workload: WorkloadSpec,
  tenant: string | null,
  node?: number,
  disks?: readonly DiskCharge[],
  position?: number,
): Charge {
  const { cpuCores, memoryMiB, extra } = workload;
  return chargeOf({
    node,
    brings: position ?? workload,
    usedCpuCores: cpuCores,
    usedMemoryMiB: memoryMiB,
    allocatedCpuCores: cpuCores,
    allocatedMemoryMiB: memoryMiB,
    promisedCpuCores: cpuCores,
    promisedMemoryMiB: memoryMiB,
    liveWorkloads: 1,
    extra,
    disks,
    tenant,
    affinity: groupRulesOf(workload),
  });
}

export function beyond(wanted: number, shown: number | null | undefined): number {
  return Math.max(0, wanted - (shown ?? 0));
}

export function extraStillNeeded(wanted: Amounts, counted: readonly Amounts[]): Amounts {
  const countedOf = (resource: string) =>
    sumBy(counted, (amounts) => (Object.hasOwn(amounts, resource) ? amounts[resource]! : 0));
  return Object.fromEntries(
    Object.entries(wanted).map(([name, amount]) => [name, beyond(amount, countedOf(name))]),
  );
}

/** The reserved disks, less those that the snapshot shows on the workload and so in its storage. */
function disksBeyond(
  index: SnapshotIndex,
  reservation: Reservation,
  seen?: Workload,
): DiskCharge[] {
  const sizes = new Map<string, number>();
  for (const { storageId, sizeGiB } of reservation.disks)
    if (storageId !== null) increase(sizes, storageId, sizeGiB);
  for (const { storage, sizeGiB } of seen?.disks ?? []) {
    if (storage !== undefined) sizes.set(storage, beyond(sizes.get(storage) ?? 0, sizeGiB));
  }
  return [...sizes].flatMap(([storageId, sizeGiB]) => {
    const storage =
      index.storageOn(seen && index.nodePosition(seen.nodeId), storageId) ??
      index.storageOn(index.nodePosition(reservation.nodeId), storageId) ??
      index.sharedStorage(storageId);
    return storage === undefined || sizeGiB === 0 ? [] : [{ storage, sizeGiB }];
  });
}

/**
 * The part of a workload's use that its node's figure contains. A use equal to its size may only be
 * assumed, and then a node that reports less than its workloads' sum has not counted all of it.
 */
export function countedUse(
  index: SnapshotIndex,
  position: number,
  size: 'cpuCores' | 'memoryMiB',
): number {
  const { workloads } = index.snapshot;
  const use = size === 'cpuCores' ? 'usedCpuCores' : 'usedMemoryMiB';
  const own = workloads[position]![use] ?? 0;
  if (own === 0 || own !== workloads[position]![size]) return own;
  const node = index.nodeOf[position]!;
  const sum = index.workloadsOn[node]!.reduce(
    (total, other) => total + (workloads[other]![use] ?? 0),
    0,
  );
  return index[use][node]! < sum ? (own * index[use][node]!) / sum : own;
}

/** Its full size until its workload is `seen`; then its size less its use, where it really is. */
export function reservationCharge(
  index: SnapshotIndex,
  reservation: Reservation,
  seen: number | undefined,
): Charge {
  const { workload: wanted, tenant } = reservation;
  if (seen === undefined) {
    const node = index.nodePosition(reservation.nodeId);
    return fullCharge(wanted, tenant, node, disksBeyond(index, reservation));
  }
  const workload = index.snapshot.workloads[seen]!;
  return chargeOf({
    node: index.nodePosition(workload.nodeId),
    workload: seen,
    usedCpuCores: beyond(wanted.cpuCores, countedUse(index, seen, 'cpuCores')),
    usedMemoryMiB: beyond(wanted.memoryMiB, countedUse(index, seen, 'memoryMiB')),
    allocatedCpuCores: beyond(wanted.cpuCores, workload.cpuCores),
    allocatedMemoryMiB: beyond(wanted.memoryMiB, workload.memoryMiB),
    promisedCpuCores: beyond(wanted.cpuCores, promisedTo(workload, 'cpuCores')),
    promisedMemoryMiB: beyond(wanted.memoryMiB, promisedTo(workload, 'memoryMiB')),
    liveWorkloads: Number(!isLive(workload)),
    unsizedWorkloads: isUnsized(workload) ? -1 : 0,
    extra: extraStillNeeded(wanted.extra, isLive(workload) ? [workload.extra] : []),
    disks: disksBeyond(index, reservation, workload),
    tenant,
    affinity: rulesBeside(workload, wanted, tenant),
  });
}

/** A settled workload's groups, and the `extra` that its backend does not report. */
export function rememberedCharge(
  index: SnapshotIndex,
  { tenant, workload: wanted }: Remembered,
  position: number,
): Charge {
  const workload = index.snapshot.workloads[position]!;
  return chargeOf({
    node: index.nodePosition(workload.nodeId),
    workload: position,
    extra: isLive(workload) ? extraStillNeeded(wanted.extra, [workload.extra]) : {},
    tenant,
    affinity: rulesBeside(workload, wanted, tenant),
  });
}
