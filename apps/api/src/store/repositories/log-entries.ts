import { AUDIT_TYPES, ledgerEventsOf, type LogEvent } from '../events.js';
import type { Entry, Head } from '../log.js';
import { PREPARED, type Sql } from '../postgres/sql.js';

export async function insertEntries(sql: Sql, clusterId: string, entries: readonly Entry[]) {
  if (entries.length === 0) return;
  const column = (name: keyof Entry) => entries.map((entry) => entry[name]);
  // The payloads go as one JSON array, which spares escaping each; its elements keep their text.
  await sql(
    `INSERT INTO log_entries (cluster_id, sequence, at, type, actor, hash, id, decision_id, payload)
     SELECT $1, * FROM ROWS FROM (
       unnest($2::bigint[]), unnest($3::timestamptz[]), unnest($4::text[]), unnest($5::text[]),
       unnest($6::text[]), unnest($7::uuid[]), unnest($8::uuid[]), json_array_elements($9::json))`,
    [
      clusterId,
      ...(['sequence', 'at', 'type', 'actor', 'hash', 'id', 'decisionId'] as const).map(column),
      `[${column('payload').join(',')}]`,
    ],
    PREPARED,
  );
}

/** Selects an `Entry` from `log_entries e`. Microseconds are kept, so that an edited time fails its hash. */
export const ENTRY_COLUMNS = `e.id, e.sequence::float8, e.type, e.actor, e.payload::text, e.hash, e.decision_id AS "decisionId",
  regexp_replace(to_char(e.at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US'), '000$', '') || 'Z' AS at`;

const PAGE_SIZE = 500;
/** A page of very large entries ends early. */
const PAGE_LENGTH = 2 * 1024 * 1024;

/**
 * A FROM item `e` with the next page of the cluster $1, after sequence $2 and through $3. It goes by
 * the length of the text, which can be a hundred times what Postgres stores.
 */
const NEXT_PAGE = `(
  SELECT * FROM (
    SELECT *, sum(length) OVER (ORDER BY sequence) - length AS length_before FROM (
      SELECT l.*, d.kind, coalesce(d.payload_length, octet_length(l.payload::text)) AS length
      FROM (SELECT * FROM log_entries WHERE cluster_id = $1 AND sequence > $2 AND sequence <= $3
        ORDER BY sequence LIMIT ${PAGE_SIZE}) l
      LEFT JOIN LATERAL (SELECT kind, payload_length FROM decisions WHERE id = l.id LIMIT 1) d ON l.type = 'decision.made'
      OFFSET 0) measured) summed
  WHERE length_before < ${PAGE_LENGTH}) e`;

/** A stretch of a cluster's log, a page at a time, so that any length takes the same memory. */
export async function* readEntries(
  sql: Sql,
  clusterId: string,
  after: number,
  through = Number.MAX_SAFE_INTEGER,
) {
  for (let sequence = after; ;) {
    const page = await sql<Entry>(`SELECT ${ENTRY_COLUMNS} FROM ${NEXT_PAGE} ORDER BY e.sequence`, [
      clusterId,
      sequence,
      through,
    ]);
    if (page.length === 0) return;
    yield page;
    sequence = page.at(-1)!.sequence;
  }
}

/** Retention has taken entries that were still to be read. */
export class HistoryGone extends Error {
  constructor(clusterId: string, sequence: number) {
    super(`Entry ${sequence} of "${clusterId}" is no longer in the log`);
  }
}

/** The events that changed the ledger after sequence `after`, up to and including `through`, a page at a time. */
export async function* readLedgerEvents(
  sql: Sql,
  clusterId: string,
  after: number,
  through: number,
) {
  for (let from = after; from < through;) {
    // Every entry's sequence is read, even where its payload is not, so that a gap in the log is noticed.
    const rows = await sql<{ sequence: number; type: string; payload: object | null }>(
      `SELECT sequence::float8, type, CASE WHEN type <> ALL($4) OR kind = 'PLACE' THEN payload END AS payload
       FROM ${NEXT_PAGE} ORDER BY e.sequence`,
      [clusterId, from, through, AUDIT_TYPES],
    );
    if (rows[0]?.sequence !== from + 1) throw new HistoryGone(clusterId, from + 1);
    from = rows.at(-1)!.sequence;
    yield rows.flatMap(({ type, payload }) =>
      payload ? ledgerEventsOf({ type, ...payload } as LogEvent) : [],
    );
  }
}

/** Returns false if the database has been restored to a history that `head` is not part of. */
export async function logContains(sql: Sql, clusterId: string, head: Head): Promise<boolean> {
  if (head.sequence === 0) return true;
  const rows = await sql(
    'SELECT FROM log_entries WHERE cluster_id = $1 AND sequence = $2 AND hash = $3',
    [clusterId, head.sequence, head.hash],
  );
  return rows.length > 0;
}

/** Gives an action's id for each change of status after sequence `after`, up to and including `through`. */
export async function readChangedActions(
  sql: Sql,
  clusterId: string,
  after: number,
  through: number,
) {
  if (through === after) return [];
  const rows = await sql<{ id: string }>(
    `SELECT payload ->> 'actionId' AS id FROM log_entries
     WHERE cluster_id = $1 AND sequence > $2 AND sequence <= $3
       AND type IN ('action.queued', 'action.started', 'action.ended') ORDER BY sequence`,
    [clusterId, after, through],
  );
  return rows.map(({ id }) => id);
}
