import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Ledger, type LedgerCheckpoint } from '@berth/engine';
import type { Sql } from '../database/sql.js';
import { readLedgerEvents } from './log.js';

const MIN_ENTRIES_BETWEEN = 1000;
const ENTRIES_PER_LEDGER_ITEM = 4;

/** A larger ledger is saved less often, so that the cost per entry stays the same. */
export function checkpointIsDue(entriesSinceLast: number, ledger: Ledger): boolean {
  return entriesSinceLast >= Math.max(MIN_ENTRIES_BETWEEN, ENTRIES_PER_LEDGER_ITEM * ledger.size);
}

export async function saveCheckpoint(
  sql: Sql,
  clusterId: string,
  sequence: number,
  ledger: Ledger,
) {
  const data = await promisify(gzip)(JSON.stringify(ledger.checkpoint()));
  await sql('INSERT INTO checkpoints (cluster_id, sequence, ledger) VALUES ($1, $2, $3)', [
    clusterId,
    sequence,
    data,
  ]);
}

/** The ledger as it stood after entry `sequence`: the checkpoint before it, plus the log. */
export async function loadLedger(sql: Sql, clusterId: string, sequence: number): Promise<Ledger> {
  const [saved] = await sql<{ sequence: string; ledger: Buffer }>(
    `SELECT sequence, ledger FROM checkpoints
     WHERE cluster_id = $1 AND sequence <= $2 ORDER BY sequence DESC LIMIT 1`,
    [clusterId, sequence],
  );
  const json = saved && (await promisify(gunzip)(saved.ledger)).toString();
  const ledger = new Ledger(json ? (JSON.parse(json) as LedgerCheckpoint) : undefined);
  const events = await readLedgerEvents(sql, clusterId, Number(saved?.sequence ?? 0), sequence);
  for (const event of events) ledger.apply(event);
  return ledger;
}
