import { fields, parseInput, z } from '@berth/sdk';
import { findingsFields } from './findings.js';
import { declaredFields } from './node-settings.js';
import { timeZoneSchema, windowSchema } from './windows.js';
import { tenantFields } from './tenants.js';

const { identifier, keyword, labels, list, optional, size, withDefault } = fields;

export const MAX_TTL_SECONDS = 7 * 24 * 3600;
const MAX_FILTERS = 32;
const MAX_WINDOWS = 50;
const MAX_STORAGE_LABELS = 64;

const seconds = z.number().min(0).max(MAX_TTL_SECONDS);
const ratio = z.number().positive().max(1000);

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

/** What every request for a plan may say. */
export const planFields = {
  clusterId: identifier,
  strategy: optional(selectionSchema),
  idempotencyKey: optional(identifier),
};

export const fractionSchema = z.number().min(0).max(1);
export const maxMigrationsSchema = z.int().min(0).max(1000);
export const maxDiskMovesSchema = z.int().min(0).max(1000);
export const storageLimitSchema = fractionSchema.positive();
export const usageSchema = keyword('measured', 'allocated');

const usualStrategy = {
  strategy: optional(identifier),
  options: z.unknown().optional(),
  fallback: optional(
    z.preprocess((input) => (typeof input === 'string' ? { name: input } : input), selectionSchema),
  ),
};
const parallelLimit = optional(z.int().min(1));

const scheduleFields = (intervalSeconds: number) => ({
  mode: withDefault(keyword('off', 'recommend', 'auto'), 'off'),
  intervalSeconds: withDefault(seconds.min(1), intervalSeconds),
  windows: list(windowSchema, MAX_WINDOWS),
  timeZone: withDefault(timeZoneSchema, 'UTC'),
});

/** A load that is over within this time is a spike, for which a schedule moves nothing by default. */
const SPIKE_SECONDS = 900;

const schedule = section({
  ...scheduleFields(60),
  threshold: withDefault(size, 0.3),
  spread: withDefault(fractionSchema, 0.2),
  peak: withDefault(fractionSchema, 0.8),
  holdRounds: optional(z.int().min(1)),
  margin: withDefault(fractionSchema, 0.1),
  smoothingRounds: withDefault(z.int().min(1), 10),
  busyHours: withDefault(z.boolean(), true),
  maxMovesPerHour: withDefault(z.int().min(1), 10),
}).transform((given) => ({
  ...given,
  holdRounds: given.holdRounds ?? Math.max(3, Math.ceil(SPIKE_SECONDS / given.intervalSeconds)),
}));

const scaleIn = section({
  ...usualStrategy,
  nodeSelector: labels,
  requireFit: withDefault(z.boolean(), true),
  includeCordoned: withDefault(z.boolean(), false),
  minNodes: withDefault(z.int().min(0), 1),
  waitFor: list(keyword('joining', 'draining'), 2),
  cooldownSeconds: withDefault(seconds, 300),
  timeoutSeconds: withDefault(ttlSecondsSchema, 4 * 3600),
  schedule: section({
    ...scheduleFields(60),
    threshold: withDefault(fractionSchema, 0.5),
    holdRounds: withDefault(z.int().min(1), 10),
    maxNodes: withDefault(z.int().min(1), 1),
  }),
});

const scaleOut = section({
  ...usualStrategy,
  cooldownSeconds: withDefault(seconds, 300),
  timeoutSeconds: withDefault(ttlSecondsSchema, 900),
  schedule: section({ ...scheduleFields(10), maxNodesPerHour: withDefault(z.int().min(1), 100) }),
});

/** A consolidation's disruption budget: the most nodes that one plan removes, and the most workloads that it disturbs. */
export const budgetFields = {
  maxNodes: optional(z.int().min(0)),
  maxWorkloads: optional(z.int().min(0)),
};

const hours = z.number().min(0).max(8760);

const consolidate = section({
  ...budgetFields,
  replace: withDefault(z.boolean(), true),
  keepZones: withDefault(z.boolean(), true),
  disruptionHours: withDefault(hours, 6),
  paybackHours: withDefault(hours.positive(), 72),
  schedule: section({
    ...scheduleFields(300),
    holdSeconds: withDefault(seconds, 600),
    maxShare: withDefault(fractionSchema.positive(), 0.1),
  }),
});

const balanceStorage = section({
  limit: optional(storageLimitSchema),
  limits: withDefault(z.record(identifier, storageLimitSchema), {}),
  maxMoves: withDefault(maxDiskMovesSchema, 100),
  tiers: list(identifier, MAX_STORAGE_LABELS),
  ignoreLabels: withDefault(z.array(identifier).max(MAX_STORAGE_LABELS), ['type']),
  schedule: section({
    ...scheduleFields(300),
    holdRounds: withDefault(z.int().min(1), 2),
    maxMovesPerHour: withDefault(maxDiskMovesSchema.min(1), 10),
  }),
});

const USUAL_LOAD_LIMIT = { cpu: 1, memory: 0.9 };
const loadShare = fractionSchema.positive();

const loadLimit = withDefault(
  z.union(
    [
      z.strictObject({
        cpu: withDefault(loadShare, USUAL_LOAD_LIMIT.cpu),
        memory: withDefault(loadShare, USUAL_LOAD_LIMIT.memory),
      }),
      keyword('none'),
    ],
    'must be none, or give cpu and memory as shares of a node, such as { memory: 0.9 }',
  ),
  USUAL_LOAD_LIMIT,
);

export const policySchema = section({
  place: section(usualStrategy),
  rebalance: section({
    ...usualStrategy,
    maxMigrations: withDefault(maxMigrationsSchema, 10),
    threshold: withDefault(size, 0),
    margin: withDefault(fractionSchema, 0),
    usage: withDefault(usageSchema, 'measured'),
    schedule,
  }),
  migration: section({
    restartContainers: withDefault(z.boolean(), false),
    localDisks: withDefault(z.boolean(), false),
    cpuModelLabel: withDefault(identifier, 'cpu-model'),
    cooldownSeconds: withDefault(seconds, 3600),
    timeoutSeconds: withDefault(ttlSecondsSchema, 4 * 3600),
    maxParallel: parallelLimit,
    maxParallelPerNode: parallelLimit,
  }),
  maintenance: section({
    windows: list(windowSchema, MAX_WINDOWS),
    timeZone: withDefault(timeZoneSchema, 'UTC'),
    timeoutSeconds: withDefault(ttlSecondsSchema, 4 * 3600),
    returnSeconds: withDefault(ttlSecondsSchema, 1800),
    settleSeconds: withDefault(seconds, 5),
  }),
  scaleIn,
  scaleOut,
  consolidate,
  balanceStorage,
  filters: list(selectionSchema, MAX_FILTERS),
  overcommit: section({
    cpu: optional(ratio),
    memory: optional(
      z.union([ratio, keyword('unlimited')], 'must be a number above 0, or unlimited'),
    ),
    storage: optional(ratio),
  }),
  loadLimit,
  fit: section({ by: optional(keyword('use', 'requests')) }),
  ...declaredFields,
  hostReserve: section({ cpuCores: withDefault(size, 0), memoryMiB: withDefault(size, 0) }),
  spareNodes: withDefault(z.int().min(0).max(100), 0),
  reservations: section({
    ttlSeconds: withDefault(ttlSecondsSchema, 600),
    warmUpSeconds: withDefault(seconds, 300),
    startTimeoutSeconds: withDefault(ttlSecondsSchema, 3600),
  }),
  ...tenantFields(ttlSecondsSchema),
  findings: section(findingsFields),
  nodeCooldownSeconds: withDefault(seconds, 300),
  retentionDays: optional(z.number().min(1).max(36_500)),
});

/** A cluster's rules, with defaults filled in. Each decision stores the policy it was made under. */
export type Policy = z.output<typeof policySchema>;
export type Selection = z.output<typeof selectionSchema>;
export type Usage = z.output<typeof usageSchema>;
/** The part of a request that is its question's own. */
export type OwnFields<Input> = Omit<Input, keyof typeof planFields>;

/**
 * The policy that a stored decision was made under. One with no `loadLimit` is from 0.1.0, where
 * leaving the limits out meant having none.
 */
export function storedPolicy(stored: Partial<Policy>): Policy {
  const policy = parseInput(policySchema, stored);
  if (stored.loadLimit !== undefined) return policy;
  const { memory = 'unlimited' } = policy.overcommit;
  return {
    ...policy,
    loadLimit: 'none',
    overcommit: { ...policy.overcommit, memory },
    scaleIn: { ...policy.scaleIn, minNodes: 0 },
  };
}
