import type { WorkloadInput } from '@berth/sdk';
import { hasEnded, isToldToStop, type AllocationRow } from '../api/allocations.js';
import type { Resources } from '../api/nodes.js';
import type { Placement } from './placement.js';
import { asLine } from './text.js';

/** One that was told to stop keeps its room for as long as it runs. */
export const takesRoom = (row: AllocationRow) =>
  isToldToStop(row) ? row.ClientStatus === 'running' : !hasEnded(row);

export const needsHome = (row: AllocationRow) =>
  !hasEnded(row) && !isToldToStop(row) && row.JobType !== 'system';

function sumOver(row: AllocationRow, figureOf: (task: Resources) => number | null | undefined) {
  const figures = Object.values(row.AllocatedResources?.Tasks ?? {}).map(figureOf);
  const known = figures.filter((figure) => typeof figure === 'number');
  if (known.length === 0 || known.length < figures.length) return null;
  return known.reduce((sum, figure) => sum + figure);
}

/** Its use is left out, and so equals its reservation. */
export function toWorkload(
  row: AllocationRow,
  placement: Placement | undefined,
  mhzPerCore: number,
): WorkloadInput {
  const mhz = sumOver(row, (task) => task.Cpu?.CpuShares);
  return {
    id: row.ID,
    name: asLine(row.Name),
    nodeId: row.NodeID,
    kind: 'container',
    state: row.ClientStatus === 'running' ? 'running' : 'pending',
    stopping: isToldToStop(row),
    system: row.JobType === 'system',
    cpuCores: mhz === null ? null : mhz / mhzPerCore,
    memoryMiB: sumOver(row, (task) => task.Memory?.MemoryMB),
    labels: { namespace: row.Namespace, job: asLine(row.JobID), job_type: row.JobType },
    ...placement,
  };
}
