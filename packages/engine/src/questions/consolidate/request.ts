import { fields, MAX_NODES, z } from '@berth/sdk';
import { budgetFields, planFields } from '../../policy/policy.js';

const { identifier, optional } = fields;

export const consolidateInputSchema = z.strictObject({
  ...planFields,
  ...budgetFields,
  poolId: optional(identifier),
  replace: optional(z.boolean()),
  /** Only a schedule writes the rest. With this, it asks which nodes are unneeded, and says for how many seconds each has been. */
  survey: optional(z.array(z.tuple([identifier, z.number()])).max(MAX_NODES)),
  /** The nodes that have been unneeded for long enough. No other may go. */
  nodeIds: optional(z.array(identifier).max(MAX_NODES)),
});

export type ConsolidateInput = z.output<typeof consolidateInputSchema>;
