import type { WorkloadInput } from '@berth/sdk';
import { hasEnded, isMeantToRun, isToldToStop, type AllocationRow } from '../api/allocations.js';
import { reservationOf } from './resources.js';
import { asLine } from './text.js';

/** One that was told to stop keeps its room for as long as it runs. */
export const takesRoom = (row: AllocationRow) =>
  isToldToStop(row) ? row.ClientStatus === 'running' : !hasEnded(row);

export const mustBeMoved = (row: AllocationRow) => isMeantToRun(row) && row.JobType !== 'system';

/** Its use is left out, and so equals its reservation. */
export function toWorkload(row: AllocationRow, mhzPerCore: number): WorkloadInput {
  const mhz = reservationOf(row, (task) => task.Cpu?.CpuShares);
  return {
    id: row.ID,
    name: asLine(row.Name),
    nodeId: row.NodeID,
    kind: 'container',
    state: row.ClientStatus === 'running' ? 'running' : 'pending',
    stopping: isToldToStop(row),
    system: row.JobType === 'system',
    cpuCores: mhz === null ? null : mhz / mhzPerCore,
    memoryMiB: reservationOf(row, (task) => task.Memory?.MemoryMB),
    labels: { namespace: row.Namespace, job: asLine(row.JobID), job_type: row.JobType },
  };
}
