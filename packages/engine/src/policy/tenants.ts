// The part of a policy that says what a token may do when it is limited to a tenant.
import { fields, workloadSpecFields, z } from '@berth/sdk';

const { identifier, optional, withDefault } = fields;

/** `seconds` is the schema of a hold's length. */
export function tenantFields(seconds: z.ZodType<number>) {
  const count = z.int().min(0);
  const tenant = z.strictObject({
    tolerations: workloadSpecFields.tolerations,
    holds: optional(z.strictObject({ maxSeconds: optional(seconds), maxCount: optional(count) })),
  });
  const holds = z.strictObject({
    maxSeconds: withDefault(seconds, 3600),
    maxCount: withDefault(count, 500),
  });
  return {
    tenants: withDefault(z.record(identifier, tenant), {}),
    tenantHolds: z.preprocess((input) => input ?? {}, holds).prefault({}),
  };
}
