import { fields, z } from '@berth/sdk';
import { maxDiskMovesSchema, planFields, storageLimitSchema } from '../../policy/policy.js';

const { identifier, optional } = fields;

const MAX_TARGETS = 100;

export const balanceStorageInputSchema = z
  .strictObject({
    ...planFields,
    maxMoves: optional(maxDiskMovesSchema),
    limit: optional(storageLimitSchema),
    emptyStorageId: optional(identifier),
    nodeId: optional(identifier),
    toStorageIds: optional(z.array(identifier).min(1).max(MAX_TARGETS)),
    /** A schedule sets it, so that it does not try a move that has just failed in every round. */
    heedCooldowns: optional(z.boolean()),
  })
  .refine(({ nodeId, emptyStorageId }) => nodeId === undefined || emptyStorageId !== undefined, {
    path: ['nodeId'],
    error: 'says whose local storage to empty, so name that storage too',
  });

export type BalanceStorageInput = z.output<typeof balanceStorageInputSchema>;
