import type { ResourceWeights } from '@berth/sdk';
import type { ClusterState } from './state/cluster-state.js';

export interface Imbalance extends ResourceWeights {
  readonly blended: number;
  readonly cpu: number;
  readonly memory: number;
}

/** The coefficient of variation, scaled so that all the load on one node reads 1. */
function spread(loads: readonly number[]): number {
  const count = loads.length;
  const mean = loads.reduce((sum, load) => sum + load, 0) / count;
  if (count < 2 || mean === 0) return 0;
  const variance = loads.reduce((sum, load) => sum + (load - mean) ** 2, 0) / count;
  return Math.min(1, Math.sqrt(variance) / mean / Math.sqrt(count - 1));
}

/** How unevenly the ready nodes are loaded, ledger included: 0 to 1. */
export function imbalance(
  { index, load, ready }: ClusterState,
  { cpuWeight, memoryWeight }: ResourceWeights = { cpuWeight: 1, memoryWeight: 1 },
): Imbalance {
  const nodes = [...ready.keys()].filter((node) => ready[node] === 1);
  const cpu = nodes.map((node) => load.usedCpuCores.values[node]! / index.cpuCores[node]!);
  const memory = nodes.map((node) => load.usedMemoryMiB.values[node]! / index.memoryMiB[node]!);
  const blended = cpu.map(
    (share, i) => (cpuWeight * share + memoryWeight * memory[i]!) / (cpuWeight + memoryWeight),
  );
  return {
    blended: spread(blended),
    cpu: spread(cpu),
    memory: spread(memory),
    cpuWeight,
    memoryWeight,
  };
}
