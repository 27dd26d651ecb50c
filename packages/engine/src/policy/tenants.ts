// The part of a policy that says how much a tenant may have, and what its tokens may do.
import { fields, workloadSpecFields, z } from '@berth/sdk';
import { quotaSchema } from './quotas.js';

const { identifier, optional, withDefault } = fields;

/** `seconds` is the schema of a hold's length. */
export function tenantFields(seconds: z.ZodType<number>) {
  const count = z.int().min(0);
  const tenant = z.strictObject({
    quota: optional(quotaSchema).describe(
      'Its quota in this cluster. It goes over `tenantQuota`, resource by resource, and `unlimited` lifts a limit.',
    ),
    tolerations: workloadSpecFields.tolerations.describe(
      'The tolerations that its tokens may send, or narrower ones. Left out, they may send none.',
    ),
    holds: optional(
      z.strictObject({
        maxSeconds: optional(seconds).describe(
          'It replaces `tenantHolds.maxSeconds` for this tenant.',
        ),
        maxCount: optional(count).describe('It replaces `tenantHolds.maxCount` for this tenant.'),
      }),
    ).describe("The limits on its tokens' holds."),
  });
  const holds = z.strictObject({
    maxSeconds: withDefault(seconds, 3600).describe(
      'How long after its placement a reservation can wait for its workload to run. A longer `ttlSeconds`, an extension and a confirmation all stop there.',
    ),
    maxCount: withDefault(count, 500).describe(
      'How many such reservations a tenant may have on the cluster. One more is `OVERLOADED`.',
    ),
  });
  return {
    tenants: withDefault(z.record(identifier, tenant), {}).describe(
      'The settings of single tenants, by name.',
    ),
    tenantQuota: optional(quotaSchema).describe(
      "The quota of every tenant in this cluster. It binds every token, the platform's too. A resource that no quota names has no limit.",
    ),
    tenantHolds: z
      .preprocess((input) => input ?? {}, holds)
      .prefault({})
      .describe(
        "The limits on the holds of a tenant's token. They do not bind a platform's token that names a tenant.",
      ),
  };
}
