// The `pools` option. Nomad knows nothing of machines, so the configuration says what a new node will be.
import { isDeepStrictEqual } from 'node:util';
import { fields, z } from '@berth/sdk';

const { identifier, labels, uniqueBy } = fields;

const MAX_FLAVORS = 200;
const MAX_NAMES = 64;

/** The Nomad Autoscaler's name for the class of a node that has none. */
export const NO_CLASS = 'autoscaler-default-pool';

/** The three keys by which the Nomad Autoscaler names a pool. Each is also a node label. */
export const POOL_KEYS = ['node_class', 'datacenter', 'node_pool'] as const;
export const poolKeys = {
  node_class: identifier
    .optional()
    .describe(
      'Only the nodes of this class. A node with none has the class `autoscaler-default-pool`.',
    ),
  datacenter: identifier.optional().describe('Only the nodes in this datacenter.'),
  node_pool: identifier.optional().describe('Only the nodes in this Nomad node pool.'),
};

const amount = z.int().min(0).max(1e9);
const count = z.int().min(0);
const names = z.array(identifier).min(1).max(MAX_NAMES);
const ports = z.preprocess(
  (input) => (typeof input === 'number' ? String(input) : input),
  z.string().regex(/^\d+(-\d+)?(,\d+(-\d+)?)*$/, 'must be ports and ranges, such as 22,8000-8010'),
);

/** A pool gives these to all its flavors, and a flavor may give its own. */
const nodeSettings = {
  attributes: labels.describe(
    "The attributes of a new node that jobs' constraints read, such as `{ cpu.arch: arm64 }`.",
  ),
  meta: labels.describe(
    "The `meta` block of a new node's agent. Give flavors of one size a value that differs, so that their nodes can be told apart.",
  ),
  drivers: names
    .optional()
    .describe('The task drivers that a new node has. A flavor or its pool must list them.'),
  hostVolumes: z
    .array(
      z.strictObject({
        name: identifier.describe('The name by which jobs ask for it.'),
        readOnly: z.boolean().default(false).describe('It serves only jobs that ask to read it.'),
      }),
    )
    .max(MAX_NAMES)
    .superRefine(uniqueBy('name'))
    .optional()
    .describe('The static host volumes that a new node has.'),
  networkModes: names
    .optional()
    .describe(
      "A new node's network modes besides `host`. A job with a bridge network needs `[bridge]`.",
    ),
  hostNetworks: names.optional().describe("A new node's host networks besides `default`."),
  reserved: z
    .strictObject({
      cpuMhz: amount.optional().describe('The CPU that the agent keeps back.'),
      memoryMiB: amount.optional().describe('The memory that it keeps back.'),
      diskMiB: amount.optional().describe('The disk that it keeps back.'),
      ports: ports.optional().describe('The ports that it keeps back, such as `22,8000-8010`.'),
    })
    .optional()
    .describe("The `reserved` block of a new node's agent."),
  diskMiB: amount
    .min(1)
    .optional()
    .describe(
      "A new node's disk. Left out, it is that of the flavor's nodes, or 10 GiB while it has none.",
    ),
  maxAllocs: amount.min(1).optional().describe("The `node_max_allocs` of a new node's agent."),
};

const flavor = z.strictObject({
  id: identifier.describe('What orders and prices call the flavor.'),
  zone: z
    .union([identifier, names])
    .optional()
    .describe("Its datacenter, or a list of them. Left out, it is the pool's."),
  node_class: poolKeys.node_class.describe("The class of its nodes. Left out, it is the pool's."),
  cpuMhz: amount.min(1).describe("The whole machine's CPU, as `nomad node status` shows it."),
  memoryMiB: amount.min(1).describe("The whole machine's memory, as `nomad node status` shows it."),
  price: fields.size.optional().describe('What one node costs an hour.'),
  priority: z.number().optional().describe("Among its pool's flavors, the larger wins."),
  maxNodes: count
    .optional()
    .describe('The most nodes of this flavor in each zone. Left out, there is no limit.'),
  ...nodeSettings,
});

const pool = z
  .strictObject({
    id: identifier.describe('What plans and cooldowns call the pool.'),
    ...poolKeys,
    minNodes: count
      .optional()
      .describe(
        'A scale-in leaves this many ready nodes, or 1 if it is left out. Berth orders none to reach it.',
      ),
    maxNodes: count
      .optional()
      .describe('A scale-out grows the pool no further. Left out, there is no limit.'),
    priority: z
      .number()
      .optional()
      .describe('A scale-out prefers the pool with the larger priority.'),
    ...nodeSettings,
    flavors: z
      .array(flavor)
      .max(MAX_FLAVORS)
      .default([])
      .describe(
        "The nodes that Berth may order, which your client then starts. A flavor's `attributes`, `meta` and `reserved` add to its pool's, and its lists replace the pool's. A new node is in the pool's `node_pool`, or in `default`.",
      ),
  })
  .refine(
    (given) => POOL_KEYS.some((key) => given[key] !== undefined),
    'needs at least one of node_class, datacenter and node_pool',
  )
  .refine(({ minNodes = 0, maxNodes = Infinity }) => minNodes <= maxNodes, {
    path: ['maxNodes'],
    error: 'must not be below minNodes',
  });

export type PoolOptions = z.output<typeof pool>;
type FlavorOptions = z.output<typeof flavor>;
type Keys = Readonly<Record<(typeof POOL_KEYS)[number], string>>;

/** A node belongs to the first pool that it matches. */
export const poolFor = (pools: readonly PoolOptions[], keys: Keys) =>
  pools.find((one) => POOL_KEYS.every((key) => !one[key] || one[key] === keys[key]));

const zonesOf = (owner: PoolOptions, own: FlavorOptions) =>
  [own.zone ?? owner.datacenter ?? []].flat();

function inZone(owner: PoolOptions, own: FlavorOptions, zone: string) {
  return {
    ...own,
    poolId: owner.id,
    zone,
    keys: {
      node_class: own.node_class ?? owner.node_class ?? NO_CLASS,
      node_pool: owner.node_pool ?? 'default',
      datacenter: zone,
    },
    attributes: { ...owner.attributes, ...own.attributes },
    meta: { ...owner.meta, ...own.meta },
    drivers: own.drivers ?? owner.drivers ?? [],
    hostVolumes: own.hostVolumes ?? owner.hostVolumes ?? [],
    networkModes: ['host', ...(own.networkModes ?? owner.networkModes ?? [])],
    hostNetworks: ['default', ...(own.hostNetworks ?? owner.hostNetworks ?? [])],
    reserved: { cpuMhz: 0, memoryMiB: 0, diskMiB: 0, ...owner.reserved, ...own.reserved },
    diskMiB: own.diskMiB ?? owner.diskMiB,
    maxAllocs: own.maxAllocs ?? owner.maxAllocs,
  };
}

/** One flavor in one zone, with what its pool gives it. */
export type NodeFlavor = ReturnType<typeof inZone>;

export const flavorsOf = (owner: PoolOptions): NodeFlavor[] =>
  owner.flavors.flatMap((own) => zonesOf(owner, own).map((zone) => inZone(owner, own, zone)));

export const describeFlavor = ({ id, zone, poolId }: NodeFlavor) =>
  `${id} in ${zone} of pool ${poolId}`;

const looksAlike = (a: NodeFlavor, b: NodeFlavor) =>
  (['cpuMhz', 'memoryMiB', 'keys', 'attributes', 'meta'] as const).every((field) =>
    isDeepStrictEqual(a[field], b[field]),
  );

/** The field at fault, and what is wrong with it. `earlier` are the pool's flavors before this one. */
function faultOf(
  one: NodeFlavor,
  owner: PoolOptions,
  pools: readonly PoolOptions[],
  earlier: readonly NodeFlavor[],
): [field: string, problem: string] | undefined {
  const { id, zone, reserved, keys } = one;
  if (owner.datacenter && owner.datacenter !== zone)
    return ['zone', `must be the pool's datacenter, ${owner.datacenter}`];
  if (owner.node_class && owner.node_class !== keys.node_class)
    return ['node_class', `must be the pool's, ${owner.node_class}`];
  if (one.drivers.length === 0)
    return ['drivers', 'is missing; list the task drivers of a new node here or on the pool'];
  for (const size of ['cpuMhz', 'memoryMiB', 'diskMiB'] as const)
    if (reserved[size] >= (one[size] ?? Infinity))
      return [size, `must be more than the ${reserved[size]} that are reserved`];
  if (earlier.some((other) => other.id === id && other.zone === zone))
    return ['id', `"${id}" is listed twice for ${zone}; keep one`];
  const twin = earlier.find((other) => looksAlike(one, other));
  if (twin) return ['meta', `must differ from that of ${twin.id}, or their nodes look the same`];
  const first = poolFor(pools, keys)!;
  if (first === owner) return undefined;
  return ['id', `its nodes would join the earlier pool ${first.id}; put ${owner.id} first`];
}

function checkFlavors(pools: readonly PoolOptions[], context: z.RefinementCtx): void {
  for (const [at, owner] of pools.entries()) {
    const earlier: NodeFlavor[] = [];
    for (const [position, own] of owner.flavors.entries()) {
      const report = ([field, message]: [string, string]) =>
        context.addIssue({ code: 'custom', path: [at, 'flavors', position, field], message });
      const zones = zonesOf(owner, own);
      if (zones.length === 0)
        report(['zone', 'is missing; give it, or give the pool a datacenter']);
      for (const one of zones.map((zone) => inZone(owner, own, zone))) {
        const fault = faultOf(one, owner, pools, earlier);
        if (fault) return report(fault);
        earlier.push(one);
      }
    }
  }
}

export const poolsSchema = z.array(pool).superRefine(uniqueBy('id')).superRefine(checkFlavors);
