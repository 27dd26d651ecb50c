import { planMoves } from '@berth/scoring';
import { defineStrategy } from '@berth/sdk';
import { closeness } from './closeness.js';
import { criterionWeights, loadsAfterPlacing } from './criteria.js';
import { MoveRating } from './move-rating.js';
import { measureOf, optionsSchema } from './options.js';

/** Judges the whole cluster as it would be after each choice. */
export const topsis = defineStrategy({
  name: 'topsis',
  relativeScores: true,
  description:
    "Chooses the node or the move that leaves the cluster's typical and peak loads lowest.",
  options: optionsSchema,

  place({ nodes }, { workload, candidates }, options) {
    const cpu = loadsAfterPlacing(nodes.ready, candidates, {
      used: nodes.usedCpuCores,
      total: nodes.cpuCores,
      added: workload.cpuCores,
    });
    const memory = loadsAfterPlacing(nodes.ready, candidates, {
      used: nodes.usedMemoryMiB,
      total: nodes.memoryMiB,
      added: workload.memoryMiB,
    });
    const weights = criterionWeights(options);
    return closeness(
      [
        { name: 'typicalCpuLoad', weight: weights.typicalCpu, values: cpu.typical },
        { name: 'peakCpuLoad', weight: weights.peakCpu, values: cpu.peak },
        { name: 'typicalMemoryLoad', weight: weights.typicalMemory, values: memory.typical },
        { name: 'peakMemoryLoad', weight: weights.peakMemory, values: memory.peak },
      ],
      candidates.length,
    );
  },

  migrate(view, request, options) {
    const weights = criterionWeights(options);
    return planMoves(
      view,
      request,
      { ...measureOf(options), costTolerance: options.costTolerance },
      (nodes, candidates) => new MoveRating(nodes, request.movables, candidates, weights),
    );
  },

  measure: measureOf,
});
