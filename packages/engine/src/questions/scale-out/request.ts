import { compareIds, fields, MAX_NODES, MAX_WORKLOADS, pendingWorkloadSchema, z } from '@berth/sdk';
import type { Pending } from '../../plan/set-aside.js';
import { planFields, type OwnFields } from '../../policy/policy.js';
import type { Context } from '../../state/context.js';

const { identifier, list, optional, uniqueBy } = fields;

const flavorFields = { poolId: identifier, flavorId: identifier, zone: optional(identifier) };

/** As stored. Only Berth itself writes the last two. */
export const scaleOutInputSchema = z
  .strictObject({
    ...planFields,
    workloads: optional(list(pendingWorkloadSchema, MAX_WORKLOADS).superRefine(uniqueBy('name'))),
    /** For the workloads that name none. */
    tenant: optional(identifier),
    manual: optional(z.strictObject({ ...flavorFields, count: z.int().min(1).max(MAX_NODES) })),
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
export type ScaleOutQuestion = OwnFields<ScaleOutInput>;

/** The question's workloads, or else the cluster's pending ones. */
export function pendingOf(
  { state }: Context,
  { manual, workloads, tenant, fallback }: ScaleOutQuestion,
): Pending {
  if (manual) return { source: 'manual', workloads: [] };
  if (!workloads) return { source: 'pending', workloads: state.snapshot.pending };
  const owned = tenant === undefined ? workloads : workloads.map((one) => ({ tenant, ...one }));
  return {
    source: fallback?.pending ? 'pending' : 'request',
    workloads: owned.toSorted((a, b) => compareIds(a.name, b.name)),
  };
}
