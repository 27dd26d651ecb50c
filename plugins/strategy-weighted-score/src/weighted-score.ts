import { defineStrategy, weight, weights, type Column, type ScoreTerm } from '@berth/sdk';

/** Never below 0: reservations can promise more CPU than a node has. */
function freeFractions(candidates: Column, used: Column, total: Column): Float64Array {
  const fractions = new Float64Array(candidates.length);
  for (let position = 0; position < candidates.length; position++) {
    const node = candidates[position]!;
    fractions[position] = Math.max(0, 1 - used[node]! / total[node]!);
  }
  return fractions;
}

/** Returns what it has added to each score. */
function addPoints(scores: Float64Array, values: Column, share: number): Float64Array {
  const points = new Float64Array(scores.length);
  for (let position = 0; position < scores.length; position++) {
    points[position] = share * values[position]!;
    scores[position]! += points[position]!;
  }
  return points;
}

/** Spreads load: the weighted mean of a node's free fractions, before the workload is added. */
export const weightedScore = defineStrategy({
  name: 'weighted-score',
  description: 'Chooses the node with the most free CPU, memory and storage.',
  options: weights({
    cpuWeight: weight(0.4, 'How much free CPU counts.'),
    memoryWeight: weight(0.4, 'How much free memory counts.'),
    storageWeight: weight(0.2, "How much free room counts on the largest disk's storage."),
  }),

  place({ nodes }, { candidates, freeStorage }, { cpuWeight, memoryWeight, storageWeight }) {
    const freeCpu = freeFractions(candidates, nodes.usedCpuCores, nodes.cpuCores);
    const freeMemory = freeFractions(candidates, nodes.usedMemoryMiB, nodes.memoryMiB);
    const parts = [
      { name: 'freeCpu', given: cpuWeight, values: freeCpu },
      { name: 'freeMemory', given: memoryWeight, values: freeMemory },
      ...(freeStorage ? [{ name: 'freeStorage', given: storageWeight, values: freeStorage }] : []),
    ];
    const totalWeight = parts.reduce((sum, { given }) => sum + given, 0);

    const scores = new Float64Array(candidates.length);
    const terms = parts.map(({ name, given, values }): ScoreTerm => {
      // With only storage weighted and no storages, nothing counts and all nodes tie.
      const share = totalWeight === 0 ? 0 : given / totalWeight;
      return { name, weight: share, values, points: addPoints(scores, values, share) };
    });
    return { scores, terms };
  },
});
