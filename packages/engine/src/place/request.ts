import { fields, workloadSpecSchema, z } from '@berth/sdk';
import { selectionSchema, ttlSecondsSchema } from '../policy.js';

const { identifier, optional, uniqueBy, withDefault } = fields;

export const MAX_BATCH = 500;

/** A request to place, as a client writes it. */
export const placeInputSchema = z.strictObject({
  clusterId: identifier,
  workloads: z
    .array(z.unknown())
    .min(1)
    .max(MAX_BATCH)
    .pipe(z.array(workloadSpecSchema).superRefine(uniqueBy('name'))),
  strategy: optional(selectionSchema),
  reserve: withDefault(z.boolean(), true),
  ttlSeconds: optional(ttlSecondsSchema),
  tenant: optional(identifier),
  idempotencyKey: optional(identifier),
});

export type PlaceInput = z.output<typeof placeInputSchema>;
