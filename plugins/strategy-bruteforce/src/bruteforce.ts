import { planFields, planMoves, someWeightCounts } from '@berth/scoring';
import { defineStrategy, weight, z } from '@berth/sdk';
import { rankByBalance } from './place.js';

/** Answers as if it had tried every choice, and kept the one that leaves the lowest imbalance. */
export const bruteforce = defineStrategy({
  name: 'bruteforce',
  relativeScores: true,
  description: 'Chooses the node or the move that leaves the cluster most evenly loaded.',
  options: z
    .strictObject({
      cpuWeight: weight(1, 'How much CPU load counts.'),
      memoryWeight: weight(1, 'How much memory load counts.'),
      ...planFields,
    })
    .check(someWeightCounts),

  place: ({ nodes }, request, options) => rankByBalance(nodes, request, options),
  migrate: (view, request, options) => planMoves(view, request, options),
  measure: ({ cpuWeight, memoryWeight, objective }) => ({ cpuWeight, memoryWeight, objective }),
});
