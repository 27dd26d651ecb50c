import { fields, z } from '@berth/sdk';

const { identifier, list, optional, size, withDefault } = fields;

export const MAX_TTL_SECONDS = 7 * 24 * 3600;
const MAX_FILTERS = 32;

const seconds = z.number().min(0).max(MAX_TTL_SECONDS);
const ratio = optional(z.number().positive().max(1000));

/** A part of the policy that may be left out whole, and then has its fields' defaults. */
function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((input) => input ?? {}, z.strictObject(shape)).prefault({});
}

export const ttlSecondsSchema = z.int().min(1).max(MAX_TTL_SECONDS);

/** A strategy or a filter by name, with options that its own schema checks later. */
export const selectionSchema = z.strictObject({
  name: identifier,
  options: z.unknown().optional(),
});

export const policySchema = section({
  place: section({ strategy: optional(identifier), options: z.unknown().optional() }),
  filters: list(selectionSchema, MAX_FILTERS),
  overcommit: section({ cpu: ratio, memory: ratio }),
  hostReserve: section({ cpuCores: withDefault(size, 0), memoryMiB: withDefault(size, 0) }),
  spareNodes: withDefault(z.int().min(0).max(100), 0),
  reservations: section({
    ttlSeconds: withDefault(ttlSecondsSchema, 600),
    warmUpSeconds: withDefault(seconds, 300),
    startTimeoutSeconds: withDefault(ttlSecondsSchema, 3600),
  }),
  nodeCooldownSeconds: withDefault(seconds, 300),
});

/** A cluster's rules, with defaults filled in. Each decision stores the policy it was made under. */
export type Policy = z.output<typeof policySchema>;
export type Selection = z.output<typeof selectionSchema>;
