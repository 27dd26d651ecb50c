import type { SnapshotIndex } from '@berth/engine';
import type { Sql } from '../postgres/sql.js';

/** Stores the names that are new since the `replaced` snapshot. */
export async function saveNodeNames(
  sql: Sql,
  clusterId: string,
  { snapshot }: SnapshotIndex,
  replaced: SnapshotIndex,
): Promise<void> {
  const nameBefore = (id: string) => replaced.snapshot.nodes[replaced.nodePosition(id) ?? -1]?.name;
  const renamed = snapshot.nodes.filter(({ id, name }) => name !== nameBefore(id));
  if (renamed.length === 0) return;
  await sql(
    `INSERT INTO node_names (cluster_id, node_id, name) SELECT $1, * FROM unnest($2::text[], $3::text[])
     ON CONFLICT (cluster_id, node_id) DO UPDATE SET name = excluded.name`,
    [clusterId, renamed.map(({ id }) => id), renamed.map(({ id, name = id }) => name)],
  );
}
