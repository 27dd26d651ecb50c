import { fields, workloadSpecFields, z, type WorkloadSpec } from '@berth/sdk';
import { selectionSchema, ttlSecondsSchema } from '../../policy/policy.js';

const { identifier, labels, optional, uniqueBy, withDefault } = fields;

export const MAX_BATCH = 500;

/** A workload to place: a new one, or with `existingId` one to resize or start. */
export interface Wanted extends WorkloadSpec {
  readonly existingId?: string;
  readonly allowMove?: boolean;
}

const wantedSchema: z.ZodType<Wanted> = z
  .strictObject({
    ...workloadSpecFields,
    existingId: optional(identifier),
    allowMove: optional(z.boolean()),
  })
  .superRefine(({ existingId, allowMove, template, clone }, context) => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (allowMove && existingId === undefined) refuse('allowMove', 'goes only with existingId');
    if (clone === 'linked' && template === undefined)
      refuse('template', 'is missing; a linked clone needs one');
  });

function uniqueExistingIds(workloads: readonly Wanted[], context: z.RefinementCtx): void {
  uniqueBy<Wanted>(
    'existingId',
    (workload) => workload.existingId ?? `\n${workloads.indexOf(workload)}`,
  )(workloads, context);
}

/** A request to place, as a client writes it. */
export const placeInputSchema = z
  .strictObject({
    clusterId: optional(identifier),
    clusterSelector: optional(labels),
    workloads: z
      .array(z.unknown())
      .min(1)
      .max(MAX_BATCH)
      .pipe(z.array(wantedSchema).superRefine(uniqueBy('name')).superRefine(uniqueExistingIds)),
    strategy: optional(selectionSchema),
    reserve: withDefault(z.boolean(), true),
    ttlSeconds: optional(ttlSecondsSchema),
    tenant: optional(identifier),
    idempotencyKey: optional(identifier),
  })
  .superRefine(({ clusterId, clusterSelector, workloads }, context) => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (clusterId === undefined && !clusterSelector)
      refuse('clusterId', 'is missing; give it, or a clusterSelector');
    else if (clusterId !== undefined && clusterSelector)
      refuse('clusterSelector', 'does not go with clusterId; keep one');
    else if (
      clusterSelector &&
      Array.isArray(workloads) &&
      workloads.some((workload) => workload?.existingId !== undefined)
    )
      refuse(
        'clusterSelector',
        'does not go with existingId, which means one cluster; give its clusterId',
      );
  });

export type PlaceInput = z.output<typeof placeInputSchema>;
