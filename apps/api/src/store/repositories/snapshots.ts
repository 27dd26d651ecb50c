import type { Snapshot } from '@berth/sdk';
import { hashOfChunk } from '../chunks.js';
import type { Sql } from '../postgres/sql.js';
import { decodeSnapshot, snapshotHash, type EncodedSnapshot } from '../snapshot-codec.js';

export async function saveSnapshot(sql: Sql, clusterId: string, snapshot: EncodedSnapshot) {
  const { hash, structure, usage } = snapshot;
  await sql(
    `INSERT INTO snapshot_chunks (cluster_id, hash, data) VALUES ($1, $2, $3), ($1, $4, $5)
     ON CONFLICT DO NOTHING`,
    [clusterId, structure.hash, structure.gzipped, usage.hash, usage.gzipped],
  );
  await sql(
    `INSERT INTO snapshots (cluster_id, hash, structure_hash, usage_hash) VALUES ($1, $2, $3, $4)
     ON CONFLICT DO NOTHING`,
    [clusterId, hash, structure.hash, usage.hash],
  );
}

/** Keeps a snapshot from being collected for a while, although it may be replaced. */
export async function pinSnapshot(sql: Sql, clusterId: string, hash: string, seconds: number) {
  await sql(
    'UPDATE snapshots SET pinned_until = now() + make_interval(secs => $3) WHERE cluster_id = $1 AND hash = $2',
    [clusterId, hash, seconds],
  );
}

/**
 * Deletes the `replaced` snapshots and those whose pin has lapsed, unless a decision used them, and
 * their chunks unless another snapshot shares them.
 */
export async function collectSnapshots(
  sql: Sql,
  clusterId: string,
  replaced: readonly string[],
  latest: string,
): Promise<void> {
  const unpinned = await sql<{ hash: string }>(
    'UPDATE snapshots SET pinned_until = NULL WHERE cluster_id = $1 AND pinned_until < now() RETURNING hash',
    [clusterId],
  );
  const deleted = await sql<{ chunks: string[] }>(
    `DELETE FROM snapshots s WHERE cluster_id = $1 AND hash = ANY($2) AND hash <> $3 AND pinned_until IS NULL
       AND NOT EXISTS (SELECT FROM decisions WHERE cluster_id = $1 AND snapshot_hash = s.hash)
     RETURNING ARRAY[structure_hash, usage_hash] AS chunks`,
    [clusterId, [...replaced, ...unpinned.map(({ hash }) => hash)], latest],
  );
  if (deleted.length === 0) return;
  await sql(
    `DELETE FROM snapshot_chunks c WHERE cluster_id = $1 AND hash = ANY($2)
       AND NOT EXISTS (SELECT FROM snapshots WHERE cluster_id = $1 AND structure_hash = c.hash)
       AND NOT EXISTS (SELECT FROM snapshots WHERE cluster_id = $1 AND usage_hash = c.hash)`,
    [clusterId, deleted.flatMap(({ chunks }) => chunks)],
  );
}

/** Throws unless the chunks are there and match the hash. */
export async function readSnapshotChunks(
  sql: Sql,
  clusterId: string,
  hash: string,
): Promise<EncodedSnapshot> {
  const [row] = await sql<{ structure: Buffer; usage: Buffer }>(
    `SELECT structure.data AS structure, usage.data AS usage FROM snapshots s
     JOIN snapshot_chunks structure ON (structure.cluster_id, structure.hash) = (s.cluster_id, s.structure_hash)
     JOIN snapshot_chunks usage ON (usage.cluster_id, usage.hash) = (s.cluster_id, s.usage_hash)
     WHERE s.cluster_id = $1 AND s.hash = $2`,
    [clusterId, hash],
  );
  if (!row) throw new Error(`The snapshot ${hash} of "${clusterId}" is missing from the database`);
  const hashed = async (gzipped: Buffer) => ({ gzipped, hash: await hashOfChunk(gzipped) });
  const [structure, usage] = await Promise.all([hashed(row.structure), hashed(row.usage)]);
  if (snapshotHash(structure.hash, usage.hash) !== hash) {
    throw new Error(`The snapshot ${hash} of "${clusterId}" has been altered in the database`);
  }
  return { hash, structure, usage };
}

export async function loadSnapshot(sql: Sql, clusterId: string, hash: string): Promise<Snapshot> {
  return decodeSnapshot(await readSnapshotChunks(sql, clusterId, hash));
}
