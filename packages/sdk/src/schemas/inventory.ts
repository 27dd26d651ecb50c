import { z } from 'zod';
import { diskIdOf } from '../disks.js';
import type { PendingWorkload } from '../model/workload.js';
import {
  amounts,
  identifier,
  keyword,
  labels,
  list,
  note,
  optional,
  size,
  uniqueBy,
  unorderedList,
  withDefault,
} from './fields.js';
import {
  diskFields,
  MAX_DISKS,
  reservedPorts,
  taints,
  workloadKind,
  workloadSpecFields,
} from './workload.js';

export const MAX_NODES = 10_000;
export const MAX_WORKLOADS = 200_000;
export const MAX_STORAGES = 200_000;

/** A millionth of a core, a byte of memory or a KiB of storage. Loads are divided by capacities. */
const MIN_CAPACITY = 1e-6;

const capacity = size.refine(
  (amount) => amount <= 0 || amount >= MIN_CAPACITY,
  `is too small to be a real size; give at least ${MIN_CAPACITY}, and check its unit`,
);
const count = z.int().min(0);
const priority = withDefault(z.number(), 0);
const flag = withDefault(z.boolean(), false);
/** Left out, it is worked out; `null` says that it is unknown. */
const use = size.nullish();
const nodeIds = optional(z.array(identifier).max(MAX_NODES));

const node = z
  .strictObject({
    id: identifier.describe("The backend's id for the node."),
    name: optional(identifier).describe(
      "What Berth's sentences and the console call it. Left out, it is the id.",
    ),
    status: withDefault(
      keyword('ready', 'joining', 'cordoned', 'draining', 'offline'),
      'ready',
    ).describe('Only a ready node takes workloads.'),
    statusReason: optional(note).describe('Why it is not ready.'),
    cpuCores: capacity
      .nullish()
      .describe('Its threads. This is required, unless the node is offline or joining.'),
    memoryMiB: capacity
      .nullish()
      .describe('Its memory. This is required, unless the node is offline or joining.'),
    usedCpuCores: use.describe(
      "The whole node's use. Left out, it is the sum over its running workloads.",
    ),
    usedMemoryMiB: use.describe(
      "The whole node's use. Left out, it is the sum over its running workloads.",
    ),
    extra: amounts.describe('Its other countable resources, such as `{ nvidia.com/gpu: 2 }`.'),
    maxWorkloads: optional(count).describe(
      'The most live workloads that it takes. Left out, there is no limit.',
    ),
    reservedPorts: reservedPorts.describe(
      'The host ports that no workload may have there, such as `tcp/22`.',
    ),
    zone: optional(identifier).describe('Its failure zone. Nodes without one count as one zone.'),
    poolId: optional(identifier).describe(
      "Its pool. The nodes that name a pool are that pool's size.",
    ),
    flavorId: optional(identifier).describe('Its flavor in that pool, which gives it its price.'),
    matchesNoFlavor: optional(z.boolean()).describe(
      "It is of none of its pool's flavors, so it has no price.",
    ),
    createIndex: withDefault(count, 0).describe('It is larger for nodes that joined later.'),
    protected: flag.describe('No scale-in removes it.'),
    refillWarning: optional(note).describe(
      'What would put work back on it, for an evacuation to say. A maintenance waits while a ready node has one.',
    ),
    version: optional(identifier).describe(
      "Its hypervisor's version. A maintenance moves nothing to an older one.",
    ),
    mustStayUp: optional(note).describe(
      'Why a maintenance must not hand it over now, such as the quorum.',
    ),
    labels: labels.describe('What selectors and node affinity match.'),
    taints: taints.describe('They keep off the workloads that do not tolerate them.'),
  })
  .superRefine((input, context) => {
    if (input.status === 'offline' || input.status === 'joining') return;
    for (const field of ['cpuCores', 'memoryMiB'] as const) {
      if (input[field] === undefined || input[field] === 0) {
        const message = 'must be a number above 0, or null when it is unknown';
        context.addIssue({ code: 'custom', path: [field], message });
      }
    }
  });

const storage = z.strictObject({
  id: identifier.describe(
    "The backend's id. A shared storage has one entry. A local one has an entry for each node, and its id repeats.",
  ),
  nodeIds: nodeIds.describe('The nodes that reach it. Left out, all do.'),
  shared: optional(z.boolean()).describe(
    'All its nodes see the same data. Left out, it is true if it has several nodes.',
  ),
  totalGiB: capacity.nullable().describe('Its size.'),
  usedGiB: use.describe("What is in use. Left out, it is the sum of the workloads' disks on it."),
  accepts: withDefault(z.array(workloadKind), ['container', 'vm']).describe(
    'The kinds of workload whose disks it can hold.',
  ),
  labels: labels.describe("What a disk's `storageSelector` matches."),
  thin: flag.describe(
    'Its disks take room only as they are written, so `overcommit.storage` applies.',
  ),
  allocatedGiB: size
    .nullish()
    .describe(
      "For thin storage, the sum of its disks' full sizes. Left out, it is the sum of the workloads' disks on it.",
    ),
  group: optional(identifier).describe(
    'A migration may send a local disk to another local storage of the same group.',
  ),
});

const template = z.strictObject({
  id: identifier.describe("The backend's id. A request may give this or the name."),
  name: optional(identifier).describe('Copies on several nodes may share one name.'),
  nodeIds: nodeIds.describe('The nodes that it can be cloned to. Left out, it reaches all.'),
  sourceNodeId: optional(identifier).describe(
    'The node that owns it. A clone onto another node needs its first disk on shared storage.',
  ),
  storageIds: optional(z.array(identifier).max(MAX_DISKS)).describe(
    'The storage of each of its disks, in order. A linked clone needs them.',
  ),
});

const nodeSet = unorderedList(identifier, MAX_NODES);

const disks = list(
  z.strictObject({
    id: optional(identifier).describe(
      'It is unique in its workload, and stays the same after a move. Left out, it is `disk-0`, `disk-1` and so on, by its place in the list.',
    ),
    ...diskFields,
    volumeId: optional(identifier).describe(
      'What the backend calls its data. A move is cancelled if that changes. A volume that two workloads have on one storage never moves.',
    ),
    usedGiB: optional(size).describe(
      'What it takes from its storage. Left out, Berth estimates it.',
    ),
    lock: optional(note).describe('Why it cannot move to another storage.'),
  }),
  MAX_DISKS,
).superRefine((all, context) => {
  if (all.length > 1)
    uniqueBy<{ id: string }>('id')(
      all.map((disk, at) => ({ id: diskIdOf(disk, at) })),
      context,
    );
});

const workload = z
  .strictObject({
    id: identifier.describe("The backend's id for the workload."),
    uid: optional(identifier).describe('Tells it from an earlier workload with the same id.'),
    nodeId: identifier.describe('The node that it is on.'),
    state: withDefault(keyword('running', 'pending', 'stopped', 'finished'), 'running').describe(
      'Running and pending workloads are live, and take CPU and memory. A stopped one keeps its disks and its place in its groups.',
    ),
    tenant: optional(identifier).describe(
      'Its customer, whose quota it counts toward and whose affinity and spread groups it is in.',
    ),
    ...workloadSpecFields,
    name: optional(identifier).describe(
      'What sentences call it, and what held reservations are matched by. Left out, it is the id.',
    ),
    disks: disks.describe('Its disks. Only one that names its storage can be moved to another.'),
    cpuCores: size.nullable().describe('Its virtual CPUs.'),
    memoryMiB: size.nullable().describe('Its full size.'),
    usedCpuCores: use.describe('Its measured use. Left out, it is its size.'),
    usedMemoryMiB: use.describe('Its measured use. Left out, it is its size.'),
    system: flag.describe(
      "It belongs to its node, as a DaemonSet's pod does. It never moves, and needs no new home.",
    ),
    stopping: flag.describe(
      'It was told to stop for good. It takes its room, and needs no new home.',
    ),
    pinned: flag.describe('Berth never moves it, and a scale-in keeps its node.'),
    allowedNodeIds: optional(nodeSet).describe(
      'The only nodes that it may be on. Left out, any will do. An empty list allows none.',
    ),
    lock: optional(note).describe('Why it cannot move as things stand. A scale-in keeps its node.'),
    disksMayMove: optional(z.boolean()).describe(
      'Its `lock` only keeps it on its node, and holds no disk.',
    ),
    balancedBy: optional(note).describe(
      "The backend's own balancer, to which a rebalance leaves it.",
    ),
    portableCpu: flag.describe('It may move live between CPU models.'),
    replicaNodeIds: optional(nodeSet).describe(
      'The nodes that have a replica of all its local disks. It moves only to those.',
    ),
    underreportsMemory: optional(z.boolean()).describe(
      'A move needs room for its size, whatever it is said to use.',
    ),
  })
  // Zod makes an object this wide a hash table. This copy, which has the fields that are filled in
  // later, takes a third of the memory and is quick to read.
  .overwrite((input) => ({
    name: undefined,
    usedCpuCores: undefined,
    usedMemoryMiB: undefined,
    ...input,
  }));

export const pendingWorkloadSchema: z.ZodType<PendingWorkload> = z.strictObject({
  ...workloadSpecFields,
  tenant: optional(identifier).describe('Its customer, whose affinity and spread groups it is in.'),
});

const flavor = z.strictObject({
  id: identifier.describe(
    "The backend's name for it. An id may repeat in its pool, once for each zone.",
  ),
  zone: optional(identifier).describe(
    'The zone of its new nodes. A flavor with none takes no workload that minds its zone.',
  ),
  priority: priority.describe("Among its pool's flavors, the larger wins."),
  cpuCores: capacity
    .positive()
    .describe('The cores that workloads can use, with system workloads taken off.'),
  memoryMiB: capacity
    .positive()
    .describe('The memory that workloads can use, with system workloads taken off.'),
  extra: amounts.describe('The other resources that workloads can use.'),
  maxWorkloads: withDefault(count, 110).describe('The most workloads that a new node takes.'),
  reservedPorts: reservedPorts.describe(
    'The host ports that system workloads take on each new node.',
  ),
  maxNodes: optional(count).describe(
    'The most nodes of this flavor in this zone. Left out, there is no limit.',
  ),
  price: optional(size).describe(
    "What one node costs an hour, in any one currency. The policy's `flavors` goes over it.",
  ),
  machine: optional(
    z.strictObject({
      cpuCores: capacity.positive().describe('All its cores.'),
      memoryMiB: capacity.positive().describe('All its memory.'),
    }),
  ).describe(
    'The whole machine, by which flavors with no price are compared. Left out, it has the usable sizes.',
  ),
  targetNodes: optional(count).describe(
    'The size that the backend is heading for, which limits count. Left out, it is the number of its nodes.',
  ),
  labels: labels.describe("The labels of its new nodes, on top of the pool's."),
  taints: taints.describe("The taints of its new nodes, on top of the pool's."),
  unavailable: optional(note).describe('Why it cannot be ordered now.'),
});

const pool = z
  .strictObject({
    id: identifier.describe("The backend's name for it."),
    priority: priority.describe('A scale-out prefers the pool with the larger priority.'),
    minNodes: optional(count).describe(
      'A scale-in keeps this many ready nodes. Left out, it keeps 1.',
    ),
    maxNodes: optional(count).describe(
      'A scale-out grows it no further. Left out, there is no limit.',
    ),
    labels: labels.describe('The labels of its new nodes. List them on its existing nodes too.'),
    taints: taints.describe('The taints of its new nodes. List them on its existing nodes too.'),
    flavors: list(flavor, MAX_NODES)
      .superRefine(uniqueBy('id', ({ id, zone }) => `${id}\n${zone ?? ''}`))
      .describe('The kinds of node that it can add.'),
  })
  .refine(({ minNodes = 0, maxNodes = Infinity }) => minNodes <= maxNodes, {
    path: ['maxNodes'],
    error: 'must not be below minNodes',
  });

/** The inventory as written: each entry is checked, but not yet against the others. */
export const inventorySchema = z.strictObject({
  nodes: list(node, MAX_NODES)
    .superRefine(uniqueBy('id'))
    .describe('The machines that run workloads.'),
  storages: list(storage, MAX_STORAGES).describe(
    'Where disks are kept. A cluster that lists none does not check disks, unless a disk names a storage.',
  ),
  templates: list(template, MAX_WORKLOADS).describe('The images that workloads are cloned from.'),
  workloads: list(workload, MAX_WORKLOADS)
    .superRefine(uniqueBy('id'))
    .describe('The VMs, containers, allocations or pods that are on a node.'),
  pools: list(pool, MAX_NODES)
    .superRefine(uniqueBy('id'))
    .describe('The groups of nodes that can grow or shrink.'),
  pending: list(pendingWorkloadSchema, MAX_WORKLOADS)
    .superRefine(uniqueBy('name'))
    .describe('The workloads that wait for a node. A scale-out buys nodes for them.'),
});

export type WrittenInventory = z.output<typeof inventorySchema>;
