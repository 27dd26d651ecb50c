import { hostname } from 'node:os';
import { jobKey, type AllocationRow } from '../api/allocations.js';
import type { NodeRow } from '../api/nodes.js';

/** Either name may lack its domain. */
function isSameHost(a: string, b: string): boolean {
  const [one, other] = [`${a.toLowerCase()}.`, `${b.toLowerCase()}.`];
  return one.startsWith(other) || other.startsWith(one);
}

/** Gives the reason why a node must never be removed, if there is one. */
export function protectionIn(allocations: readonly AllocationRow[], listed: readonly string[]) {
  const [ownId, host] = [process.env.NOMAD_ALLOC_ID, hostname()];
  const own = allocations.find((row) => row.ID === ownId);
  // The whole job counts, or one replica could remove the node of another.
  const replicas = own ? allocations.filter((row) => jobKey(row) === jobKey(own)) : [];
  const ownNodeIds = new Set(replicas.map((row) => row.NodeID));
  const names = new Set(listed);
  return ({ ID, Name }: NodeRow): string | undefined => {
    if (ownNodeIds.has(ID) || isSameHost(Name, host)) return 'runs Berth';
    return names.has(ID) || names.has(Name) ? 'listed in protectedNodes' : undefined;
  };
}
