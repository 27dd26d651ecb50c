import { isLeaving, type Removal } from '../ledger/removal.js';
import type { Charge } from './charge.js';
import { needsHome, type SnapshotIndex } from './snapshot-index.js';

/** Holds room for each workload that the snapshot still shows on a node that is to go. */
export function removalCharges(
  index: SnapshotIndex,
  removal: Removal,
  remembered: ReadonlyMap<string, Charge>,
): Charge[] {
  if (!isLeaving(removal)) return [];
  return removal.homes.flatMap(({ workloadId, nodeId }) => {
    const workload = index.snapshot.workloads[index.workloadPosition(workloadId) ?? -1];
    if (workload?.nodeId !== removal.nodeId || !needsHome(workload)) return [];
    const [cpuCores, memoryMiB] = [workload.cpuCores ?? 0, workload.memoryMiB ?? 0];
    const node = index.nodePosition(nodeId);
    const shown = {
      node,
      // It starts afresh there, so what it uses now says little.
      usedCpuCores: cpuCores,
      usedMemoryMiB: memoryMiB,
      allocatedCpuCores: cpuCores,
      allocatedMemoryMiB: memoryMiB,
      unsizedWorkloads: 0,
      extra: workload.extra,
      disks: [],
      tenant: workload.tenant ?? null,
      affinity: workload.affinity,
    };
    const topUp = remembered.get(workloadId);
    return topUp ? [shown, { ...topUp, node }] : [shown];
  });
}
