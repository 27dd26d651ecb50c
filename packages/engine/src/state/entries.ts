import { compareIds } from '@berth/sdk';
import type { ClusterState } from './cluster-state.js';

export type LedgerEntry = ReturnType<typeof ledgerEntries>[number];

/** The active reservations and the remembered workloads, by name. Each `key` is unique, and they ascend. */
export function ledgerEntries({ ledger, index, snapshot }: ClusterState) {
  const held = [...ledger.reservations.values()].map((reservation) => {
    const { workloadId, tenant, nodeId } = reservation;
    const { name, cpuCores, memoryMiB } = reservation.workload;
    const key = `${name}\nheld\n${reservation.id}`;
    return { key, workload: name, workloadId, tenant, nodeId, cpuCores, memoryMiB, reservation };
  });
  const settled = [...ledger.remembered].map(([workloadId, { tenant, workload }]) => {
    const { name } = workload;
    const shown = snapshot.workloads[index.workloadPosition(workloadId) ?? -1];
    const { nodeId = null, cpuCores = null, memoryMiB = null } = shown ?? {};
    const key = `${name}\n\n${workloadId}`;
    return {
      key,
      workload: name,
      workloadId,
      tenant,
      nodeId,
      cpuCores,
      memoryMiB,
      reservation: null,
    };
  });
  return [...settled, ...held].sort((a, b) => compareIds(a.key, b.key));
}
