// The cluster as a preview supposes it to be after a node's turn. Each turn is planned on a snapshot of its own, as it will be.
import type { Node, Snapshot, Storage } from '@berth/sdk';
import { isCordonedForService } from '../../actions/maintenance.js';
import { compareVersions } from '../../constraints/maintenance.js';
import { Ledger } from '../../ledger/ledger.js';
import type { Migration } from '../../plan/steps.js';
import { ClusterState } from '../../state/cluster-state.js';
import type { Context } from '../../state/context.js';
import { disksOn, localDisksOf, storageMapOf } from '../../state/disks.js';
import { SnapshotIndex } from '../../state/snapshot-index.js';

type Writable<Fields> = { -readonly [Field in keyof Fields]: Fields[Field] };

function afterMoves(state: ClusterState, migrations: readonly Migration[]): Snapshot {
  const { index } = state;
  const { snapshot } = state.reported;
  const nodes: Writable<Node>[] = snapshot.nodes.map((node) => ({ ...node }));
  const storages: Writable<Storage>[] = snapshot.storages.map((storage) => ({ ...storage }));
  const workloads = [...snapshot.workloads];

  // A workload that is parked counts by its last move.
  for (const [id, nodeId] of new Map(migrations.map((move) => [move.workloadId, move.toNodeId]))) {
    const position = index.workloadPosition(id)!;
    const workload = workloads[position]!;
    const disks = localDisksOf(index, state.workloadAt(position));
    for (const [node, sign] of [
      [index.nodeOf[position]!, -1],
      [index.nodePosition(nodeId)!, 1],
    ] as const) {
      const add = (figure: number | null, amount: number | null) =>
        figure === null ? null : Math.max(0, figure + sign * (amount ?? 0));
      const host = nodes[node]!;
      host.usedCpuCores = add(host.usedCpuCores, workload.usedCpuCores ?? workload.cpuCores);
      host.usedMemoryMiB = add(host.usedMemoryMiB, workload.usedMemoryMiB ?? workload.memoryMiB);
      for (const { storage: at, sizeGiB } of disksOn(index, node, workload.kind, disks)) {
        const storage = storages[at]!;
        storage.usedGiB = add(storage.usedGiB, sizeGiB);
        if (storage.allocatedGiB !== undefined)
          storage.allocatedGiB = add(storage.allocatedGiB, sizeGiB)!;
      }
    }
    // Replication turns round when a workload moves to its replica.
    const replicaNodeIds = workload.replicaNodeIds?.map((one) =>
      one === nodeId ? workload.nodeId : one,
    );
    const copies = disksOn(index, index.nodePosition(nodeId), workload.kind, disks);
    const renamed = storageMapOf(index, disks, copies);
    workloads[position] = {
      ...workload,
      nodeId,
      replicaNodeIds,
      disks: workload.disks.map((disk) => {
        const mapping = renamed.find(({ fromStorageId }) => fromStorageId === disk.storage);
        return mapping ? { ...disk, storage: mapping.toStorageId } : disk;
      }),
    };
  }
  return { ...snapshot, nodes, storages, workloads };
}

/** A node that has been serviced is taken to be as new as any other. */
export function afterTurn(
  context: Context,
  migrations: readonly Migration[],
  servicedId?: string,
): Context {
  const { state } = context;
  const snapshot = afterMoves(state, migrations);
  const versions = snapshot.nodes.flatMap(({ version }) => version ?? []);
  const version = versions.sort(compareVersions).at(-1);
  const nodes = snapshot.nodes.map((node) =>
    node.id === servicedId ? { ...node, version } : node,
  );

  let { ledger } = state;
  if (servicedId !== undefined && isCordonedForService(context, servicedId)) {
    ledger = new Ledger(ledger.checkpoint());
    ledger.apply({ type: 'node.uncordoned', nodeId: servicedId });
  }
  const index = new SnapshotIndex({ ...snapshot, nodes });
  return { ...context, state: new ClusterState(index, state.observedAt, ledger) };
}
