import type {
  FlavorInput,
  NodeInput,
  PoolInput,
  StorageInput,
  WorkloadInput,
  WorkloadSpecInput,
} from '@berth/sdk';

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

/** A kind of node that a pool can add, of the same size as `node`. */
export function flavor(id: string, fields: Partial<FlavorInput> = {}): FlavorInput {
  return { id, cpuCores: 16, memoryMiB: 64 * GiB, ...fields };
}

/** A pool with no limits, and one flavor named `standard`. */
export function pool(id: string, fields: Partial<PoolInput> = {}): PoolInput {
  return { id, flavors: [flavor('standard')], ...fields };
}

/** 1,000 GiB that every node shares. */
export function storage(id: string, fields: Partial<StorageInput> = {}): StorageInput {
  return { id, totalGiB: 1000, shared: true, ...fields };
}

/** 1,000 GiB that one node alone reaches. */
export function localStorage(
  id: string,
  nodeId: string,
  fields: Partial<StorageInput> = {},
): StorageInput {
  return storage(id, { nodeIds: [nodeId], shared: false, ...fields });
}
