import type { Node } from '@berth/sdk';
import type { ClusterState } from '../state/cluster-state.js';
import { asEnum } from '../text/format.js';

export type ListedNode = ReturnType<typeof listNodes>[number];

/** By id, with what Berth has done to each and holds on it. */
export function listNodes(state: ClusterState) {
  const { snapshot, load } = state;
  return snapshot.nodes.map((node, position) => {
    const { status, reason } = state.statusOf(position);
    // After a spread, each would have a hidden class of its own.
    return Object.assign({}, node as Omit<Node, 'status' | 'statusReason' | 'name'>, {
      name: node.name ?? node.id,
      status: asEnum(status),
      statusReason: reason,
      reservedCpuCores: load.usedCpuCores.charged(position),
      reservedMemoryMiB: load.usedMemoryMiB.charged(position),
      promisedMemoryMiB: load.promisedMemoryMiB.values[position]!,
      liveWorkloads: Math.round(load.liveWorkloads.values[position]!),
    });
  });
}
