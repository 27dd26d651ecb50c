import { PUT } from './api.js';
import { generateInventory, seededRandom, withStorages, type ClusterSize } from './cluster.js';

export const USUAL = { nodes: 1000, workloads: 30_000 };
/** The stated limits. */
export const LARGEST = { nodes: 10_000, workloads: 200_000 };

/** Gives request bodies that push one cluster, with new figures of use each time. */
export function snapshotsOf(id: string, size: ClusterSize): () => Buffer {
  const inventory = withStorages(generateInventory(size));
  const random = seededRandom(2);
  return () => {
    for (const workload of inventory.workloads)
      workload.usedCpuCores = Math.round(workload.cpuCores * 550 * random()) / 1000;
    return Buffer.from(JSON.stringify({ query: PUT, variables: { id, inventory } }));
  };
}
