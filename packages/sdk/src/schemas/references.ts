import { badInput } from '../errors.js';
import type { WrittenInventory } from './inventory.js';

/** Storage-and-node or template-and-node pairs. An entry with no `nodeIds` has one for every node. */
const MAX_REACH = 1_000_000;

/** Throws unless every node that the inventory names exists, and no node has an id twice. */
export function checkReferences(inventory: WrittenInventory, root: string): void {
  const allNodeIds = inventory.nodes.map((node) => node.id);
  const known = new Set(allNodeIds);
  const at = (field: string) => (root === '' ? field : `${root}.${field}`);
  const requireNode = (nodeId: string, field: string) => {
    if (known.has(nodeId)) return;
    throw badInput(at(field), `there is no node "${nodeId}"; add it to nodes, or correct the id`);
  };

  inventory.workloads.forEach(({ nodeId }, i) => requireNode(nodeId, `workloads[${i}].nodeId`));

  for (const listName of ['storages', 'templates'] as const) {
    const pairs = inventory[listName].reduce(
      (sum, { nodeIds = allNodeIds }) => sum + nodeIds.length,
      0,
    );
    if (pairs > MAX_REACH) {
      const problem = `together they reach ${pairs} nodes, and the limit is ${MAX_REACH}; list fewer, or narrow their nodeIds`;
      throw badInput(at(listName), problem);
    }
    const reached = new Set<string>();
    inventory[listName].forEach(({ id, nodeIds = allNodeIds }, i) => {
      for (const nodeId of nodeIds) {
        requireNode(nodeId, `${listName}[${i}].nodeIds`);
        const pair = `${id}\n${nodeId}`;
        if (reached.has(pair)) {
          const problem = `"${id}" is listed twice for node "${nodeId}"; keep one`;
          throw badInput(at(`${listName}[${i}].id`), problem);
        }
        reached.add(pair);
      }
    });
  }

  inventory.templates.forEach(({ sourceNodeId }, i) => {
    if (sourceNodeId !== undefined) requireNode(sourceNodeId, `templates[${i}].sourceNodeId`);
  });

  const sharedIds = new Set<string>();
  inventory.storages.forEach(({ id, shared, nodeIds = allNodeIds }, i) => {
    if (shared === false && nodeIds.length > 1) {
      const problem = 'a local storage has one node; write an entry for each, or set shared: true';
      throw badInput(at(`storages[${i}].nodeIds`), problem);
    }
    if (!(shared ?? nodeIds.length > 1)) return;
    // Two entries would let the same room be promised twice.
    if (sharedIds.has(id)) {
      const problem = `the shared storage "${id}" is listed twice; write one entry with all its nodes`;
      throw badInput(at(`storages[${i}].id`), problem);
    }
    sharedIds.add(id);
  });
}
