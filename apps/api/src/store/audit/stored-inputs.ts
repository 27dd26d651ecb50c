import { unlessOutage, type Sql } from '../postgres/sql.js';
import { loadPolicies } from '../repositories/policies.js';
import { readSnapshotChunks } from '../repositories/snapshots.js';
import type { Findings } from './findings.js';
import type { Projections } from './projections.js';

/** Checks the snapshots and policies that decisions name. Returns how many snapshots there are. */
export async function checkStoredInputs(
  sql: Sql,
  clusterId: string,
  { snapshots, policies }: Projections,
  latest: string | null,
  findings: Findings,
) {
  const named: Map<string, number | null> = new Map([
    ...(latest === null ? [] : [[latest, null] as const]),
    ...snapshots,
  ]);
  for (const [hash, sequence] of named) {
    if (!(await readSnapshotChunks(sql, clusterId, hash).catch(unlessOutage)))
      findings.add('SNAPSHOT_ALTERED', sequence, `The snapshot ${hash} is missing or altered.`);
  }
  const found = await loadPolicies(sql, policies.keys());
  for (const [hash, sequence] of policies) {
    if (!found.has(hash))
      findings.add('POLICY_ALTERED', sequence, `The policy ${hash} is missing or altered.`);
  }
  return named.size;
}
