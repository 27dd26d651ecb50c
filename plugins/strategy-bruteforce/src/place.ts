import { Balance, positionsOf } from '@berth/scoring';
import type { Measure, NodeColumns, PlaceRequest, Ranking } from '@berth/sdk';

const CPU_ALONE: Measure = { objective: 'blended', cpuWeight: 1, memoryWeight: 0 };
const MEMORY_ALONE: Measure = { objective: 'blended', cpuWeight: 0, memoryWeight: 1 };

/** Scores each candidate 1 − the figure that the cluster would have with the workload there. */
export function rankByBalance(
  { ready, cpuCores, memoryMiB, usedCpuCores, usedMemoryMiB }: NodeColumns,
  { workload, candidates }: PlaceRequest,
  measure: Measure,
): Ranking {
  const nodes = { counted: positionsOf(ready), cpuCores, memoryMiB, usedCpuCores, usedMemoryMiB };
  const arrival = { cpuCores: workload.cpuCores, memoryMiB: workload.memoryMiB };
  const figures = (by: Measure) => new Balance(nodes, by).after(arrival, candidates);

  const scores = figures(measure).map((figure) => Math.max(0, 1 - figure));
  // The figure is no sum of the two resources' own, so they inform and earn no points.
  const none = new Float64Array(candidates.length);
  return {
    scores,
    terms: [
      { name: 'balance', weight: 1, values: scores, points: scores },
      { name: 'cpuImbalance', weight: 0, values: figures(CPU_ALONE), points: none },
      { name: 'memoryImbalance', weight: 0, values: figures(MEMORY_ALONE), points: none },
    ],
  };
}
