import { ClusterState, SnapshotIndex } from '@berth/engine';
import { parseInventory } from '@berth/sdk';
import type { Sql } from '../database/database.js';
import { loadSnapshot } from '../snapshots/snapshot-table.js';
import { loadLedger } from './checkpoints.js';
import type { ClusterRow } from './cluster-table.js';
import { logContains, readLedgerEvents } from './log.js';

/** A cluster's state, and the row that it corresponds to. */
export interface Memory {
  readonly row: ClusterRow;
  readonly state: ClusterState;
}

/** The state that the locked `row` describes, reusing what is still good in `known`, which it consumes. */
export async function catchUp(sql: Sql, clusterId: string, row: ClusterRow, known?: Memory) {
  const sameSnapshot = known?.row.snapshotHash === row.snapshotHash;
  const index = sameSnapshot
    ? known.state.index
    : row.snapshotHash === null
      ? new SnapshotIndex(parseInventory({}))
      : await loadSnapshot(sql, clusterId, row.snapshotHash);
  const observedAt = row.observedAt ?? 0;

  const upToDate = known?.row.head.hash === row.head.hash;
  if (!known || !(upToDate || (await logContains(sql, clusterId, known.row.head)))) {
    return new ClusterState(index, observedAt, await loadLedger(sql, clusterId, row.head.sequence));
  }

  const state =
    sameSnapshot && known.state.observedAt === observedAt
      ? known.state
      : new ClusterState(index, observedAt, known.state.ledger);
  if (!upToDate) {
    const missed = await readLedgerEvents(
      sql,
      clusterId,
      known.row.head.sequence,
      row.head.sequence,
    );
    for (const event of missed) state.record(event);
  }
  return state;
}
