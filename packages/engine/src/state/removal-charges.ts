import type { Ledger } from '../ledger/ledger.js';
import { isLeaving, type Removal } from '../ledger/removal.js';
import type { Charge } from './charge.js';
import { disksOn, localDisksOf, withPlacedDisks } from './disks.js';
import { needsHome, type SnapshotIndex } from './snapshot-index.js';

/** Holds room for each workload that the snapshot still shows on a node that is to go. */
export function removalCharges(
  index: SnapshotIndex,
  removal: Removal,
  ledger: Ledger,
  remembered: ReadonlyMap<string, Charge>,
): Charge[] {
  if (!isLeaving(removal)) return [];
  return removal.homes.flatMap(({ workloadId, nodeId }) => {
    const position = index.workloadPosition(workloadId);
    const workload = index.snapshot.workloads[position ?? -1];
    if (workload?.nodeId !== removal.nodeId || !needsHome(workload)) return [];
    const [cpuCores, memoryMiB] = [workload.cpuCores ?? 0, workload.memoryMiB ?? 0];
    const node = index.nodePosition(nodeId);
    const shown = {
      node,
      brings: position,
      // It starts afresh there, so what it uses now says little.
      usedCpuCores: cpuCores,
      usedMemoryMiB: memoryMiB,
      allocatedCpuCores: cpuCores,
      allocatedMemoryMiB: memoryMiB,
      promisedMemoryMiB: memoryMiB,
      unsizedWorkloads: 0,
      extra: workload.extra,
      disks: disksOn(
        index,
        node,
        localDisksOf(index, withPlacedDisks(workload, ledger.remembered.get(workloadId))),
      ),
      tenant: workload.tenant ?? null,
      affinity: workload.affinity,
    };
    const topUp = remembered.get(workloadId);
    return topUp ? [shown, { ...topUp, node }] : [shown];
  });
}
