import type { ApiToken } from '../entities/api-token.entity.js';
import type { HistoryLost, TokenEvent } from '../events.js';
import { nextEntry, SERVICE_LOG } from '../log.js';
import type { Sql } from '../postgres/sql.js';
import { lockCluster, updateCluster } from '../repositories/clusters.js';
import { insertEntries } from '../repositories/log-entries.js';

/** Call it in the transaction that creates or revokes the token. */
export async function logTokenChange(
  sql: Sql,
  time: number,
  actor: string,
  type: TokenEvent['type'],
  { id: tokenId, name, role, clusterIds, tenant, expiresAt }: ApiToken,
): Promise<void> {
  const expiry = expiresAt && { expiresAt: expiresAt.getTime() };
  const event = { type, tokenId, name, role, clusterIds, tenant, ...expiry };
  await appendToServiceLog(sql, time, actor, event);
}

export async function appendToServiceLog(
  sql: Sql,
  time: number,
  actor: string,
  event: TokenEvent | HistoryLost,
): Promise<void> {
  const row = await lockCluster(sql, SERVICE_LOG);
  const entry = nextEntry(SERVICE_LOG, row.head, time, actor, event);
  await insertEntries(sql, SERVICE_LOG, [entry]);
  await updateCluster(sql, SERVICE_LOG, { ...row, head: entry, headAt: time });
}
