import type { Sql } from '../database/sql.js';
import type { Decision, DecisionRecord } from './decision-record.js';
import type { Entry, PlanClosed } from './log.js';

/** Something that a decision is about. */
export interface Subject {
  readonly type: 'node' | 'workload' | 'pool';
  readonly subject: string;
  readonly decisionId: string;
}

export type Subjects = Partial<Record<Subject['type'], readonly string[]>>;

export interface IdempotencyKey {
  readonly tenant: string | null;
  readonly idempotencyKey: string;
}

interface DecisionRow {
  cluster_id: string;
  sequence: string;
  at: Date;
  actor: string;
  payload: DecisionRecord;
}

export function scopedKey({ tenant, idempotencyKey }: IdempotencyKey): string {
  return `${tenant ?? ''}\n${idempotencyKey}`;
}

/** `clauses` follow the FROM, in which `d` is the decisions table. */
export async function selectDecisions(sql: Sql, clauses: string, parameters: readonly unknown[]) {
  const rows = await sql<DecisionRow>(
    `SELECT e.cluster_id, e.sequence, e.at, e.actor, e.payload
     FROM decisions d JOIN log_entries e USING (cluster_id, sequence) ${clauses}`,
    parameters,
  );
  return rows.map((row): Decision => ({
    ...row.payload,
    clusterId: row.cluster_id,
    sequence: Number(row.sequence),
    createdAt: row.at.getTime(),
    actor: row.actor,
  }));
}

/** Locks the keys and returns their decisions. A key spans clusters, so a cluster's lock is not enough. */
export async function lockKeys(sql: Sql, keys: readonly IdempotencyKey[]): Promise<Decision[]> {
  if (keys.length === 0) return [];
  // In one order everywhere, so that two writers cannot deadlock.
  await sql(
    `SELECT pg_advisory_xact_lock(lock)
     FROM (SELECT hashtextextended(key, 0) AS lock FROM unnest($1::text[]) key ORDER BY 1) locks`,
    [keys.map(scopedKey)],
  );
  return selectDecisions(
    sql,
    `JOIN unnest($1::text[], $2::text[]) AS asked (tenant, key)
     ON coalesce(d.tenant, '') = asked.tenant AND d.idempotency_key = asked.key`,
    [keys.map(({ tenant }) => tenant ?? ''), keys.map(({ idempotencyKey }) => idempotencyKey)],
  );
}

/** `entries` has each decision's log entry. */
export async function insertDecisions(
  sql: Sql,
  decisions: readonly Decision[],
  entries: readonly Entry[],
): Promise<void> {
  if (decisions.length === 0) return;
  const lengths = new Map(entries.map(({ sequence, payload }) => [sequence, payload.length]));
  const rows = decisions.map((decision) => ({
    id: decision.id,
    cluster_id: decision.clusterId,
    sequence: decision.sequence,
    created_at: new Date(decision.createdAt),
    kind: decision.kind,
    outcome: decision.answer.outcome,
    strategy: decision.strategy.name,
    actor: decision.actor,
    tenant: decision.tenant,
    parent_id: decision.parentId,
    idempotency_key: decision.idempotencyKey,
    snapshot_hash: decision.snapshotHash,
    payload_length: lengths.get(decision.sequence),
  }));
  await sql('INSERT INTO decisions SELECT * FROM json_populate_recordset(NULL::decisions, $1)', [
    JSON.stringify(rows),
  ]);
}

export async function insertSubjects(sql: Sql, subjects: readonly Subject[]): Promise<void> {
  if (subjects.length === 0) return;
  await sql(
    `INSERT INTO decision_subjects (type, subject, decision_id)
     SELECT * FROM json_to_recordset($1) AS given (type text, subject text, "decisionId" uuid)
     ON CONFLICT DO NOTHING`,
    [JSON.stringify(subjects)],
  );
}

async function closedBy(sql: Sql, decisionId: string): Promise<string | null> {
  const [row] = await sql<{ closed_by: string | null }>(
    'SELECT closed_by FROM decisions WHERE id = $1',
    [decisionId],
  );
  return row!.closed_by;
}

/** Nobody has executed or cancelled it. */
export async function isOpenPlan(sql: Sql, decisionId: string): Promise<boolean> {
  return (await closedBy(sql, decisionId)) === null;
}

export async function wasExecuted(sql: Sql, decisionId: string): Promise<boolean> {
  return (await closedBy(sql, decisionId)) === 'decision.executed';
}

export async function closePlan(sql: Sql, { type, decisionId }: PlanClosed): Promise<void> {
  await sql('UPDATE decisions SET closed_by = $2 WHERE id = $1', [decisionId, type]);
}
