import { fields, MAX_NODES, z } from '@berth/sdk';
import { fractionSchema, maxMigrationsSchema, selectionSchema, usageSchema } from '../policy.js';

const { identifier, optional } = fields;

const common = {
  clusterId: identifier,
  strategy: optional(selectionSchema),
  idempotencyKey: optional(identifier),
};

export const rebalanceInputSchema = z.strictObject({
  ...common,
  maxMigrations: optional(maxMigrationsSchema),
  threshold: optional(fractionSchema),
  spread: optional(fractionSchema),
  margin: optional(fractionSchema),
  usage: optional(usageSchema),
});

export const evacuateInputSchema = z.strictObject({
  ...common,
  nodeIds: z
    .array(identifier)
    .min(1)
    .max(MAX_NODES)
    .refine((ids) => new Set(ids).size === ids.length, 'names a node twice; list each once'),
});

export type RebalanceInput = z.output<typeof rebalanceInputSchema>;
export type EvacuateInput = z.output<typeof evacuateInputSchema>;
