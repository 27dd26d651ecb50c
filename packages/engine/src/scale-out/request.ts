import { fields, MAX_NODES, MAX_WORKLOADS, pendingWorkloadSchema, z } from '@berth/sdk';
import { selectionSchema } from '../policy.js';

const { identifier, list, optional, uniqueBy } = fields;

const flavorFields = { poolId: identifier, flavorId: identifier, zone: optional(identifier) };

/** As stored. Only Berth itself writes the last two. */
export const scaleOutInputSchema = z
  .strictObject({
    clusterId: identifier,
    workloads: optional(list(pendingWorkloadSchema, MAX_WORKLOADS).superRefine(uniqueBy('name'))),
    /** For the workloads that name none. */
    tenant: optional(identifier),
    manual: optional(z.strictObject({ ...flavorFields, count: z.int().min(1).max(MAX_NODES) })),
    strategy: optional(selectionSchema),
    idempotencyKey: optional(identifier),
    /** A schedule's budget. */
    maxNodes: optional(z.int().min(0)),
    /** For a shortfall: the flavors that have failed these workloads, the latest last. */
    fallback: optional(
      z.strictObject({
        failed: z.array(z.strictObject(flavorFields)).min(1),
        pending: z.boolean(),
      }),
    ),
  })
  .refine(({ manual, workloads }) => !(manual && workloads), {
    path: ['manual'],
    error: 'names the nodes itself; give either it or workloads',
  });

export type ScaleOutInput = z.output<typeof scaleOutInputSchema>;
export type ScaleOutQuestion = Omit<ScaleOutInput, 'clusterId' | 'strategy' | 'idempotencyKey'>;
