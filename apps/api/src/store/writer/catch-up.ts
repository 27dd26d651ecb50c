import { ClusterState, SnapshotIndex } from '@berth/engine';
import { parseInventory } from '@berth/sdk';
import type { Sql } from '../postgres/sql.js';
import { checkpointIsDue, loadLedger } from '../repositories/checkpoints.js';
import type { ClusterRow } from '../repositories/clusters.js';
import { readLedgerEvents, logContains } from '../repositories/log-entries.js';
import { loadSnapshot } from '../repositories/snapshots.js';
import { indexOf } from '../snapshot-codec.js';

/** A snapshot and a position in the log, which together identify a state. */
export type StatePointer = Pick<ClusterRow, 'head' | 'snapshotHash' | 'observedAt'>;

export interface LoadedState<Row extends StatePointer = StatePointer> {
  readonly row: Row;
  readonly state: ClusterState;
}

/** Stands in for the snapshot of a cluster that has none. */
export const emptyIndex = () => new SnapshotIndex(parseInventory({}));

/** Loads the state that `row` identifies. It reuses and changes `known`, which the caller must then discard. */
export async function catchUp(sql: Sql, clusterId: string, row: StatePointer, known?: LoadedState) {
  const sameSnapshot = known?.row.snapshotHash === row.snapshotHash;
  const index = sameSnapshot
    ? known.state.reported
    : row.snapshotHash === null
      ? emptyIndex()
      : await indexOf(await loadSnapshot(sql, clusterId, row.snapshotHash));
  const observedAt = row.observedAt ?? 0;

  const upToDate = known?.row.head.hash === row.head.hash;
  // For a state that is far behind, loading the last checkpoint is quicker than reading the log.
  const isJustBehind = async ({ row: { head }, state }: LoadedState) =>
    head.sequence < row.head.sequence &&
    !checkpointIsDue(row.head.sequence - head.sequence, state.ledger) &&
    logContains(sql, clusterId, head);
  if (!known || !(upToDate || (await isJustBehind(known)))) {
    return new ClusterState(index, observedAt, await loadLedger(sql, clusterId, row.head.sequence));
  }

  const state =
    sameSnapshot && known.state.observedAt === observedAt
      ? known.state
      : new ClusterState(index, observedAt, known.state.ledger);
  for await (const page of readLedgerEvents(
    sql,
    clusterId,
    known.row.head.sequence,
    row.head.sequence,
  ))
    for (const event of page) state.record(event);
  return state;
}
