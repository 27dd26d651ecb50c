import { z, type Measure, type ResourceWeights } from '@berth/sdk';

export interface PlanOptions extends Measure {
  /** The share of the best move's gain that may be given up for a move that copies less. */
  readonly costTolerance: number;
}

/** The options of a balancing strategy, besides its weights. */
export const planFields = {
  objective: z
    .enum(['blended', 'per-resource'])
    .default('blended')
    .describe(
      'What to lower: the imbalance of the blended load, or those of CPU and of memory, which then cannot cancel out.',
    ),
  costTolerance: z
    .number()
    .min(0)
    .max(1)
    .default(0)
    .describe(
      "The share of the best move's gain that may be given up for a move that copies less. 0 ignores cost.",
    ),
};

/** Refuses options under which neither resource counts. Pass it to a schema's `check`. */
export const someWeightCounts = z.refine<ResourceWeights>(
  ({ cpuWeight, memoryWeight }) => cpuWeight !== 0 || memoryWeight !== 0,
  'all weights are 0; set one of cpuWeight, memoryWeight above 0',
);
