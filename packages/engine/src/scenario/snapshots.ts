// The snapshots that a scenario supposes.
import {
  badInput,
  MAX_NODES,
  type Exclusion,
  type Node,
  type Snapshot,
  type Storage,
  type Workload,
} from '@berth/sdk';
import { requireNode } from '../actions/nodes.js';
import { sumBy } from '../collections/collections.js';
import type { Recovery } from '../packing/recovery.js';
import type { Restart } from '../packing/restarts.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import type { NewNode } from './request.js';

const times = (figure: number | null, factor: number) => (figure === null ? null : figure * factor);

/** Sizes grow with use, since room is promised by size. */
export function withGrowth({ snapshot, fewestCpuCores }: SnapshotIndex, growth: number): Snapshot {
  if (growth === 1) return snapshot;
  return {
    ...snapshot,
    nodes: snapshot.nodes.map((node) => ({
      ...node,
      usedCpuCores: times(node.usedCpuCores, growth),
      usedMemoryMiB: times(node.usedMemoryMiB, growth),
    })),
    storages: snapshot.storages.map((storage) => ({
      ...storage,
      usedGiB: times(storage.usedGiB, growth),
    })),
    workloads: snapshot.workloads.map((workload) => {
      const { cpuCores } = workload;
      return {
        ...workload,
        // More load does not mean a workload that is wider than a node.
        cpuCores: cpuCores && Math.min(cpuCores * growth, Math.max(cpuCores, fewestCpuCores)),
        memoryMiB: times(workload.memoryMiB, growth),
        usedCpuCores: times(workload.usedCpuCores, growth),
        usedMemoryMiB: times(workload.usedMemoryMiB, growth),
      };
    }),
  };
}

function nodeLike(id: string, { cpuCores, memoryMiB, labels }: NewNode, model?: Node): Node {
  // A label that holds its node's name would let work that is tied to that node onto the copy.
  const copied = Object.entries(model?.labels ?? {}).map(([key, value]): [string, string] => [
    key,
    value === model!.id || value === model!.name ? id : value,
  ]);
  const { taints = [], extra = {}, zone, maxWorkloads } = model ?? {};
  return {
    id,
    status: 'ready',
    cpuCores,
    memoryMiB,
    usedCpuCores: 0,
    usedMemoryMiB: 0,
    extra,
    maxWorkloads,
    zone,
    createIndex: 0,
    protected: false,
    labels: { ...Object.fromEntries(copied), ...labels },
    taints,
  };
}

/** What could not run on a node could not run on its copies. */
function excludedFrom(copies: ReadonlyMap<string, string[]>, workloads: readonly Workload[]) {
  // Many workloads are excluded from the same nodes, and share one list.
  const lists = new Map<string, string[]>();
  const widen = ({ nodeIds, reason }: Exclusion): Exclusion => {
    const key = nodeIds.join('\n');
    if (!lists.has(key))
      lists.set(key, [...nodeIds, ...nodeIds.flatMap((id) => copies.get(id) ?? [])]);
    return { nodeIds: lists.get(key)!, reason };
  };
  return workloads.map((one) =>
    one.excluded ? { ...one, excluded: one.excluded.map(widen) } : one,
  );
}

/** Adds empty nodes after the others, as new-1, new-2 and so on. */
export function withNodes(snapshot: Snapshot, state: ClusterState, kinds: readonly NewNode[]) {
  const { index } = state;
  if (index.nodeCount + sumBy(kinds, ({ count }) => count) > MAX_NODES)
    throw badInput('addNodes', `would give the cluster more than ${MAX_NODES} nodes`);
  const online = snapshot.nodes.filter(({ status }) => status !== 'offline').length;
  let { nodes, storages } = snapshot;
  const copies = new Map<string, string[]>();
  let serial = 0;
  const nextId = (): string =>
    index.nodePosition(`new-${++serial}`) === undefined ? `new-${serial}` : nextId();

  for (const [at, kind] of kinds.entries()) {
    const field = `addNodes[${at}].like`;
    const model =
      kind.like === undefined
        ? undefined
        : state.snapshot.nodes[requireNode({ state }, kind.like, field)];
    const ids = Array.from({ length: kind.count }, nextId);
    nodes = nodes.concat(ids.map((id) => nodeLike(id, kind, model)));
    if (model) copies.set(model.id, [...(copies.get(model.id) ?? []), ...ids]);
    storages = storages.flatMap((storage): Storage[] => {
      const own = storage.nodeIds.filter((id) => index.nodePosition(id) !== undefined);
      const isCopied = model ? own.includes(model.id) : storage.shared && own.length >= online;
      if (!isCopied) return [storage];
      if (storage.shared) return [{ ...storage, nodeIds: [...storage.nodeIds, ...ids] }];
      return [
        storage,
        ...ids.map((id) => ({ ...storage, nodeIds: [id], usedGiB: 0, allocatedGiB: 0 })),
      ];
    });
  }
  return { ...snapshot, nodes, storages, workloads: excludedFrom(copies, snapshot.workloads) };
}

/** The snapshot once the lost nodes have gone, and the workloads in `leaving` have restarted or stay down. */
export function afterRecovery(
  { snapshot }: SnapshotIndex,
  lost: readonly number[],
  leaving: readonly Restart[],
  { homes }: Recovery,
): Snapshot {
  const lostIds = new Set(lost.map((node) => snapshot.nodes[node]!.id));
  const nodes = new Map(snapshot.nodes.map((node) => [node.id, { ...node }]));
  const addUse = (nodeId: string, { demand: { need } }: Restart, sign: number) => {
    const node = nodes.get(nodeId)!;
    for (const use of ['usedCpuCores', 'usedMemoryMiB'] as const)
      if (node[use] !== null) node[use] = Math.max(0, node[use] + sign * need[use]);
  };
  /** Undefined for a workload that stays down. */
  const moved = new Map<string, string | undefined>();
  const move = (restart: Restart, nodeId?: string) => {
    for (const { workload } of restart.demand.members) if (workload) moved.set(workload.id, nodeId);
  };
  for (const restart of leaving) {
    const from = restart.demand.members[0]!.workload?.nodeId;
    if (from !== undefined) addUse(from, restart, -1);
    move(restart);
  }
  for (const [node, restarts] of homes) {
    for (const restart of restarts) {
      addUse(snapshot.nodes[node]!.id, restart, 1);
      move(restart, snapshot.nodes[node]!.id);
    }
  }
  return {
    ...snapshot,
    nodes: [...nodes.values()].filter(({ id }) => !lostIds.has(id)),
    storages: snapshot.storages
      .map((storage) => ({ ...storage, nodeIds: storage.nodeIds.filter((id) => !lostIds.has(id)) }))
      .filter(({ nodeIds }) => nodeIds.length > 0),
    workloads: snapshot.workloads.flatMap((workload) => {
      const nodeId = moved.has(workload.id) ? moved.get(workload.id) : workload.nodeId;
      if (nodeId === undefined || lostIds.has(nodeId)) return [];
      return nodeId === workload.nodeId ? workload : { ...workload, nodeId };
    }),
  };
}
