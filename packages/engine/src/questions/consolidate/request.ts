import { fields, MAX_NODES, z } from '@berth/sdk';
import { budgetFields, planFields } from '../../policy/policy.js';

const { identifier, optional } = fields;

/** Seconds, by node id. */
const waits = z.array(z.tuple([identifier, z.number()])).max(MAX_NODES);

export const consolidateInputSchema = z.strictObject({
  ...planFields,
  ...budgetFields,
  poolId: optional(identifier),
  replace: optional(z.boolean()),
  /** Only a schedule writes the rest. With this, it asks which nodes are unneeded, and says how long each has waited. */
  survey: optional(waits),
  /** The nodes that have waited for long enough. No other may go, and these only for a saving that pays within their wait. */
  waited: optional(waits),
});

export type ConsolidateInput = z.output<typeof consolidateInputSchema>;
