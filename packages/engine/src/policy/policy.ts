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
  name: identifier.describe('The name of the strategy or the filter.'),
  options: z.unknown().optional().describe('Its options.'),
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
  strategy: optional(identifier).describe('The strategy for a request that names none.'),
  options: z.unknown().optional().describe('The options of that strategy.'),
  fallback: optional(
    z.preprocess((input) => (typeof input === 'string' ? { name: input } : input), selectionSchema),
  ).describe(
    'The strategy that answers when the first one fails, as a name or with options. It also stands in for one that a request named, and in schedules. Backtests and simulations use none.',
  ),
};
const parallelLimit = optional(z.int().min(1));

const scheduleFields = (intervalSeconds: number) => ({
  mode: withDefault(keyword('off', 'recommend', 'auto'), 'off').describe(
    'With `recommend`, the schedule stores plans for someone to execute. With `auto`, it executes them.',
  ),
  intervalSeconds: withDefault(seconds.min(1), intervalSeconds).describe(
    'The time between rounds.',
  ),
  windows: list(windowSchema, MAX_WINDOWS).describe(
    'When the schedule may plan and start actions. Left out, it always may. Queued actions are cancelled when their window closes.',
  ),
  timeZone: withDefault(timeZoneSchema, 'UTC').describe(
    'The time zone of the windows, such as `Europe/Berlin`.',
  ),
});

/** A load that is over within this time is a spike, for which a schedule moves nothing by default. */
const SPIKE_SECONDS = 900;

const schedule = section({
  ...scheduleFields(60),
  threshold: withDefault(size, 0.3).describe(
    "A round is triggered when the imbalance, or the strategy's own objective, is above this. Set it to suit such an objective.",
  ),
  spread: withDefault(fractionSchema, 0.2).describe(
    "A round is also triggered when a node's CPU or memory load is this far above the mean. 1 turns that off.",
  ),
  peak: withDefault(fractionSchema, 0.8).describe(
    "A round is also triggered when a node's CPU or memory load is above this, if the strategy lowers the peak, as `relieve` does.",
  ),
  holdRounds: optional(z.int().min(1)).describe(
    "How many rounds in a row must be triggered before it plans. While that lasts, it plans again after a third as many. Left out, it is 15 minutes' worth, and at least 3.",
  ),
  margin: withDefault(fractionSchema, 0.1).describe(
    "The share that a whole plan must remove of a load's excess over the mean, of the imbalance, or of the spread.",
  ),
  smoothingRounds: withDefault(z.int().min(1), 10).describe(
    'Loads are averaged exponentially over about this many rounds. 1 turns that off.',
  ),
  busyHours: withDefault(z.boolean(), true).describe(
    'Also judges a node by its busiest hour of the day. With false, only the average counts.',
  ),
  maxMovesPerHour: withDefault(z.int().min(1), 10).describe(
    'How many moves it may queue in any 60 minutes.',
  ),
}).transform((given) => ({
  ...given,
  holdRounds: given.holdRounds ?? Math.max(3, Math.ceil(SPIKE_SECONDS / given.intervalSeconds)),
}));

const scaleIn = section({
  ...usualStrategy,
  nodeSelector: labels.describe(
    'The labels of the nodes that may go, for a request that gives none. Left out, all may. Schedules and consolidations go by it too.',
  ),
  requireFit: withDefault(z.boolean(), true).describe(
    'A node goes only if its work fits on the nodes that stay. A request can say otherwise. Under `spareNodes`, fit is always required.',
  ),
  includeCordoned: withDefault(z.boolean(), false).describe(
    'Lets cordoned nodes be removed. They never count as room for the work of others.',
  ),
  minNodes: withDefault(z.int().min(0), 1).describe(
    'The fewest ready nodes that stay in a pool which only its nodes name. A pool that the inventory lists has its own minimum.',
  ),
  waitFor: list(keyword('joining', 'draining'), 2).describe(
    "A pool does not shrink while it has a node with one of these statuses. Berth's own drains do not count.",
  ),
  cooldownSeconds: withDefault(seconds, 300).describe(
    'How long a pool does not shrink again, from `execute` and from each removal that succeeds or fails.',
  ),
  timeoutSeconds: withDefault(ttlSecondsSchema, 4 * 3600).describe(
    'How long a drain may take, and then again how long the termination may.',
  ),
  schedule: section({
    ...scheduleFields(60),
    threshold: withDefault(fractionSchema, 0.5).describe(
      'A pool is low when less than this share of both its CPU and its memory is allocated.',
    ),
    holdRounds: withDefault(z.int().min(1), 10).describe(
      'How many rounds in a row a pool must be low. Nothing shrinks for as many rounds after the cluster gets a new node.',
    ),
    maxNodes: withDefault(z.int().min(1), 1).describe('How many nodes one plan removes.'),
  }).describe(
    'Removes nodes in rounds, from the emptiest pool that is low. Do not turn it on beside the schedule of `consolidate`, which does the same work.',
  ),
});

const scaleOut = section({
  ...usualStrategy,
  cooldownSeconds: withDefault(seconds, 300).describe(
    'How long a flavor is avoided in a pool and zone after an order of it has fallen short.',
  ),
  timeoutSeconds: withDefault(ttlSecondsSchema, 900).describe(
    "How long an order's nodes may take to become usable. After that, the missing ones fall back to another flavor.",
  ),
  schedule: section({
    ...scheduleFields(10),
    maxNodesPerHour: withDefault(z.int().min(1), 100).describe(
      'How many nodes it may order in any 60 minutes. Fallbacks count toward this, and are not held up by it.',
    ),
  }).describe("Buys nodes for the cluster's pending workloads, in rounds."),
});

/** A consolidation's disruption budget: the most nodes that one plan removes, and the most workloads that it disturbs. */
export const budgetFields = {
  maxNodes: optional(z.int().min(0)).describe(
    'The most nodes that one plan removes, counting those that are being removed. Left out, there is no limit.',
  ),
  maxWorkloads: optional(z.int().min(0)).describe(
    'The most workloads that one plan makes leave their node. Left out, there is no limit. With 0, only empty nodes go.',
  ),
};

const hours = z.number().min(0).max(8760);

const consolidate = section({
  ...budgetFields,
  replace: withDefault(z.boolean(), true).describe(
    'Lets a plan order cheaper nodes in place of others. With false, it only removes nodes.',
  ),
  keepZones: withDefault(z.boolean(), true).describe(
    'Keeps the last ready node of each zone, unless a cheaper one takes its place there.',
  ),
  disruptionHours: withDefault(hours, 6).describe(
    'Disturbing a workload counts as this many hours of what the room for an average one costs. More means fewer evictions and a higher bill.',
  ),
  paybackHours: withDefault(hours.positive(), 72).describe(
    'How soon a change has to pay for the work that it disturbs.',
  ),
  schedule: section({
    ...scheduleFields(300),
    holdSeconds: withDefault(seconds, 600).describe(
      'The least time for which a node must have been unneeded. Nothing shrinks for as long after the cluster gets a new node.',
    ),
    maxShare: withDefault(fractionSchema.positive(), 0.1).describe(
      'The share of the ready nodes, rounded up, that one plan removes. `maxNodes` holds as well.',
    ),
  }).describe(
    'Removes or replaces the nodes that have been unneeded for long enough, in rounds. It does the work of the schedule of `scaleIn` too, so turn on only one of them.',
  ),
});

const balanceStorage = section({
  limit: optional(storageLimitSchema).describe(
    'The share that a storage is brought down to, and may be filled up to. Left out, it is 0.05 below `findings.storageUse`, so that a balanced storage ends clear of its finding.',
  ),
  limits: withDefault(z.record(identifier, storageLimitSchema), {}).describe(
    "The same by storage id, such as `{ ceph: 0.7 }`. A request's `limit` goes over both.",
  ),
  maxMoves: withDefault(maxDiskMovesSchema, 100).describe(
    'The most disks that one plan moves. A plan that empties a storage may move 1,000.',
  ),
  tiers: list(identifier, MAX_STORAGE_LABELS).describe(
    'The values of the storage label `tier`, fastest first. A disk may go to a faster tier, and not to a slower one.',
  ),
  ignoreLabels: withDefault(z.array(identifier).max(MAX_STORAGE_LABELS), ['type']).describe(
    'The labels that a target need not share with the source.',
  ),
  schedule: section({
    ...scheduleFields(300),
    holdRounds: withDefault(z.int().min(1), 2).describe(
      'How many rounds in a row a storage must be above its limit.',
    ),
    maxMovesPerHour: withDefault(maxDiskMovesSchema.min(1), 10).describe(
      'How many disk moves it may queue in any 60 minutes.',
    ),
  }).describe('Moves disks off the storages that are above their limit, in rounds.'),
});

const USUAL_LOAD_LIMIT = { cpu: 1, memory: 0.9 };
const loadShare = fractionSchema.positive();

const loadLimit = withDefault(
  z.union(
    [
      z.strictObject({
        cpu: withDefault(loadShare, USUAL_LOAD_LIMIT.cpu).describe(
          "The share of a node's CPU that may be in use.",
        ),
        memory: withDefault(loadShare, USUAL_LOAD_LIMIT.memory).describe(
          "The share of a node's memory that may be in use.",
        ),
      }),
      keyword('none'),
    ],
    'must be none, or give cpu and memory as shares of a node, such as { memory: 0.9 }',
  ),
  USUAL_LOAD_LIMIT,
);

export const policySchema = section({
  place: section(usualStrategy).describe('How a node is chosen for a new workload.'),
  rebalance: section({
    ...usualStrategy,
    maxMigrations: withDefault(maxMigrationsSchema, 10).describe(
      'The most workloads that one rebalance moves. Partners that move together each count.',
    ),
    threshold: withDefault(size, 0).describe(
      "A rebalance plans only when the imbalance, or the strategy's own objective, is above this. A schedule has its own.",
    ),
    margin: withDefault(fractionSchema, 0).describe(
      "A plan is dropped unless it lowers the objective by this share of itself. For `relieve`, it is the share of some load's excess over the mean. A schedule has its own.",
    ),
    usage: withDefault(usageSchema, 'measured').describe(
      "With `measured`, a node's load is what it uses. With `allocated`, it is the sizes of its live workloads.",
    ),
    schedule: schedule.describe(
      'Rebalances in rounds. It takes its strategy, `maxMigrations` and `usage` from `rebalance`. A workload that breaks a strict rule triggers a round too.',
    ),
  }).describe('How migrations are planned, for a request that does not say.'),
  migration: section({
    restartContainers: withDefault(z.boolean(), false).describe(
      'Lets running containers move, which restarts them.',
    ),
    localDisks: withDefault(z.boolean(), false).describe(
      'Lets workloads with local disks move, which copies those disks.',
    ),
    cpuModelLabel: withDefault(identifier, 'cpu-model').describe(
      'A running VM stays on nodes with the same value of this label, unless it has `portableCpu` or its node lacks the label.',
    ),
    cooldownSeconds: withDefault(seconds, 3600).describe(
      'How long rebalancing leaves a workload alone after a move or a failed one. An evacuation does not wait for it.',
    ),
    timeoutSeconds: withDefault(ttlSecondsSchema, 4 * 3600).describe(
      'How long Berth follows a migration or a disk move, or waits for its report. A copy that takes longer is `FAILED` and goes on in the backend, so raise this before you move a very large disk.',
    ),
    maxParallel: parallelLimit.describe(
      'How many moves run at once in the cluster. Left out, it is 3, or there is no limit where the client carries them out.',
    ),
    maxParallelPerNode: parallelLimit.describe(
      'How many moves run at once with one node as source or target. Left out, it is 2, or there is no limit where the client carries them out.',
    ),
  }).describe('What may move, and how many moves run at once.'),
  maintenance: section({
    windows: list(windowSchema, MAX_WINDOWS).describe(
      'When it may start moves and hand nodes over. Left out, it always may.',
    ),
    timeZone: withDefault(timeZoneSchema, 'UTC').describe(
      'The time zone of the windows, such as `Europe/Berlin`.',
    ),
    timeoutSeconds: withDefault(ttlSecondsSchema, 4 * 3600).describe(
      "How long a node's service may go unreported before the maintenance halts.",
    ),
    returnSeconds: withDefault(ttlSecondsSchema, 1800).describe(
      'How long a node may take to come back after the report before the maintenance halts.',
    ),
    settleSeconds: withDefault(seconds, 5).describe(
      'How long a node that has not restarted must stay up after the report to count as back.',
    ),
  }).describe('When a maintenance may work, and how long it waits for a node.'),
  scaleIn: scaleIn.describe('Which nodes may be removed.'),
  scaleOut: scaleOut.describe('How nodes are bought.'),
  consolidate: consolidate.describe(
    'How the fleet is made cheaper. A request can give `maxNodes`, `maxWorkloads` and `replace` itself. Cooldowns and timeouts are those of `scaleIn` and `scaleOut`.',
  ),
  balanceStorage: balanceStorage.describe('How full a storage may be, and where its disks may go.'),
  filters: list(selectionSchema, MAX_FILTERS).describe(
    'The filter plugins whose rules hold in this cluster.',
  ),
  overcommit: section({
    cpu: optional(ratio).describe(
      "The most that the workloads' cores may sum to, as a multiple of the node's. Left out, there is no ceiling.",
    ),
    memory: optional(
      z.union([ratio, keyword('unlimited')], 'must be a number above 0, or unlimited'),
    ).describe(
      "The same for memory. Left out, memory is promised once: the running and reserved workloads' sizes may not sum to more than the node's. A workload always has to fit in the memory that is really free.",
    ),
    storage: optional(ratio).describe(
      'Lets a thin storage take disks until their full sizes sum to this multiple of its own. Left out, or where that sum is unknown, a disk needs its full size free. On Proxmox, set `trackDisks` with it.',
    ),
  }).describe(
    "Ceilings on the sizes of a node's workloads, stopped and reserved ones included. A ceiling holds in every question, and never gives way.",
  ),
  loadLimit: loadLimit.describe(
    'The share of a node that may be in use, with a new workload at its full size. It gives way when a placement or an evacuation has no other node. `none` lifts both limits.',
  ),
  fit: section({
    by: optional(keyword('use', 'requests')).describe(
      "With `use`, a node is full when its memory is in use or promised, and CPU is shared. With `requests`, it is also full when its live workloads' sizes, CPU included, sum to its own. Proxmox implies `use`, and Nomad and Kubernetes `requests`. On a pushed cluster that leaves it out, placements and moves go by use. Scale-in and scale-out then go by requests, unless `overcommit` has a number for that resource.",
    ),
  }).describe('What makes a node full.'),
  ...declaredFields,
  hostReserve: section({
    cpuCores: withDefault(size, 0).describe('The cores that are kept back.'),
    memoryMiB: withDefault(size, 0).describe('The memory that is kept back.'),
  }).describe(
    "What is kept back on every node, on top of the host's measured use. It comes off before a ceiling multiplies the node's size.",
  ),
  spareNodes: withDefault(z.int().min(0).max(100), 0).describe(
    'Keeps room to restart the workloads of any this many ready nodes on the others. With no more ready nodes than this, nothing fits.',
  ),
  reservations: section({
    ttlSeconds: withDefault(ttlSecondsSchema, 600).describe(
      'How long a hold lasts without confirmation, when the request does not say.',
    ),
    warmUpSeconds: withDefault(seconds, 300).describe(
      'How long a workload runs before it counts at its measured use instead of its full size.',
    ),
    startTimeoutSeconds: withDefault(ttlSecondsSchema, 3600).describe(
      'How long a confirmed workload may take to be seen running before its reservation expires.',
    ),
  }).describe('How long the room for a new workload is held.'),
  ...tenantFields(ttlSecondsSchema),
  findings: section(findingsFields).describe('What counts as needing attention.'),
  nodeCooldownSeconds: withDefault(seconds, 300).describe(
    'How long a node is avoided after a reported fault. Meanwhile it is chosen only if no other fits.',
  ),
  retentionDays: optional(z.number().min(1).max(36_500)).describe(
    'How long the history is kept. Older entries are cut at the start and every hour. Left out, it is kept for ever.',
  ),
});

/** A cluster's rules, with defaults filled in. Each decision stores the policy it was made under. */
export type Policy = z.output<typeof policySchema>;
export type Selection = z.output<typeof selectionSchema>;
export type Usage = z.output<typeof usageSchema>;
/** What the policy says of a tenant by name. */
export function tenantSection({ tenants }: Policy, tenant: string) {
  return Object.hasOwn(tenants, tenant) ? tenants[tenant] : undefined;
}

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
