import type { Sql } from '../postgres/sql.js';
import { lockCluster, updateCluster } from '../repositories/clusters.js';
import type { TokenEvent } from '../events.js';
import { nextEntry, SERVICE_LOG } from '../log.js';
import { insertEntries } from '../repositories/log-entries.js';

/** Call it in the transaction that makes the change. */
export async function appendToServiceLog(
  sql: Sql,
  time: number,
  actor: string,
  event: TokenEvent,
): Promise<void> {
  const row = await lockCluster(sql, SERVICE_LOG);
  const entry = nextEntry(SERVICE_LOG, row.head, time, actor, event);
  await insertEntries(sql, SERVICE_LOG, [entry]);
  await updateCluster(sql, SERVICE_LOG, { ...row, head: entry, headAt: time });
}
