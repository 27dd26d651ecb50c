import type { HeldBytes } from '@berth/engine';
import type { Labels } from '@berth/sdk';
import type { Sql } from '../postgres/sql.js';
import { SERVICE_LOG, type Head } from '../log.js';

export interface ClusterIdentity {
  readonly id: string;
  readonly connector: string;
  readonly pushed: boolean;
}

export interface StoredCluster extends ClusterIdentity {
  readonly labels: Labels;
}

/** The row that a writer locks. It points at the log's head and at the latest snapshot. */
export interface ClusterRow {
  readonly head: Head;
  readonly headAt: number;
  readonly checkpointSequence: number;
  readonly policyHash: string | null;
  readonly snapshotHash: string | null;
  readonly observedAt: number | null;
  readonly error: string | null;
  readonly warnings: readonly string[];
  /** What its ledger takes in memory, and what those of all other clusters did when it was locked. */
  readonly held: HeldBytes;
  readonly heldElsewhere: HeldBytes;
}

interface Columns {
  head_sequence: string;
  head_hash: string;
  head_at: Date | null;
  checkpoint_sequence: string;
  policy_hash: string | null;
  snapshot_hash: string | null;
  observed_at: Date | null;
  error: string | null;
  warnings: string[];
  held_ordinary_bytes: number;
  held_bulky_bytes: number;
  held_elsewhere: HeldBytes;
}

/** Leaves a cluster that exists as it is. */
export async function createCluster(sql: Sql, { id, connector, pushed }: ClusterIdentity) {
  await sql(
    'INSERT INTO clusters (id, connector, pushed) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
    [id, connector, pushed],
  );
}

/** For a configured cluster. If its connector has changed, the old snapshot no longer counts as fresh. */
export async function registerCluster(sql: Sql, { id, connector, pushed }: ClusterIdentity) {
  await sql(
    `INSERT INTO clusters (id, connector, pushed) VALUES ($1, $2, $3)
     ON CONFLICT (id) DO UPDATE SET connector = $2, pushed = $3, observed_at = NULL, error = NULL
     WHERE (clusters.connector, clusters.pushed) <> ($2, $3)`,
    [id, connector, pushed],
  );
}

/** One cluster, or with no id all of them. */
export function selectClusters(sql: Sql, id?: string): Promise<StoredCluster[]> {
  return sql(
    'SELECT id, connector, pushed, labels FROM clusters WHERE id <> $2 AND ($1::text IS NULL OR id = $1)',
    [id, SERVICE_LOG],
  );
}

export async function lockCluster(sql: Sql, id: string): Promise<ClusterRow> {
  const [row] = await sql<Columns>(
    `SELECT *, (SELECT json_build_object(
         'ordinary', coalesce(sum(held_ordinary_bytes), 0), 'bulky', coalesce(sum(held_bulky_bytes), 0))
       FROM clusters WHERE id <> $1) AS held_elsewhere
     FROM clusters WHERE id = $1 FOR NO KEY UPDATE`,
    [id],
  );
  if (!row) throw new Error(`The cluster "${id}" has gone from the database; restart Berth`);
  return {
    head: { sequence: Number(row.head_sequence), hash: row.head_hash },
    headAt: row.head_at?.getTime() ?? 0,
    checkpointSequence: Number(row.checkpoint_sequence),
    policyHash: row.policy_hash,
    snapshotHash: row.snapshot_hash,
    observedAt: row.observed_at?.getTime() ?? null,
    error: row.error,
    warnings: row.warnings,
    held: { ordinary: row.held_ordinary_bytes, bulky: row.held_bulky_bytes },
    heldElsewhere: row.held_elsewhere,
  };
}

export async function updateCluster(sql: Sql, id: string, row: ClusterRow): Promise<void> {
  await sql(
    `UPDATE clusters SET head_sequence = $2, head_hash = $3, head_at = $4, checkpoint_sequence = $5,
       snapshot_hash = $6, observed_at = $7, error = $8, warnings = $9, policy_hash = $10,
       held_ordinary_bytes = $11, held_bulky_bytes = $12
     WHERE id = $1`,
    [
      id,
      row.head.sequence,
      row.head.hash,
      row.head.sequence === 0 ? null : new Date(row.headAt),
      row.checkpointSequence,
      row.snapshotHash,
      row.observedAt === null ? null : new Date(row.observedAt),
      row.error,
      row.warnings,
      row.policyHash,
      row.held.ordinary,
      row.held.bulky,
    ],
  );
}

/** It waits for no writer. */
export async function readObservedAt(sql: Sql, id: string): Promise<number | null> {
  const [row] = await sql<Columns>('SELECT observed_at FROM clusters WHERE id = $1', [id]);
  return row?.observed_at?.getTime() ?? null;
}

/** Returns whether they differ from those before. */
export async function labelCluster(sql: Sql, id: string, labels: Labels): Promise<boolean> {
  const changed = await sql(
    'UPDATE clusters SET labels = $2::text::json WHERE id = $1 AND labels::jsonb <> $2::text::jsonb RETURNING id',
    [id, JSON.stringify(labels)],
  );
  return changed.length > 0;
}
