// Applies upserts and removals to an inventory whose entries have been checked already.
import {
  badInput,
  fields,
  MAX_NODES,
  MAX_STORAGES,
  MAX_WORKLOADS,
  z,
  type WrittenInventory,
} from '@berth/sdk';

const { identifier, list, optional } = fields;

const ids = list(identifier, MAX_WORKLOADS);
const reaching = list(
  z.object({ id: identifier, nodeIds: optional(z.array(identifier).max(MAX_NODES)) }),
  MAX_STORAGES,
);

export const removalsSchema = z.object({
  nodes: ids,
  storages: reaching,
  templates: reaching,
  workloads: ids,
  pools: ids,
  pending: ids,
});

export type Removals = z.output<typeof removalsSchema>;

type List = keyof WrittenInventory;

/** Only storages and templates have `nodeIds`, since their ids are unique only on a node. */
interface Key {
  readonly id: string;
  readonly nodeIds?: readonly string[] | undefined;
}

const MAX_ENTRIES: Record<List, number> = {
  nodes: MAX_NODES,
  storages: MAX_STORAGES,
  templates: MAX_WORKLOADS,
  workloads: MAX_WORKLOADS,
  pools: MAX_NODES,
  pending: MAX_WORKLOADS,
};

/** Tells whether any of `keys` has an entry's id and shares a node with it. No `nodeIds` means every node. */
function matcherOf(keys: readonly Key[]): (key: Key) => boolean {
  // Entries that reach no node meet under an id that no node can have.
  const nodesOf = (nodeIds: readonly string[]) => (nodeIds.length > 0 ? nodeIds : ['']);
  const reach = new Map<string, Set<string> | 'all'>();
  for (const { id, nodeIds } of keys) {
    const known = nodeIds ? (reach.get(id) ?? new Set<string>()) : 'all';
    if (known !== 'all') for (const nodeId of nodesOf(nodeIds!)) known.add(nodeId);
    reach.set(id, known);
  }
  return ({ id, nodeIds }) => {
    const known = reach.get(id);
    if (known === undefined || known === 'all' || !nodeIds) return known !== undefined;
    return nodesOf(nodeIds).some((nodeId) => known.has(nodeId));
  };
}

/** The upserts go first, so that an error about one has its position in the request. */
function patchList<Entry>(
  name: List,
  base: readonly Entry[],
  upserts: readonly Entry[],
  removed: readonly (Key | string)[],
  keyOf: (entry: Entry) => Key,
): Entry[] {
  const removals = removed.map((key) => (typeof key === 'string' ? { id: key } : key));
  const isNamed = matcherOf([...removals, ...upserts.map(keyOf)]);
  const [kept, dropped]: [Entry[], Key[]] = [[], []];
  for (const entry of base)
    if (isNamed(keyOf(entry))) dropped.push(keyOf(entry));
    else kept.push(entry);

  const isInBase = matcherOf(dropped);
  const missing = removals.findIndex((key) => !isInBase(key));
  if (missing >= 0)
    throw badInput(
      `remove.${name}[${missing}]`,
      `the base has no such "${removals[missing]!.id}"; leave it out, or send the whole inventory`,
    );
  const count = upserts.length + kept.length;
  if (count > MAX_ENTRIES[name])
    throw badInput(
      `upsert.${name}`,
      `the cluster would have ${count} entries here, and the limit is ${MAX_ENTRIES[name]}`,
    );
  return [...upserts, ...kept];
}

function requireUnused(inventory: WrittenInventory, removedIds: readonly string[]): void {
  const gone = new Set<string | undefined>(removedIds);
  for (const { id } of inventory.nodes) gone.delete(id);
  if (gone.size === 0) return;
  const check = (nodeId: string | undefined, kind: string, id: string) => {
    if (gone.has(nodeId))
      throw badInput(
        `remove.nodes[${removedIds.indexOf(nodeId!)}]`,
        `the ${kind} "${id}" still names "${nodeId}"; remove or upsert that too`,
      );
  };
  for (const { id, nodeId } of inventory.workloads) check(nodeId, 'workload', id);
  for (const { id, nodeIds = [] } of inventory.storages)
    for (const nodeId of nodeIds) check(nodeId, 'storage', id);
  for (const { id, nodeIds = [], sourceNodeId } of inventory.templates)
    for (const nodeId of [...nodeIds, sourceNodeId]) check(nodeId, 'template', id);
}

export function patched(
  base: WrittenInventory,
  upsert: WrittenInventory,
  remove: Removals,
): WrittenInventory {
  const byId = <Name extends Exclude<List, 'pending'>>(name: Name) =>
    patchList<WrittenInventory[Name][number]>(
      name,
      base[name],
      upsert[name],
      remove[name],
      (entry) => entry,
    );
  const inventory = {
    nodes: byId('nodes'),
    storages: byId('storages'),
    templates: byId('templates'),
    workloads: byId('workloads'),
    pools: byId('pools'),
    pending: patchList('pending', base.pending, upsert.pending, remove.pending, ({ name }) => ({
      id: name,
    })),
  };
  requireUnused(inventory, remove.nodes);
  return inventory;
}
