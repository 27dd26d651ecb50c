import { defineStrategy, z, type MigrationPlan } from '@berth/sdk';
import { Cluster } from './cluster.js';
import { bestTarget, relieveHotNodes } from './greedy.js';
import { lowerPeak } from './peak.js';

const options = z.strictObject({
  minGain: z
    .number()
    .min(0)
    .max(1)
    .default(0.0025)
    .describe(
      'How much of a node a move must take off a high load, and as much again for each 64 GiB that it copies. With 0, any gain will do.',
    ),
  emptyCordoned: z.boolean().default(true).describe('Moves guests off cordoned nodes.'),
  mendSoftRules: z.boolean().default(true).describe('Moves guests that break a soft rule.'),
});

export const relieve = defineStrategy({
  name: 'relieve',
  description: 'Lowers the highest loads first, with moves that earn what they copy.',
  options,

  migrate(view, request, { minGain }): MigrationPlan {
    const cluster = new Cluster(view, request, minGain);
    if (request.required)
      return {
        moves: [{ workload: request.movables.workload[0]!, node: bestTarget(cluster, 0)!.node }],
      };
    lowerPeak(cluster);
    // The peak may be stuck, or shared by more nodes than there are moves. Other hot nodes still get relief.
    relieveHotNodes(cluster);
    return { moves: cluster.moves };
  },
  measure: ({ emptyCordoned, mendSoftRules }) => ({
    objective: 'peak',
    emptyCordoned,
    mendSoftRules,
  }),
});
