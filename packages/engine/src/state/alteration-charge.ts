import type { Workload, WorkloadSpec } from '@berth/sdk';
import { sumBy } from '../collections/collections.js';
import type { Reservation } from '../ledger/reservation.js';
import {
  beyond,
  chargeOf,
  countedUse,
  extraStillNeeded,
  promisedTo,
  sumOf,
  type Charge,
  type DiskCharge,
  type Figures,
} from './charge.js';
import { totalGiBOf } from './disks.js';
import { countedOnce, groupRulesOf } from './group-rules.js';
import { ruleFor } from './groups.js';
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

/** The workload is still on the node that it has to leave, and has not been altered there after all. */
export function awaitsMove({ alteration, nodeId, workload }: Altered, shown: Workload): boolean {
  const { fromNodeId, resizes, wasRunning } = alteration!;
  const isDone = shown.state === 'running' && hasSize(shown, workload) && (resizes || !wasRunning);
  return nodeId !== fromNodeId && shown.nodeId === fromNodeId && !isDone;
}

/** A backend that lists none of a workload's disks on a storage cannot say otherwise. */
export function hasDisks({ disks, alteration }: Altered, shown: Workload): boolean {
  return disks.every(({ storageId }, at) => {
    const listed = shown.disks.filter(({ storage }) => storage === storageId);
    if (alteration!.growthGiB[at] === 0 || listed.length === 0) return true;
    return (
      totalGiBOf(listed) > totalGiBOf(disks.filter((disk) => disk.storageId === storageId)) - 0.01
    );
  });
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
    const own = [...disks.keys()].filter((at) => disks[at]!.storageId === storageId);
    const listed =
      isHere || index.snapshot.storages[storage]!.shared
        ? shown.disks.filter((disk) => disk.storage === storageId)
        : [];
    const wanted = sumBy(own, (at) => disks[at]!.sizeGiB);
    const growth = sumBy(own, (at) => alteration!.growthGiB[at]!);
    const sizeGiB = Math.min(beyond(wanted, totalGiBOf(listed)), growth);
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
  const isAway = awaitsMove(reservation, shown);
  const node = index.nodePosition(isAway ? reservation.nodeId : shown.nodeId);
  const counted = earlier.filter((charge) => charge.node === node);

  const figures = (
    size: 'cpuCores' | 'memoryMiB',
    use: 'usedCpuCores' | 'usedMemoryMiB',
    allocation: 'allocatedCpuCores' | 'allocatedMemoryMiB',
  ) => {
    const [shownSize, shownUse] = isAway
      ? [0, 0]
      : [shown[size] ?? 0, countedUse(index, position, size)];
    const allocated = beyond(wanted[size], shownSize + sumOf(counted, allocation));
    // However its use has risen meanwhile, the growth comes on top.
    const stillToGrow = !isAway && running && alteration.wasRunning ? allocated : 0;
    return {
      allocated,
      used: Math.max(stillToGrow, beyond(alteration[use], shownUse + sumOf(counted, use))),
    };
  };
  const [cpu, memory] = [
    figures('cpuCores', 'usedCpuCores', 'allocatedCpuCores'),
    figures('memoryMiB', 'usedMemoryMiB', 'allocatedMemoryMiB'),
  ];
  const shownRules = groupRulesOf(shown).map((rule) => ({ tenant: shown.tenant ?? null, rule }));
  const heldHere = [
    ...(isAway ? [] : shownRules),
    ...counted.flatMap((charge) =>
      charge.affinity.map((rule) => ({ tenant: charge.tenant, rule })),
    ),
  ];
  const rulesHere = new Set(heldHere.map(({ rule }) => JSON.stringify(rule)));
  const broughtRules = isAway ? shownRules.map((one) => ruleFor(tenant, one)) : [];
  const newRules = [...groupRulesOf(wanted), ...broughtRules].filter(
    (rule) => !rulesHere.has(JSON.stringify(rule)),
  );
  const stillToPromise = (size: 'cpuCores' | 'memoryMiB', figure: keyof Figures) =>
    beyond(wanted[size], (isAway ? 0 : promisedTo(shown, size)) + sumOf(counted, figure));
  return chargeOf({
    node,
    workload: isAway ? undefined : position,
    brings: isAway ? position : undefined,
    usedCpuCores: cpu.used,
    usedMemoryMiB: memory.used,
    allocatedCpuCores: cpu.allocated,
    allocatedMemoryMiB: memory.allocated,
    promisedCpuCores: stillToPromise('cpuCores', 'promisedCpuCores'),
    promisedMemoryMiB: stillToPromise('memoryMiB', 'promisedMemoryMiB'),
    liveWorkloads: beyond(1, Number(!isAway && isLive(shown)) + sumOf(counted, 'liveWorkloads')),
    extra: extraStillNeeded(wanted.extra, [
      !isAway && isLive(shown) ? shown.extra : {},
      ...counted.map(({ extra }) => extra),
    ]),
    disks: disksStillNeeded(index, reservation, shown, node),
    tenant,
    affinity: countedOnce(tenant, newRules, heldHere),
  });
}
