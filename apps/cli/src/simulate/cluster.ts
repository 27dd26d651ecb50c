import {
  ClusterState,
  hold,
  SnapshotIndex,
  withDeclaredSettings,
  type Context,
  type Migration,
  type Placement,
  type Policy,
  type Reservation,
} from '@berth/engine';
import { compareIds, type Snapshot, type Workload } from '@berth/sdk';
import type { Arrival } from './stream.js';

/** It keeps an arrival apart from a workload of the inventory that has its key as an id. */
const idOf = (key: string) => `arrival ${key}`;

function running({ id, workload, nodeId, tenant, disks }: Reservation): Workload {
  return {
    ...workload,
    id: idOf(id),
    nodeId,
    tenant: tenant ?? undefined,
    state: 'running',
    usedCpuCores: workload.cpuCores,
    usedMemoryMiB: workload.memoryMiB,
    disks: disks.map(({ sizeGiB, storageId }) => ({ sizeGiB, storage: storageId ?? undefined })),
    system: false,
    stopping: false,
    pinned: false,
    portableCpu: false,
  };
}

const sum = <Item>(items: readonly Item[], part: (item: Item) => number) =>
  items.reduce((total, item) => total + part(item), 0);

/** The snapshot as it would be read once some workloads have gone and others have come. */
function changed(
  snapshot: Snapshot,
  gone: readonly Workload[],
  come: readonly Workload[],
): Snapshot {
  const after = (figure: number | null, part: (workload: Workload) => number) =>
    figure === null ? null : Math.max(0, figure - sum(gone, part) + sum(come, part));
  const goneSet = new Set(gone);
  return {
    ...snapshot,
    workloads: [...snapshot.workloads.filter((one) => !goneSet.has(one)), ...come].sort((a, b) =>
      compareIds(a.id, b.id),
    ),
    nodes: snapshot.nodes.map((node) => {
      const used = (use: 'usedCpuCores' | 'usedMemoryMiB', size: 'cpuCores' | 'memoryMiB') =>
        after(node[use], (one) => (one.nodeId === node.id ? (one[use] ?? one[size] ?? 0) : 0));
      return {
        ...node,
        usedCpuCores: used('usedCpuCores', 'cpuCores'),
        usedMemoryMiB: used('usedMemoryMiB', 'memoryMiB'),
      };
    }),
    storages: snapshot.storages.map((storage) => ({
      ...storage,
      usedGiB: after(storage.usedGiB, ({ nodeId, state, disks }) =>
        state !== 'finished' && storage.nodeIds.includes(nodeId)
          ? sum(disks, (disk) => (disk.storage === storage.id ? disk.sizeGiB : 0))
          : 0,
      ),
    })),
  };
}

/** A placed workload is a hold, which is quick to add and release, until a rebalance needs it in the snapshot. */
export class SimulatedCluster {
  state: ClusterState;

  constructor(
    snapshot: Snapshot,
    private readonly policy: Policy,
  ) {
    this.state = new ClusterState(new SnapshotIndex(snapshot), 0);
    withDeclaredSettings(this.contextAt(0));
  }

  contextAt(now: number, tenant: string | null = null): Context {
    return { state: this.state, policy: this.policy, now, tenant };
  }

  place({ at, tenant, keys, workloads }: Arrival, placements: readonly Placement[]): void {
    const context = this.contextAt(at, tenant);
    placements.forEach(({ nodeId, disks }, position) => {
      const [id, workload] = [keys[position]!, workloads[position]!];
      this.state.record(hold(context, { id, decisionId: id, workload, nodeId, disks }));
    });
  }

  depart(key: string): void {
    if (this.state.ledger.reservations.has(key)) this.#release(key);
    else this.remove(idOf(key));
  }

  remove(workloadId: string): void {
    const workload = this.#find(workloadId);
    if (!workload) return;
    // Its name is free again, and the next workload to take it has not just been moved.
    this.state.record({ type: 'workload.forgotten', workloadId });
    this.#change([workload], []);
  }

  /** Turns the holds into running workloads, since only those can move. */
  startHeld(): void {
    const held = [...this.state.ledger.reservations.values()];
    for (const { id } of held) this.#release(id);
    this.#change([], held.map(running));
  }

  /** A move takes no time, and its workload then rests as the policy says. */
  move(migrations: readonly Migration[], now: number): void {
    const targets = new Map(
      migrations.map((move) => [this.#find(move.workloadId)!, move.toNodeId]),
    );
    this.#change(
      [...targets.keys()],
      [...targets].map(([workload, nodeId]) => ({ ...workload, nodeId })),
    );
    const until = now + this.policy.migration.cooldownSeconds * 1000;
    for (const { workloadId } of migrations)
      this.state.record({ type: 'cooldown.started', workloadId, reason: 'It moved', until });
  }

  #find(workloadId: string): Workload | undefined {
    const { reported } = this.state;
    return reported.snapshot.workloads[reported.workloadPosition(workloadId) ?? -1];
  }

  #release(reservationId: string): void {
    this.state.record({
      type: 'reservation.released',
      reservationId,
      reason: null,
      nodeFault: false,
    });
  }

  #change(gone: readonly Workload[], come: readonly Workload[]): void {
    if (gone.length + come.length === 0) return;
    const { reported, ledger } = this.state;
    this.state = new ClusterState(
      new SnapshotIndex(changed(reported.snapshot, gone, come)),
      0,
      ledger,
    );
  }
}
