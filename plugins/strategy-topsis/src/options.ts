import { planFields, someWeightCounts } from '@berth/scoring';
import { weight, z, type Measure } from '@berth/sdk';

const DEFAULTS = { cpuWeight: 1, memoryWeight: 5 };

/** Shows its default but leaves it unset, since giving a weight changes how a plan is measured. */
function unfilledWeight(defaultValue: number, description: string) {
  const bounded = weight(defaultValue, description).unwrap();
  return bounded.optional().meta({ default: defaultValue, description });
}

/** Parsed options say how they measure, so that they mean the same when stored and given again. */
export const optionsSchema = z
  .strictObject({
    cpuWeight: unfilledWeight(DEFAULTS.cpuWeight, 'How much CPU load counts.'),
    memoryWeight: unfilledWeight(DEFAULTS.memoryWeight, 'How much memory load counts.'),
    ...planFields,
    measuredBy: z
      .enum(['own-weights', 'equal-weights'])
      .optional()
      .describe(
        "The weights of a plan's imbalance. Left out: own-weights when a weight is given, else equal-weights.",
      ),
  })
  .transform(({ cpuWeight, memoryWeight, measuredBy, ...plan }) => ({
    cpuWeight: cpuWeight ?? DEFAULTS.cpuWeight,
    memoryWeight: memoryWeight ?? DEFAULTS.memoryWeight,
    ...plan,
    measuredBy:
      measuredBy ?? ((cpuWeight ?? memoryWeight) === undefined ? 'equal-weights' : 'own-weights'),
  }))
  .check(someWeightCounts);

export function measureOf(options: z.output<typeof optionsSchema>): Measure {
  const { cpuWeight, memoryWeight, objective, measuredBy } = options;
  return measuredBy === 'own-weights'
    ? { cpuWeight, memoryWeight, objective }
    : { cpuWeight: 1, memoryWeight: 1, objective };
}
