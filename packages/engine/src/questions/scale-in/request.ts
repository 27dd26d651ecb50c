import { fields, MAX_NODES, z } from '@berth/sdk';
import { planFields, type OwnFields } from '../../policy/policy.js';

const { identifier, labels, optional } = fields;

export const scaleInInputSchema = z.strictObject({
  ...planFields,
  count: z.int().min(1).max(MAX_NODES),
  nodeSelector: optional(labels),
  poolId: optional(identifier),
  requireFit: optional(z.boolean()),
});

export type ScaleInInput = z.output<typeof scaleInInputSchema>;
export type ScaleInQuestion = OwnFields<ScaleInInput>;
