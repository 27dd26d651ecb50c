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
const MAX_STORAGES = 200_000;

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
    id: identifier,
    name: optional(identifier),
    status: withDefault(keyword('ready', 'joining', 'cordoned', 'draining', 'offline'), 'ready'),
    statusReason: optional(note),
    cpuCores: capacity.nullish(),
    memoryMiB: capacity.nullish(),
    usedCpuCores: use,
    usedMemoryMiB: use,
    extra: amounts,
    maxWorkloads: optional(count),
    reservedPorts,
    zone: optional(identifier),
    poolId: optional(identifier),
    flavorId: optional(identifier),
    matchesNoFlavor: optional(z.boolean()),
    createIndex: withDefault(count, 0),
    protected: flag,
    refillWarning: optional(note),
    version: optional(identifier),
    mustStayUp: optional(note),
    labels,
    taints,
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
  id: identifier,
  nodeIds,
  shared: optional(z.boolean()),
  totalGiB: capacity.nullable(),
  usedGiB: use,
  accepts: withDefault(z.array(workloadKind), ['container', 'vm']),
  labels,
  thin: flag,
  allocatedGiB: size.nullish(),
  group: optional(identifier),
});

const template = z.strictObject({
  id: identifier,
  name: optional(identifier),
  nodeIds,
  sourceNodeId: optional(identifier),
  storageIds: optional(z.array(identifier).max(MAX_DISKS)),
});

const nodeSet = unorderedList(identifier, MAX_NODES);

const disks = list(
  z.strictObject({
    id: optional(identifier),
    ...diskFields,
    volumeId: optional(identifier),
    usedGiB: optional(size),
    lock: optional(note),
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
    id: identifier,
    uid: optional(identifier),
    nodeId: identifier,
    state: withDefault(keyword('running', 'pending', 'stopped', 'finished'), 'running'),
    tenant: optional(identifier),
    ...workloadSpecFields,
    name: optional(identifier),
    disks,
    cpuCores: size.nullable(),
    memoryMiB: size.nullable(),
    usedCpuCores: use,
    usedMemoryMiB: use,
    system: flag,
    stopping: flag,
    pinned: flag,
    allowedNodeIds: optional(nodeSet),
    lock: optional(note),
    disksMayMove: optional(z.boolean()),
    balancedBy: optional(note),
    portableCpu: flag,
    replicaNodeIds: optional(nodeSet),
    underreportsMemory: optional(z.boolean()),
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
  tenant: optional(identifier),
});

const flavor = z.strictObject({
  id: identifier,
  zone: optional(identifier),
  priority,
  cpuCores: capacity.positive(),
  memoryMiB: capacity.positive(),
  extra: amounts,
  maxWorkloads: withDefault(count, 110),
  reservedPorts,
  maxNodes: optional(count),
  price: optional(size),
  machine: optional(
    z.strictObject({ cpuCores: capacity.positive(), memoryMiB: capacity.positive() }),
  ),
  targetNodes: optional(count),
  labels,
  taints,
  unavailable: optional(note),
});

const pool = z
  .strictObject({
    id: identifier,
    priority,
    minNodes: optional(count),
    maxNodes: optional(count),
    labels,
    taints,
    flavors: list(flavor, MAX_NODES).superRefine(
      uniqueBy('id', ({ id, zone }) => `${id}\n${zone ?? ''}`),
    ),
  })
  .refine(({ minNodes = 0, maxNodes = Infinity }) => minNodes <= maxNodes, {
    path: ['maxNodes'],
    error: 'must not be below minNodes',
  });

/** The inventory as written: each entry is checked, but not yet against the others. */
export const inventorySchema = z.strictObject({
  nodes: list(node, MAX_NODES).superRefine(uniqueBy('id')),
  storages: list(storage, MAX_STORAGES),
  templates: list(template, MAX_WORKLOADS),
  workloads: list(workload, MAX_WORKLOADS).superRefine(uniqueBy('id')),
  pools: list(pool, MAX_NODES).superRefine(uniqueBy('id')),
  pending: list(pendingWorkloadSchema, MAX_WORKLOADS).superRefine(uniqueBy('name')),
});

export type WrittenInventory = z.output<typeof inventorySchema>;
