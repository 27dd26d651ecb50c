import { isDeepStrictEqual } from 'node:util';
import { compareIds } from '@berth/sdk';
import type { TokenEvent } from '../events.js';
import { SERVICE_LOG, type Head } from '../log.js';
import { openPool, reaching, sqlOn, type Sql } from '../postgres/sql.js';
import { ChainWalk } from './chain.js';
import { Findings } from './findings.js';
import { Projections } from './projections.js';

/** A position in a log, whose hash covers all entries before it. A null cluster is the log of tokens. */
export interface LogHead extends Head {
  readonly clusterId: string | null;
}

export type Verification = Awaited<ReturnType<typeof verifyOn>>;

export interface VerifyOptions {
  /** Left out, every log. */
  readonly clusterIds?: readonly string[];
  /** From earlier verifications, kept where the database's owner cannot change them. */
  readonly heads?: readonly LogHead[];
}

async function checkTokens(
  sql: Sql,
  logged: Map<string, TokenEvent>,
  findings: Findings,
): Promise<void> {
  const rows = await sql<TokenEvent & { expiry: Date | null }>(
    `SELECT CASE WHEN revoked_at IS NULL THEN 'token.created' ELSE 'token.revoked' END AS type,
       id AS "tokenId", name, role, cluster_ids AS "clusterIds", tenant, expires_at AS expiry
     FROM api_tokens`,
  );
  const stored = new Map<string, TokenEvent>(
    rows.map(({ expiry, ...row }) => [
      row.tokenId,
      { ...row, ...(expiry && { expiresAt: Number(expiry) }) },
    ]),
  );
  for (const [id, { name }] of new Map([...stored, ...logged])) {
    if (!isDeepStrictEqual(stored.get(id), logged.get(id)))
      findings.add('ROW_ALTERED', null, `The token "${name}" is not what the log gives.`);
  }
}

/** Returns how many kept heads match. A head that retention has deleted cannot be checked, which is a problem only if none can. */
function checkKeptHeads(
  kept: readonly Head[],
  hashes: ReadonlyMap<number, string>,
  prunedThrough: number,
  findings: Findings,
): number {
  const checkable = kept.filter(({ sequence }) => sequence >= prunedThrough);
  const wrong = checkable.filter(({ sequence, hash }) => hashes.get(sequence) !== hash);
  for (const { sequence } of wrong)
    findings.add(
      'KEPT_HEAD_MISMATCH',
      sequence,
      `Entry ${sequence} is not the one that was kept: the log has been rewritten or cut short.`,
    );
  if (checkable.length === 0 && kept.length > 0)
    findings.add(
      'KEPT_HEAD_PRUNED',
      prunedThrough,
      `The log begins after ${prunedThrough}, beyond every kept head. Keep heads more often than retention cuts.`,
    );
  return checkable.length - wrong.length;
}

async function verifyLog(sql: Sql, clusterId: string, kept: readonly Head[]) {
  const findings = new Findings();
  const walk = new ChainWalk(sql, clusterId, findings);
  const projections = new Projections(sql, clusterId, findings);
  const wanted = new Set(kept.map(({ sequence }) => sequence));
  const hashes = new Map<number, string>();
  const tokens = new Map<string, TokenEvent>();
  let entries = 0;
  for await (const page of walk.pages()) {
    entries += page.length;
    for (const { entry, event } of page) {
      if (wanted.has(entry.sequence)) hashes.set(entry.sequence, entry.hash);
      if ('tokenId' in event) tokens.set(event.tokenId, event);
    }
    await projections.check(page);
  }

  const { head, start } = walk;
  const prunedThrough = start.sequence;
  // Only the latest cut's hash is trusted, because the remaining entries are chained to it. An earlier cut's could be forged.
  hashes.set(start.sequence, start.hash);
  const [row] = await sql<Head & { latest: string | null }>(
    'SELECT head_sequence::float8 AS sequence, head_hash AS hash, snapshot_hash AS latest FROM clusters WHERE id = $1',
    [clusterId],
  );
  if (row?.sequence !== head.sequence || row.hash !== head.hash) {
    const recorded = row
      ? `the recorded head is entry ${row.sequence} with the hash ${row.hash}`
      : 'its cluster is gone';
    findings.add(
      'HEAD_MISMATCH',
      head.sequence,
      `The log ends at entry ${head.sequence}, and ${recorded}.`,
    );
  }
  await projections.finish(walk.ledger !== undefined);
  if (clusterId === SERVICE_LOG) await checkTokens(sql, tokens, findings);
  const snapshots = await projections.checkInputs(row?.latest ?? null);
  const keptHeadsMatched = checkKeptHeads(kept, hashes, prunedThrough, findings);

  const shownId = clusterId === SERVICE_LOG ? null : clusterId;
  const { count: problemCount, problems } = findings;
  return {
    clusterId: shownId,
    head: { clusterId: shownId, ...head },
    entries,
    snapshots,
    prunedThrough,
    keptHeadsMatched,
    problemCount,
    problems,
  };
}

async function verifyOn(sql: Sql, { clusterIds, heads = [] }: VerifyOptions) {
  const keptOf = (id: string) => heads.filter(({ clusterId }) => (clusterId ?? SERVICE_LOG) === id);
  const stored = await sql<{ id: string }>(
    [
      'SELECT id FROM clusters',
      ...['log_entries', 'decisions', 'reservations', 'actions'].map(
        (table) => `SELECT DISTINCT cluster_id FROM ${table}`,
      ),
    ].join(' UNION '),
  );
  const known = new Set([
    SERVICE_LOG,
    ...stored.map(({ id }) => id),
    ...heads.map(({ clusterId }) => clusterId ?? SERVICE_LOG),
  ]);
  const logs = [];
  for (const id of [...known].sort(compareIds)) {
    if (!clusterIds || clusterIds.includes(id)) logs.push(await verifyLog(sql, id, keptOf(id)));
  }
  return { intact: logs.every(({ problemCount }) => problemCount === 0), logs };
}

/** Checks the history as of one moment, while Berth goes on writing. It needs only the right to read. */
export async function verifyHistory(
  databaseUrl: string,
  options: VerifyOptions = {},
): Promise<Verification> {
  const pool = openPool(databaseUrl, 1, { query_timeout: undefined });
  try {
    const client = await reaching(pool.connect());
    try {
      const sql = sqlOn(client);
      await sql('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
      return await verifyOn(sql, options);
    } finally {
      client.release(true);
    }
  } finally {
    await pool.end();
  }
}
