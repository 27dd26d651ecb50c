import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { Ledger, type LedgerCheckpoint } from '@berth/engine';
import type { Sql } from '../database/sql.js';
import { sha256 } from './hash.js';
import { HistoryGone, readLedgerEvents } from './log.js';

const MIN_ENTRIES_BETWEEN = 1000;
const ENTRIES_PER_LEDGER_ITEM = 4;

/** A larger ledger is saved less often, so that the cost per entry stays the same. */
export function checkpointIsDue(entriesSinceLast: number, ledger: Ledger): boolean {
  return entriesSinceLast >= Math.max(MIN_ENTRIES_BETWEEN, ENTRIES_PER_LEDGER_ITEM * ledger.size);
}

/** Returns the hash of its text. */
export async function saveCheckpoint(
  sql: Sql,
  clusterId: string,
  sequence: number,
  ledger: Ledger,
): Promise<string> {
  const json = JSON.stringify(ledger.checkpoint());
  await sql(
    `INSERT INTO checkpoints (cluster_id, sequence, ledger) VALUES ($1, $2, $3)
     ON CONFLICT (cluster_id, sequence) DO UPDATE SET ledger = $3`,
    [clusterId, sequence, await promisify(gzip)(json, { level: constants.Z_BEST_SPEED })],
  );
  return sha256(json);
}

/** The last one at or before `sequence`. */
export async function readCheckpoint(sql: Sql, clusterId: string, sequence: number) {
  const [saved] = await sql<{ sequence: string; ledger: Buffer }>(
    `SELECT sequence, ledger FROM checkpoints
     WHERE cluster_id = $1 AND sequence <= $2 ORDER BY sequence DESC LIMIT 1`,
    [clusterId, sequence],
  );
  return (
    saved && {
      sequence: Number(saved.sequence),
      json: (await promisify(gunzip)(saved.ledger)).toString(),
    }
  );
}

export function ledgerFrom(json: string | undefined): Ledger {
  return new Ledger(json === undefined ? undefined : (JSON.parse(json) as LedgerCheckpoint));
}

/** The ledger as it stood after entry `sequence`: the checkpoint before it, plus the log. */
export async function loadLedger(sql: Sql, clusterId: string, sequence: number): Promise<Ledger> {
  const load = async () => {
    const saved = await readCheckpoint(sql, clusterId, sequence);
    const ledger = ledgerFrom(saved?.json);
    for await (const page of readLedgerEvents(sql, clusterId, saved?.sequence ?? 0, sequence))
      for (const event of page) ledger.apply(event);
    return ledger;
  };
  // Retention may have replaced the checkpoint between the two reads.
  return load().catch((error: unknown) =>
    error instanceof HistoryGone ? load() : Promise.reject(error),
  );
}
