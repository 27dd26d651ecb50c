// A snapshot does not say which of its figures the client gave, and a patch has to work the others out again.
import type { Sql } from '../postgres/sql.js';
import type { EncodedSnapshot } from '../snapshot-codec.js';

export interface EncodedInventory extends EncodedSnapshot {
  /** A hash of the snapshot and of `written`. */
  readonly version: string;
  /** The nodes, storages and templates as the client gave them, in gzipped JSON. */
  readonly written: Uint8Array;
}

export async function savePushed(sql: Sql, clusterId: string, inventory: EncodedInventory) {
  await sql(
    `INSERT INTO pushed_inventories VALUES ($1, $2, $3, $4) ON CONFLICT (cluster_id)
     DO UPDATE SET snapshot_hash = $2, version = $3, written = $4 WHERE pushed_inventories.version <> $3`,
    [clusterId, inventory.hash, inventory.version, inventory.written],
  );
}

/** Undefined unless the snapshot came from the last push that was stored here. */
export async function findPushed(sql: Sql, clusterId: string, snapshotHash: string | null) {
  const [row] = await sql<Pick<EncodedInventory, 'version' | 'written'>>(
    'SELECT version, written FROM pushed_inventories WHERE cluster_id = $1 AND snapshot_hash = $2',
    [clusterId, snapshotHash],
  );
  return row;
}
