import { defineStrategy, weight, weights, type Column, type ScoreTerm } from '@berth/sdk';

/** Never below 0: reservations can promise more CPU than a node has. */
function freeFractions(candidates: Column, used: Column, total: Column, fractions: Float64Array) {
  for (let position = 0; position < candidates.length; position++) {
    const node = candidates[position]!;
    fractions[position] = Math.max(0, 1 - used[node]! / total[node]!);
  }
  return fractions;
}

/** Returns what it has added to each score. */
function addPoints(scores: Float64Array, values: Column, share: number, points: Float64Array) {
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
    // A typed array is slow to allocate, so the six columns share one.
    const { length } = candidates;
    const columns = new Float64Array(6 * length);
    const column = (nth: number) => columns.subarray(nth * length, (nth + 1) * length);
    const freeCpu = freeFractions(candidates, nodes.usedCpuCores, nodes.cpuCores, column(0));
    const freeMemory = freeFractions(candidates, nodes.usedMemoryMiB, nodes.memoryMiB, column(1));
    const parts = [
      { name: 'freeCpu', given: cpuWeight, values: freeCpu },
      { name: 'freeMemory', given: memoryWeight, values: freeMemory },
      ...(freeStorage ? [{ name: 'freeStorage', given: storageWeight, values: freeStorage }] : []),
    ];
    const totalWeight = parts.reduce((sum, { given }) => sum + given, 0);

    const scores = column(2);
    const terms = parts.map(({ name, given, values }, at): ScoreTerm => {
      // With only storage weighted and no storages, nothing counts and all nodes tie.
      const share = totalWeight === 0 ? 0 : given / totalWeight;
      return {
        name,
        weight: share,
        values,
        points: addPoints(scores, values, share, column(3 + at)),
      };
    });
    return { scores, terms };
  },
});
