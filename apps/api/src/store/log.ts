// A cluster's history: one sequenced, hash-chained list of events.
import type { LedgerEvent } from '@berth/engine';
import type { Sql } from '../database/sql.js';
import type { DecisionRecord } from './decision-record.js';
import { sha256 } from './hash.js';

/** The actor of what no client asked for, such as an expiry. */
export const SYSTEM_ACTOR = 'berth';
/** The actor of what a cluster's schedule plans and executes. */
export const SCHEDULE_ACTOR = 'schedule';

export interface PlanClosed {
  readonly type: 'decision.executed' | 'decision.cancelled';
  readonly decisionId: string;
}

/** Events for the record alone: they leave the ledger as it is. */
export type AuditEvent =
  | ({ readonly type: 'decision.made' } & DecisionRecord)
  | PlanClosed
  | { readonly type: 'action.requested'; readonly actionId: string }
  | { readonly type: 'inventory.pushed'; readonly snapshotHash: string }
  | {
      readonly type: 'snapshot.stale';
      readonly observedAt: number | null;
      readonly error: string | null;
    };

const AUDIT_TYPES: readonly AuditEvent['type'][] = [
  'decision.made',
  'decision.executed',
  'decision.cancelled',
  'action.requested',
  'inventory.pushed',
  'snapshot.stale',
];

export interface Head {
  readonly sequence: number;
  readonly hash: string;
}

export interface Entry extends Head {
  readonly at: string;
  readonly type: string;
  readonly actor: string;
  readonly payload: string;
}

/** The entry that follows `head`. Its hash covers every column and the hash before it. */
export function nextEntry(
  clusterId: string,
  head: Head,
  time: number,
  actor: string,
  { type, ...fields }: LedgerEvent | AuditEvent,
): Entry {
  const sequence = head.sequence + 1;
  const at = new Date(time).toISOString();
  const payload = JSON.stringify(fields);
  const hash = sha256([head.hash, clusterId, sequence, at, type, actor, payload].join('\n'));
  return { sequence, at, type, actor, payload, hash };
}

export async function insertEntries(sql: Sql, clusterId: string, entries: readonly Entry[]) {
  const column = (name: keyof Entry) => entries.map((entry) => entry[name]);
  // The payloads go as one JSON array, which spares escaping each; its elements keep their text.
  await sql(
    `INSERT INTO log_entries (cluster_id, sequence, at, type, actor, hash, payload)
     SELECT $1, * FROM ROWS FROM (
       unnest($2::bigint[]), unnest($3::timestamptz[]), unnest($4::text[]), unnest($5::text[]),
       unnest($6::text[]), json_array_elements($7::json))`,
    [
      clusterId,
      ...(['sequence', 'at', 'type', 'actor', 'hash'] as const).map(column),
      `[${column('payload').join(',')}]`,
    ],
  );
}

/** The events that changed the ledger after sequence `after`, up to and including `through`. */
export async function readLedgerEvents(
  sql: Sql,
  clusterId: string,
  after: number,
  through: number,
) {
  const rows = await sql<{ type: string; payload: object }>(
    `SELECT type, payload FROM log_entries
     WHERE cluster_id = $1 AND sequence > $2 AND sequence <= $3 AND type <> ALL($4) ORDER BY sequence`,
    [clusterId, after, through, AUDIT_TYPES],
  );
  return rows.map(({ type, payload }) => ({ type, ...payload }) as LedgerEvent);
}

/** False after the database was restored to a history that `head` is not part of. */
export async function logContains(sql: Sql, clusterId: string, head: Head): Promise<boolean> {
  if (head.sequence === 0) return true;
  const rows = await sql(
    'SELECT FROM log_entries WHERE cluster_id = $1 AND sequence = $2 AND hash = $3',
    [clusterId, head.sequence, head.hash],
  );
  return rows.length > 0;
}

export async function readHeadSequence(sql: Sql, clusterId: string): Promise<number> {
  const [row] = await sql<{ head_sequence: string }>(
    'SELECT head_sequence FROM clusters WHERE id = $1',
    [clusterId],
  );
  return Number(row?.head_sequence ?? 0);
}

/** An action's id for each change of status after sequence `after`, and how far the log was read. */
export async function readChangedActions(sql: Sql, clusterId: string, after: number) {
  const through = await readHeadSequence(sql, clusterId);
  if (through === after) return { changes: [], through };
  const rows = await sql<{ id: string }>(
    `SELECT payload ->> 'actionId' AS id FROM log_entries
     WHERE cluster_id = $1 AND sequence > $2 AND sequence <= $3
       AND type IN ('action.queued', 'action.started', 'action.ended') ORDER BY sequence`,
    [clusterId, after, through],
  );
  return { changes: rows.map(({ id }) => id), through };
}
