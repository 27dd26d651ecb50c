import type { NodeInput, WorkloadInput, WorkloadSpecInput } from '@berth/sdk';

export const GiB = 1024;

/** A ready node of 16 cores and 64 GiB, unless `fields` say otherwise. */
export function node(id: string, fields: Partial<NodeInput> = {}): NodeInput {
  return { id, cpuCores: 16, memoryMiB: 64 * GiB, ...fields };
}

/** A workload to place, of 2 cores and 4 GiB. */
export function vm(name: string, fields: Partial<WorkloadSpecInput> = {}): WorkloadSpecInput {
  return { name, cpuCores: 2, memoryMiB: 4 * GiB, ...fields };
}

/** A running workload of 2 cores and 4 GiB. */
export function workload(
  id: string,
  nodeId: string,
  fields: Partial<WorkloadInput> = {},
): WorkloadInput {
  return { id, nodeId, cpuCores: 2, memoryMiB: 4 * GiB, ...fields };
}
