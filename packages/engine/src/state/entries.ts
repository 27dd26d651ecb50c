import { compareIds } from '@berth/sdk';
import type { ClusterState } from './cluster-state.js';
import type { Reservation } from '../ledger/reservation.js';

export interface LedgerEntry {
  readonly workload: string;
  readonly workloadId: string | null;
  readonly tenant: string | null;
  readonly nodeId: string | null;
  readonly cpuCores: number | null;
  readonly memoryMiB: number | null;
  readonly reservation: Reservation | null;
}

/** The active reservations and the remembered workloads, by name. */
export function ledgerEntries({ ledger, index, snapshot }: ClusterState): LedgerEntry[] {
  const held = [...ledger.reservations.values()].map((reservation) => {
    const {
      workload: { name, cpuCores, memoryMiB },
      workloadId,
      tenant,
      nodeId,
    } = reservation;
    return { workload: name, workloadId, tenant, nodeId, cpuCores, memoryMiB, reservation };
  });
  const settled = [...ledger.remembered].map(([workloadId, { tenant, workload }]) => {
    const {
      nodeId = null,
      cpuCores = null,
      memoryMiB = null,
    } = snapshot.workloads[index.workloadPosition(workloadId) ?? -1] ?? {};
    return {
      workload: workload.name,
      workloadId,
      tenant,
      nodeId,
      cpuCores,
      memoryMiB,
      reservation: null,
    };
  });
  return [...settled, ...held].sort((a, b) => compareIds(a.workload, b.workload));
}
