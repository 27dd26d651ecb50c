// A cluster in a few figures, for lists of many clusters and for its load over time.
import { sumBy } from '../collections/collections.js';
import type { ClusterState } from '../state/cluster-state.js';
import { hasFigures } from '../state/snapshot-index.js';

/** Shares in use, as measured: of all nodes together, and of the busiest. */
export type ClusterLoad = Readonly<Record<'cpu' | 'memory' | 'nodeCpu' | 'nodeMemory', number>>;

/** The positions of the nodes that have not been removed on purpose. */
function nodesInService({ snapshot, ledger }: ClusterState): number[] {
  const removed = new Set(ledger.switchedOff);
  for (const { nodeId, status } of ledger.removals.values())
    if (status === 'SUCCEEDED') removed.add(nodeId);
  return snapshot.nodes.flatMap(({ id }, node) => (removed.has(id) ? [] : node));
}

const measuredAmong = ({ snapshot: { nodes } }: ClusterState, positions: readonly number[]) =>
  positions.filter((at) => {
    const node = nodes[at]!;
    return (
      node.status !== 'offline' && hasFigures(node) && node.cpuCores! > 0 && node.memoryMiB! > 0
    );
  });

export function totalsOf(state: ClusterState) {
  const { snapshot, index, load, ledger } = state;
  const nodes = nodesInService(state);
  const measured = measuredAmong(state, nodes);
  const sum = (figureOf: (node: number) => number) => sumBy(measured, figureOf);
  return {
    nodes: nodes.length,
    readyNodes: nodes.filter((node) => state.statusOf(node).status === 'ready').length,
    liveWorkloads: Math.round(sumBy(nodes, (node) => load.liveWorkloads.values[node]!)),
    pendingWorkloads: snapshot.pending.length,
    unfinishedActions: ledger.unfinished.length,
    cpuCores: sum((node) => index.cpuCores[node]!),
    usedCpuCores: sum((node) => snapshot.nodes[node]!.usedCpuCores!),
    reservedCpuCores: sum((node) => load.usedCpuCores.charged(node)),
    memoryMiB: sum((node) => index.memoryMiB[node]!),
    usedMemoryMiB: sum((node) => snapshot.nodes[node]!.usedMemoryMiB!),
    reservedMemoryMiB: sum((node) => load.usedMemoryMiB.charged(node)),
  };
}

/** Undefined when no node has figures. */
export function clusterLoadOf(state: ClusterState): ClusterLoad | undefined {
  const nodes = measuredAmong(state, nodesInService(state)).map((at) => state.snapshot.nodes[at]!);
  if (nodes.length === 0) return undefined;
  const sharesOf = (use: 'usedCpuCores' | 'usedMemoryMiB', size: 'cpuCores' | 'memoryMiB') =>
    [
      sumBy(nodes, (node) => node[use]!) / sumBy(nodes, (node) => node[size]!),
      Math.max(...nodes.map((node) => node[use]! / node[size]!)),
    ] as const;
  const [cpu, nodeCpu] = sharesOf('usedCpuCores', 'cpuCores');
  const [memory, nodeMemory] = sharesOf('usedMemoryMiB', 'memoryMiB');
  return { cpu, memory, nodeCpu, nodeMemory };
}
