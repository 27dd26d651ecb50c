import type { Column, ResourceWeights } from '@berth/sdk';

/** A resource's peak counts twice as much as its typical load. */
const PEAK_FACTOR = 2;

export type CriterionWeights = ReturnType<typeof criterionWeights>;

/** They sum to 1. */
export function criterionWeights({ cpuWeight, memoryWeight }: ResourceWeights) {
  const total = (cpuWeight + memoryWeight) * (1 + PEAK_FACTOR);
  const [typicalCpu, typicalMemory] = [cpuWeight / total, memoryWeight / total];
  return {
    typicalCpu,
    peakCpu: typicalCpu * PEAK_FACTOR,
    typicalMemory,
    peakMemory: typicalMemory * PEAK_FACTOR,
  };
}

export interface Resource {
  readonly used: Column;
  readonly total: Column;
  /** What the workload adds to its node. */
  readonly added: number;
}

/**
 * Per candidate, the root mean square and the peak of the ready nodes' loads once the workload is
 * there. Only one node's load changes, so each candidate takes constant time.
 */
export function loadsAfterPlacing(
  ready: Column,
  candidates: Column,
  { used, total, added }: Resource,
) {
  let [count, sumOfSquares, highest] = [0, 0, 0];
  for (let node = 0; node < ready.length; node++) {
    if (ready[node] === 0) continue;
    const load = used[node]! / total[node]!;
    count++;
    sumOfSquares += load * load;
    highest = Math.max(highest, load);
  }

  const typical = new Float64Array(candidates.length);
  const peak = new Float64Array(candidates.length);
  for (let position = 0; position < candidates.length; position++) {
    const node = candidates[position]!;
    const before = used[node]! / total[node]!;
    const after = (used[node]! + added) / total[node]!;
    typical[position] = Math.sqrt((sumOfSquares + (after * after - before * before)) / count);
    peak[position] = Math.max(highest, after);
  }
  return { typical, peak };
}
