import { fields, MAX_NODES, z } from '@berth/sdk';
import { selectionSchema } from '../policy.js';

const { identifier, labels, optional } = fields;

export const scaleInInputSchema = z.strictObject({
  clusterId: identifier,
  count: z.int().min(1).max(MAX_NODES),
  nodeSelector: optional(labels),
  poolId: optional(identifier),
  strategy: optional(selectionSchema),
  requireFit: optional(z.boolean()),
  idempotencyKey: optional(identifier),
});

export type ScaleInInput = z.output<typeof scaleInInputSchema>;
export type ScaleInQuestion = Omit<ScaleInInput, 'clusterId' | 'strategy' | 'idempotencyKey'>;
