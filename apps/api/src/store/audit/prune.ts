// Cuts the oldest entries off a cluster's log, so that the rest still verifies and replays.
import type { Ledger } from '@berth/engine';
import { SYSTEM_ACTOR, type Head } from '../log.js';
import type { Sql } from '../postgres/sql.js';
import { PERIOD_LOCK } from '../repositories/backtests.js';
import { saveCheckpoint } from '../repositories/checkpoints.js';
import { collectSnapshots } from '../repositories/snapshots.js';
import type { ClusterTransaction } from '../writer/cluster-transaction.js';
import { ChainWalk, readLastCut } from './chain.js';
import { Findings } from './findings.js';
import { Projections } from './projections.js';

/** Bounds how long one cut holds the cluster's lock. */
const MAX_CUT = 5000;

/** Lists the decisions whose reservations or actions have not ended. */
export function activeDecisions(ledger: Ledger): string[] {
  const active = [...ledger.reservations.values(), ...ledger.unfinished];
  return [...new Set(active.map(({ decisionId }) => decisionId))];
}

/** Finds how far the log may be cut, up to `limit`, so that every remaining decision can still be replayed. */
async function safeEnd(
  sql: Sql,
  clusterId: string,
  limit: number,
  active: readonly string[],
): Promise<number> {
  const [row] = await sql<{ bound: number | null }>(
    `SELECT least(
       (SELECT min(based_on) FROM decisions WHERE id = ANY($3::uuid[])),
       (SELECT min(based_on) FROM decisions WHERE cluster_id = $1 AND kind <> 'PLACE' AND sequence > $2),
       (SELECT min(first_sequence) - 1 FROM backtests WHERE cluster_id = $1 AND status IN ('QUEUED', 'RUNNING'))
     )::float8 AS bound`,
    [clusterId, limit, active],
  );
  return row!.bound !== null && row!.bound < limit
    ? safeEnd(sql, clusterId, row!.bound, active)
    : limit;
}

async function prunedThrough(sql: Sql, clusterId: string): Promise<number> {
  return (await readLastCut(sql, clusterId))?.through ?? 0;
}

export interface Cut {
  readonly after: number;
  readonly end: Head;
  readonly ledger: Ledger;
}

/** The next cut of entries from before `cutoff`, if there is one. It throws rather than cut away evidence of tampering. */
export async function planCut(
  sql: Sql,
  clusterId: string,
  cutoff: number,
  active: readonly string[],
): Promise<Cut | undefined> {
  const after = await prunedThrough(sql, clusterId);
  const oldest = await sql<{ sequence: number; type: string; isOld: boolean }>(
    'SELECT sequence::float8, type, at < $2 AS "isOld" FROM log_entries e WHERE cluster_id = $1 ORDER BY e.sequence LIMIT $3',
    [clusterId, new Date(cutoff), MAX_CUT],
  );
  const firstYoung = oldest.findIndex(({ isOld }) => !isOld);
  const old = firstYoung < 0 ? oldest : oldest.slice(0, firstYoung);
  if (old.length === 0) return undefined;
  const through = await safeEnd(sql, clusterId, old.at(-1)!.sequence, active);
  // Each cut leaves an entry, and cutting only those would go on for ever.
  if (!old.some(({ sequence, type }) => sequence <= through && type !== 'history.pruned'))
    return undefined;

  const findings = new Findings();
  const walk = new ChainWalk(sql, clusterId, findings);
  const projections = new Projections(sql, clusterId, findings);
  for await (const page of walk.pages(through)) await projections.check(page);
  await projections.checkInputs(null);
  // Another replica has cut meanwhile, which from here looks like missing entries.
  if ((await prunedThrough(sql, clusterId)) !== after) return undefined;
  if (findings.count > 0)
    throw new Error(
      `Retention has stopped, because the log does not verify. ${findings.problems[0]!.message}`,
    );
  return { after, end: walk.head, ledger: walk.ledger! };
}

/** Does nothing, and returns false, when the cut no longer holds. */
export async function makeCut(
  transaction: ClusterTransaction,
  clusterId: string,
  { after, end, ledger }: Cut,
  retentionDays: number,
): Promise<boolean> {
  const { sql } = transaction;
  const through = end.sequence;
  const isSafe = async () =>
    (await safeEnd(
      sql,
      clusterId,
      through,
      activeDecisions(transaction.context().state.ledger),
    )) === through;
  const [lock] = await sql<{ isOurs: boolean }>(
    `SELECT pg_try_advisory_xact_lock(${PERIOD_LOCK}) AS "isOurs"`,
    [clusterId],
  );
  if (!lock!.isOurs || (await prunedThrough(sql, clusterId)) !== after || !(await isSafe()))
    return false;

  const checkpointHash = await saveCheckpoint(sql, clusterId, through, ledger);
  transaction.audit(SYSTEM_ACTOR, {
    type: 'history.pruned',
    through,
    hash: end.hash,
    checkpointHash,
    retentionDays,
  });
  // A trigger allows entries to be deleted only once the `history.pruned` entry is stored.
  transaction.afterFlush(async () => {
    // Throwing rolls the group back, and the writer then runs its requests one by one.
    if (!(await isSafe())) throw new Error('A request of the same group needs what was to be cut');
    const snapshots = await sql<{ hash: string }>(
      `WITH entries AS (DELETE FROM log_entries WHERE cluster_id = $1 AND sequence <= $2 RETURNING id),
         decided AS (DELETE FROM decisions WHERE id IN (TABLE entries) RETURNING id, snapshot_hash),
         _subjects AS (DELETE FROM subjects WHERE entry_id IN (TABLE entries)),
         _reservations AS (DELETE FROM reservations WHERE decision_id IN (SELECT id FROM decided)),
         _actions AS (DELETE FROM actions WHERE cluster_id = $1 AND decision_id IN (SELECT id FROM decided)),
         _checkpoints AS (DELETE FROM checkpoints WHERE cluster_id = $1 AND sequence < $2)
       SELECT DISTINCT snapshot_hash AS hash FROM decided`,
      [clusterId, through],
    );
    await collectSnapshots(
      sql,
      clusterId,
      snapshots.map(({ hash }) => hash),
      transaction.row.snapshotHash ?? '',
    );
  });
  return true;
}
