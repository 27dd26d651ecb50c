// The part of a policy that says how much a tenant may have, and what its tokens may do.
import { fields, workloadSpecFields, z } from '@berth/sdk';
import { quotaSchema } from './quotas.js';

const { identifier, optional, withDefault } = fields;

/** `seconds` is the schema of a hold's length. */
export function tenantFields(seconds: z.ZodType<number>) {
  const count = z.int().min(0);
  const tenant = z.strictObject({
    quota: optional(quotaSchema),
    tolerations: workloadSpecFields.tolerations,
    holds: optional(z.strictObject({ maxSeconds: optional(seconds), maxCount: optional(count) })),
  });
  const holds = z.strictObject({
    maxSeconds: withDefault(seconds, 3600),
    maxCount: withDefault(count, 500),
  });
  return {
    tenants: withDefault(z.record(identifier, tenant), {}),
    tenantQuota: optional(quotaSchema),
    tenantHolds: z.preprocess((input) => input ?? {}, holds).prefault({}),
  };
}
