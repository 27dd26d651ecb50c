import { jobKey, type AllocationRow } from '../api/allocations.js';
import type { KnownNode } from '../api/nodes.js';
import type { NomadOptions } from '../options.js';
import { dataOnNode } from './host-data.js';

/** Gives the reason why a node must never be removed, if there is one. */
export function protectionIn(allocations: readonly AllocationRow[], options: NomadOptions) {
  const own = allocations.find((row) => row.ID === process.env.NOMAD_ALLOC_ID);
  // The whole job counts, since a replica that is still starting has not said where it runs.
  const replicas = own ? allocations.filter((row) => jobKey(row) === jobKey(own)) : [];
  const ownNodeIds = new Set(replicas.map((row) => row.NodeID));
  const listed = new Set(options.protectedNodes);
  return (node: KnownNode): string | undefined => {
    if (ownNodeIds.has(node.ID)) return 'runs Berth';
    if (listed.has(node.ID) || listed.has(node.Name)) return 'listed in protectedNodes';
    return dataOnNode(node, options.disposableVolumes);
  };
}
