import {
  ClusterState,
  decide,
  hold,
  sampleOf,
  SnapshotIndex,
  TrackRecord,
  withDeclaredSettings,
  type Figures,
  type Plugins,
  type Policy,
} from '@berth/engine';
import type { Snapshot } from '@berth/sdk';
import type { StreamEvent } from './stream.js';

/** A strategy that loops for ever would otherwise use up its deadline on every arrival. */
export const MAX_FAILURES = 3;

export interface Run extends Figures {
  readonly firstRefusal: string | null;
  readonly firstFailure: string | null;
  /** It failed too often, so its figures cover only the start of the stream. */
  readonly stopped: boolean;
}

const less = (figure: number | null, part: number | null) =>
  figure === null ? null : Math.max(0, figure - (part ?? 0));

/** The snapshot as it would be read once the workload has gone. */
function without(snapshot: Snapshot, position: number): Snapshot {
  const gone = snapshot.workloads[position]!;
  const disks = gone.state === 'finished' ? [] : gone.disks;
  return {
    ...snapshot,
    workloads: snapshot.workloads.toSpliced(position, 1),
    nodes: snapshot.nodes.map((node) =>
      node.id === gone.nodeId
        ? {
            ...node,
            usedCpuCores: less(node.usedCpuCores, gone.usedCpuCores ?? gone.cpuCores),
            usedMemoryMiB: less(node.usedMemoryMiB, gone.usedMemoryMiB ?? gone.memoryMiB),
          }
        : node,
    ),
    storages: snapshot.storages.map((storage) => {
      const freed = disks.reduce(
        (sum, disk) => sum + (disk.storage === storage.id ? disk.sizeGiB : 0),
        0,
      );
      return freed > 0 && storage.nodeIds.includes(gone.nodeId)
        ? { ...storage, usedGiB: less(storage.usedGiB, freed) }
        : storage;
    }),
  };
}

/** Plays the stream through the real pipeline. A placed workload is a hold that lasts until it departs. */
export async function runStream(
  snapshot: Snapshot,
  policy: Policy,
  pluginsForArrival: () => Plugins,
  events: readonly StreamEvent[],
): Promise<Run> {
  const start = new ClusterState(new SnapshotIndex(snapshot), 0);
  let { state } = withDeclaredSettings({ state: start, policy, now: 0, tenant: null });
  const record = new TrackRecord();
  const firstSummary = new Map<string, string>();
  let stopped = false;

  for (const event of events) {
    if (event.type === 'depart') {
      if (!state.ledger.reservations.has(event.key)) continue;
      state.record({
        type: 'reservation.released',
        reservationId: event.key,
        reason: null,
        nodeFault: false,
      });
    } else if (event.type === 'remove') {
      const position = state.index.workloadPosition(event.workloadId);
      if (position === undefined) continue;
      state = new ClusterState(
        new SnapshotIndex(without(state.snapshot, position)),
        0,
        state.ledger,
      );
    } else {
      stopped = record.figures.failed >= MAX_FAILURES;
      if (stopped) break;
      const context = { state, policy, now: event.at, tenant: event.tenant };
      const plugins = { ...pluginsForArrival(), fallback: undefined };
      const { answer } = (await decide('PLACE', context, plugins, event)).result;
      answer.placements.forEach(({ nodeId, disks }, at) => {
        const [id, workload] = [event.keys[at]!, event.workloads[at]!];
        state.record(hold(context, { id, decisionId: id, workload, nodeId, disks }));
      });
      record.add(answer.outcome, sampleOf(state));
      if (!firstSummary.has(answer.outcome)) firstSummary.set(answer.outcome, answer.summary);
    }
  }
  return {
    ...record.figures,
    firstRefusal: firstSummary.get('NO_FIT') ?? null,
    firstFailure: firstSummary.get('STRATEGY_FAILED') ?? null,
    stopped,
  };
}
