import type { Node } from '@berth/sdk';
import { isLeaving } from '../ledger/removal.js';
import type { ClusterState } from '../state/cluster-state.js';
import { asEnum } from '../text/format.js';

export type ListedNode = ReturnType<typeof listNodes>[number];

/** By id, with what Berth has done to each and holds on it. */
export function listNodes(state: ClusterState) {
  const { snapshot, load, ledger } = state;
  const removals = new Map(
    [...ledger.removals.values()].filter(isLeaving).map((removal) => [removal.nodeId, removal]),
  );
  return snapshot.nodes.map((node, position) => {
    const { status, reason } = state.statusOf(position);
    const removal = removals.get(node.id);
    const switchedOff =
      status === 'offline' && (ledger.switchedOff.has(node.id) || !!removal?.endedAt);
    // After a spread, each would have a hidden class of its own.
    return Object.assign({}, node as Omit<Node, 'status' | 'statusReason' | 'name'>, {
      name: node.name ?? node.id,
      status: asEnum(status),
      statusReason: switchedOff ? 'switched off after a scale-in' : reason,
      backendStatus: asEnum(node.status),
      cordoned: ledger.cordons.has(node.id),
      cordonReason: ledger.cordons.get(node.id),
      removalStatus: removal?.status,
      removalDecisionId: removal?.decisionId,
      switchedOff,
      reservedCpuCores: load.usedCpuCores.charged(position),
      reservedMemoryMiB: load.usedMemoryMiB.charged(position),
      promisedMemoryMiB: load.promisedMemoryMiB.values[position]!,
      liveWorkloads: Math.round(load.liveWorkloads.values[position]!),
    });
  });
}
