// Where the replicas run. One replica reads a backend for all, and must protect the nodes of all.
import { hostname, networkInterfaces } from 'node:os';
import type { Inventory, NodeInput } from '@berth/sdk';
import type { ReplicaHost } from '../../store/entities/replica.entity.js';

export function ownHost(): ReplicaHost {
  const addresses = Object.values(networkInterfaces())
    .flatMap((found = []) => found.filter(({ internal }) => !internal))
    .map(({ address }) => address);
  return { name: hostname(), addresses, workloadId: process.env.NOMAD_ALLOC_ID };
}

/** Either name may lack its domain. */
function isSameHost(a: string, b: string): boolean {
  const [one, other] = [`${a.toLowerCase()}.`, `${b.toLowerCase()}.`];
  return one.startsWith(other) || other.startsWith(one);
}

/** Protects each node that has a replica's workload, or its host in the label `node_name` or `address`. */
export function withHostsProtected(inventory: Inventory, hosts: readonly ReplicaHost[]): Inventory {
  // It has not been checked yet, and the check will say what is wrong with it.
  if (!Array.isArray(inventory?.nodes)) return inventory;
  const workloadIds = new Set(hosts.flatMap(({ workloadId }) => workloadId ?? []));
  const own =
    workloadIds.size > 0 ? inventory.workloads?.filter(({ id }) => workloadIds.has(id)) : [];
  const nodeIds = new Set(own?.map(({ nodeId }) => nodeId));
  const runsBerth = ({ id, labels }: NodeInput) => {
    const { node_name: nodeName, address = '' } = labels ?? {};
    const isHost = ({ name, addresses }: ReplicaHost) =>
      addresses.includes(address) || (typeof nodeName === 'string' && isSameHost(nodeName, name));
    return nodeIds.has(id) || hosts.some(isHost);
  };
  const nodes = inventory.nodes.map((node: NodeInput) =>
    runsBerth(node) && !node.protected
      ? {
          ...node,
          protected: true,
          statusReason: [node.statusReason, 'runs Berth'].filter(Boolean).join('; '),
        }
      : node,
  );
  return { ...inventory, nodes };
}
