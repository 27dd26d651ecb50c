import { z } from 'zod';
import type { Node, Snapshot, Storage } from '../model/snapshot.js';
import type { Workload } from '../model/workload.js';
import { compareIds } from '../order.js';
import { inventorySchema, type WrittenInventory } from './inventory.js';
import { refuseOtherFormats } from './other-formats.js';
import { parseInput } from './parse.js';
import { checkReferences } from './references.js';

type Written<List extends keyof WrittenInventory> = WrittenInventory[List][number];

/** Several times quicker on a large inventory. It is made on first use. */
let compiledSchema: typeof inventorySchema | undefined;

function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => compareIds(keyOf(a), keyOf(b)));
}

/** Unlike `??`, keeps the `null` that means unknown. */
function unlessGiven(given: number | null | undefined, derived: number | null): number | null {
  return given === undefined ? derived : given;
}

function completeWorkload(input: Written<'workloads'>): Workload {
  const running = input.state === 'running';
  // The input is the schema's own copy. With a spread, V8 would give each workload a hidden class of its own.
  return Object.assign(input, {
    name: input.name ?? input.id,
    usedCpuCores: running ? unlessGiven(input.usedCpuCores, input.cpuCores) : 0,
    usedMemoryMiB: running ? unlessGiven(input.usedMemoryMiB, input.memoryMiB) : 0,
  });
}

function sumOrUnknown(figures: readonly (number | null)[]): number | null {
  return figures.reduce(
    (sum, figure) => (sum === null || figure === null ? null : sum + figure),
    0,
  );
}

function completeNode({ name, ...input }: Written<'nodes'>, workloads: readonly Workload[]): Node {
  const usedBy = (figureOf: (workload: Workload) => number | null) =>
    input.status === 'offline' ? null : sumOrUnknown(workloads.map(figureOf));
  return {
    ...input,
    // A name that only repeats the id is left out, so that it does not change the snapshot's hash.
    ...(name !== undefined && name !== input.id && { name }),
    cpuCores: input.cpuCores ?? null,
    memoryMiB: input.memoryMiB ?? null,
    usedCpuCores: unlessGiven(
      input.usedCpuCores,
      usedBy((workload) => workload.usedCpuCores ?? workload.cpuCores),
    ),
    usedMemoryMiB: unlessGiven(
      input.usedMemoryMiB,
      usedBy((workload) => workload.usedMemoryMiB ?? workload.memoryMiB),
    ),
  };
}

function diskUse(storageId: string, workloads: readonly Workload[]): number {
  return workloads
    .filter((workload) => workload.state !== 'finished')
    .flatMap((workload) => workload.disks)
    .reduce((sum, disk) => (disk.storage === storageId ? sum + disk.sizeGiB : sum), 0);
}

/**
 * Checks an inventory and makes a snapshot of it. Inventories that differ only in the order of
 * their lists give the same snapshot. `root` prefixes the field names in errors.
 */
export function parseInventory(inventory: unknown, root = ''): Snapshot {
  return completeInventory(parseEntries(inventory, root), root);
}

/** The first half of `parseInventory`. It checks each entry by itself, and so also takes a part of an inventory. */
export function parseEntries(inventory: unknown, root = ''): WrittenInventory {
  refuseOtherFormats(inventory, root);
  return parseInput((compiledSchema ??= z.compile(inventorySchema)), inventory, root);
}

/** The second half. It checks the entries against one another, and works out what they leave out. */
export function completeInventory(written: WrittenInventory, root = ''): Snapshot {
  checkReferences(written, root);

  const nodes = sortedBy(written.nodes, (node) => node.id);
  const workloads = sortedBy(written.workloads, (workload) => workload.id).map(completeWorkload);
  const byNode = new Map(nodes.map((node): [string, Workload[]] => [node.id, []]));
  for (const workload of workloads) byNode.get(workload.nodeId)!.push(workload);
  const workloadsOn = (nodeId: string) => byNode.get(nodeId)!;
  const reach = (nodeIds?: readonly string[]) =>
    nodeIds?.toSorted(compareIds) ?? [...byNode.keys()];
  const idAndFirstNode = (entry: Pick<Storage, 'id' | 'nodeIds'>) =>
    `${entry.id}\n${entry.nodeIds[0] ?? ''}`;

  const storages = written.storages.map(({ allocatedGiB, ...input }): Storage => {
    const nodeIds = reach(input.nodeIds);
    const listedGiB = () => diskUse(input.id, nodeIds.flatMap(workloadsOn));
    const allocated = allocatedGiB === undefined && input.thin ? listedGiB() : allocatedGiB;
    return {
      ...input,
      nodeIds,
      shared: input.shared ?? nodeIds.length > 1,
      accepts: [...new Set(input.accepts)].sort(compareIds),
      usedGiB: input.usedGiB === undefined ? listedGiB() : input.usedGiB,
      ...(allocated != null && { allocatedGiB: allocated }),
    };
  });
  const templates = written.templates.map((input) => ({ ...input, nodeIds: reach(input.nodeIds) }));

  return {
    nodes: nodes.map((node) => completeNode(node, workloadsOn(node.id))),
    storages: sortedBy(storages, idAndFirstNode),
    templates: sortedBy(templates, idAndFirstNode),
    workloads,
    pools: sortedBy(written.pools, (pool) => pool.id).map((pool) => ({
      ...pool,
      minNodes: pool.minNodes ?? Math.min(1, pool.maxNodes ?? 1),
      flavors: sortedBy(pool.flavors, (flavor) => `${flavor.id}\n${flavor.zone ?? ''}`),
    })),
    pending: sortedBy(written.pending, (workload) => workload.name),
  };
}
