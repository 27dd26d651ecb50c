import { isDeepStrictEqual } from 'node:util';
import type { HeldBytes } from '@berth/engine';
import { BerthError, type Labels } from '@berth/sdk';
import { IsNull, Not } from 'typeorm';
import { StoredCluster } from '../entities/cluster.entity.js';
import { SERVICE_LOG, type Head } from '../log.js';
import type { Session } from '../postgres/session.js';
import { asMilliseconds, PREPARED, type Sql } from '../postgres/sql.js';

export type ClusterIdentity = Readonly<Pick<StoredCluster, 'id' | 'connector' | 'pushed'>>;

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
  readonly deletedAt: number | null;
  /** The memory that this cluster's reservations take, and that all other clusters' took when the row was locked. */
  readonly held: HeldBytes;
  readonly heldElsewhere: HeldBytes;
  /** Its tenants' use is in the table `tenant_use`, and each commit has to keep it so. */
  readonly storesUse: boolean;
}

/** Leaves a cluster that exists as it is. */
export async function createCluster(sql: Session, cluster: ClusterIdentity): Promise<void> {
  const insert = sql.repository(StoredCluster).createQueryBuilder().insert();
  await insert
    .values({ ...cluster })
    .orIgnore()
    .updateEntity(false)
    .execute();
}

/** Stores a configured cluster. If its connector has changed, the old snapshot no longer counts as fresh. */
export async function registerCluster(sql: Session, { id, connector, pushed }: ClusterIdentity) {
  await createCluster(sql, { id, connector, pushed });
  const hasChanged = [
    { id, connector: Not(connector) },
    { id, pushed: !pushed },
  ];
  const change = { connector, pushed, observedAt: null, error: null, storesUse: false };
  await sql.repository(StoredCluster).update(hasChanged, change);
  await sql.repository(StoredCluster).update({ id, deletedAt: Not(IsNull()) }, { deletedAt: null });
}

/** The row of the service log is among them. */
export function listClusters(sql: Session): Promise<StoredCluster[]> {
  return sql.repository(StoredCluster).find();
}

/** What tells whether a loaded state is still the latest. */
export interface Version extends Pick<ClusterRow, 'snapshotHash' | 'observedAt' | 'error'> {
  readonly headHash: string;
  readonly headSequence: number;
}

/** Reads clusters' versions in one statement, with no lock. */
export async function readVersions(
  sql: Sql,
  ids: readonly string[],
): Promise<Map<string, Version>> {
  const rows = await sql<Version & { id: string }>(
    `SELECT id, head_hash AS "headHash", head_sequence::float8 AS "headSequence", snapshot_hash AS "snapshotHash",
       ${asMilliseconds('observed_at')} AS "observedAt", error FROM clusters WHERE id = ANY($1)`,
    [ids],
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/** It does not wait for the cluster's writer. */
export async function findCluster(sql: Session, id: string): Promise<StoredCluster | null> {
  return id === SERVICE_LOG ? null : sql.repository(StoredCluster).findOneBy({ id });
}

/** Call it under the cluster's lock. It returns whether the labels differ from those before. */
export async function labelCluster(sql: Session, id: string, labels: Labels): Promise<boolean> {
  if (isDeepStrictEqual((await findCluster(sql, id))!.labels, { ...labels })) return false;
  await sql.repository(StoredCluster).update({ id }, { labels });
  return true;
}

export async function lockCluster(sql: Sql, id: string): Promise<ClusterRow> {
  const [row] = await sql<ClusterRow>(
    `SELECT json_build_object('sequence', head_sequence, 'hash', head_hash) AS head,
       coalesce(${asMilliseconds('head_at')}, 0) AS "headAt", checkpoint_sequence::float8 AS "checkpointSequence",
       policy_hash AS "policyHash", snapshot_hash AS "snapshotHash", ${asMilliseconds('observed_at')} AS "observedAt",
       ${asMilliseconds('deleted_at')} AS "deletedAt",
       error, warnings, stores_use AS "storesUse", json_build_object('ordinary', held_ordinary_bytes, 'bulky', held_bulky_bytes) AS held,
       (SELECT json_build_object(
           'ordinary', coalesce(sum(held_ordinary_bytes), 0), 'bulky', coalesce(sum(held_bulky_bytes), 0))
         FROM clusters WHERE id <> $1) AS "heldElsewhere"
     FROM clusters WHERE id = $1 FOR NO KEY UPDATE`,
    [id],
    PREPARED,
  );
  if (row) return row;
  throw new BerthError(
    'STALE_SNAPSHOT',
    `The cluster "${id}" has gone from the database, as after a restore or a failover. If it is pushed, send its inventory again with putInventory.`,
  );
}

export async function updateCluster(sql: Sql, id: string, row: ClusterRow): Promise<void> {
  await sql(
    `UPDATE clusters SET head_sequence = $2, head_hash = $3, head_at = $4, checkpoint_sequence = $5,
       snapshot_hash = $6, observed_at = $7, error = $8, warnings = $9, policy_hash = $10,
       held_ordinary_bytes = $11, held_bulky_bytes = $12, stores_use = $13, deleted_at = $14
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
      row.storesUse,
      row.deletedAt === null ? null : new Date(row.deletedAt),
    ],
    PREPARED,
  );
}
