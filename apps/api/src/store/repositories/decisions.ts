import { notFound } from '../../platform/errors.js';
import { nextTurn } from '../../platform/pace.js';
import type { Decision, DecisionRecord, Logged } from '../decision-record.js';
import { DecisionState } from '../entities/decision.entity.js';
import type { PlanClosed } from '../events.js';
import type { Entry } from '../log.js';
import type { OtherClusters } from '../other-clusters.js';
import type { Session } from '../postgres/session.js';
import { asMilliseconds, PREPARED, insertRows, type Sql } from '../postgres/sql.js';
import { together } from '../postgres/together.js';
import { requirePolicy, loadPolicies } from './policies.js';

export interface IdempotencyKey {
  readonly tenant: string | null;
  readonly idempotencyKey: string;
}

type Row = Omit<Logged, 'policy'> & { payload: string; others: OtherClusters | null };

/** A longer payload waits for a turn before it is parsed. */
const SHORT_LENGTH = 64 * 1024;

/** Gives those that exist, in the order of `ids`. */
export async function findDecisions(sql: Sql, ids: readonly string[]): Promise<Decision[]> {
  if (ids.length === 0) return [];
  const rows = await sql<Row>(
    `SELECT e.cluster_id AS "clusterId", e.sequence::float8, ${asMilliseconds('e.at')} AS "createdAt",
       e.actor, e.payload::text, d.other_clusters::json AS others
     FROM decisions d JOIN log_entries e ON e.id = d.id
     WHERE d.id = ANY($1::uuid[]) ORDER BY array_position($1::uuid[], d.id)`,
    [ids],
  );
  const decisions = [];
  for (const { payload, others, ...logged } of rows) {
    if (payload.length > SHORT_LENGTH) await nextTurn(logged.clusterId);
    decisions.push({
      ...(JSON.parse(payload) as DecisionRecord),
      ...(others && { otherClusters: others.verdicts, otherClusterCount: others.count }),
      ...logged,
    });
  }
  const hashes = decisions.map(({ policyHash }) => policyHash);
  const policies = await loadPolicies(sql, hashes);
  return decisions.map((one) => ({ ...one, policy: requirePolicy(policies, one.policyHash) }));
}

const HEADER_COLUMNS = {
  id: 'id',
  clusterId: 'cluster_id',
  kind: 'kind',
  createdAt: asMilliseconds('created_at'),
  actor: 'actor',
  tenant: 'tenant',
  strategy: 'strategy',
  outcome: 'outcome',
  parentId: 'parent_id',
  snapshotHash: 'snapshot_hash',
};

/** Postgres has to parse the payload for each of these, so they are read only when they are wanted. */
const HEADER_PATHS = { summary: '{answer,summary}', strategyVersion: '{strategy,version}' };

export const HEADER_FIELDS = Object.keys({ ...HEADER_COLUMNS, ...HEADER_PATHS });

/** What can be read of a decision without loading it. It has the other `HEADER_FIELDS` too, as GraphQL shows them. */
export type DecisionHeader = Pick<Decision, 'id' | 'clusterId' | 'kind' | 'tenant'> & {
  readonly length: number;
};

/** Gives those that exist, in the order of `ids`. */
export function findDecisionHeaders(sql: Sql, ids: readonly string[], wanted: ReadonlySet<string>) {
  const fromPayload = Object.entries(HEADER_PATHS)
    .filter(([field]) => wanted.has(field))
    .map(([field, path]) => [
      field,
      `(SELECT payload #>> '${path}' FROM log_entries e WHERE e.id = d.id)`,
    ]);
  const columns = [...Object.entries(HEADER_COLUMNS), ...fromPayload].map(
    ([field, value]) => `${value} AS "${field}"`,
  );
  return sql<DecisionHeader>(
    `SELECT ${columns.join(', ')}, payload_length AS length
     FROM unnest($1::uuid[]) WITH ORDINALITY AS page (id, nth) JOIN decisions d USING (id) ORDER BY nth`,
    [ids],
  );
}

/** Gives the columns of a decision's row that follow from its log entry alone. */
export function decisionRow(decision: DecisionRecord & Omit<Logged, 'policy'>) {
  return {
    id: decision.id,
    cluster_id: decision.clusterId,
    sequence: decision.sequence,
    based_on: decision.kind === 'PLACE' ? decision.sequence - 1 : decision.plannedOn.head.sequence,
    created_at: new Date(decision.createdAt),
    kind: decision.kind,
    outcome: decision.answer.outcome,
    strategy: decision.strategy.name,
    actor: decision.actor,
    tenant: decision.tenant,
    parent_id: decision.parentId,
    idempotency_key: decision.idempotencyKey,
    snapshot_hash: decision.snapshotHash,
  };
}

/** The decisions that have these keys, oldest first. A key has at most one in each cluster. */
export async function findKeyed(sql: Sql, keys: readonly IdempotencyKey[]): Promise<Decision[]> {
  const used = await sql<{ id: string }>(
    `SELECT d.id FROM unnest($1::text[], $2::text[]) AS asked (tenant, key), LATERAL (
       SELECT id FROM decisions WHERE coalesce(tenant, '') = asked.tenant AND idempotency_key = asked.key OFFSET 0) d`,
    [keys.map(({ tenant }) => tenant ?? ''), keys.map(({ idempotencyKey }) => idempotencyKey)],
  );
  return findDecisions(sql, used.map(({ id }) => id).sort());
}

/** Locks the keys for this transaction and finds their decisions. A key spans clusters, so a cluster's lock is not enough. */
export async function lockKeys(sql: Sql, keys: readonly IdempotencyKey[]): Promise<Decision[]> {
  if (keys.length === 0) return [];
  const [, keyed] = await together(
    // The locks are taken in sorted order, so that two writers cannot deadlock.
    sql(
      `SELECT count(pg_advisory_xact_lock(lock))
       FROM (SELECT hashtextextended(key, 0) AS lock FROM unnest($1::text[]) key ORDER BY 1) locks`,
      [keys.map(({ tenant, idempotencyKey }) => `${tenant ?? ''}\n${idempotencyKey}`)],
      PREPARED,
    ),
    findKeyed(sql, keys),
  );
  return keyed;
}

/** `entries` has each decision's log entry, and `otherClusters` the texts to store beside them, by id. */
export async function insertDecisions(
  sql: Sql,
  decisions: readonly Decision[],
  entries: readonly Entry[],
  otherClusters: ReadonlyMap<string, string>,
): Promise<void> {
  if (decisions.length === 0) return;
  const lengths = new Map(entries.map(({ sequence, payload }) => [sequence, payload.length]));
  const rows = decisions.map((decision) => ({
    payload_length: lengths.get(decision.sequence)! + (otherClusters.get(decision.id)?.length ?? 0),
    other_clusters: otherClusters.get(decision.id),
    ...decisionRow(decision),
  }));
  await insertRows(sql, 'decisions', rows);
}

/** Says how a plan was closed. It is null while nobody has executed or cancelled the plan. */
export async function closedBy(sql: Session, id: string): Promise<DecisionState['closedBy']> {
  const plan = await sql.repository(DecisionState).findOneBy({ id });
  if (plan) return plan.closedBy;
  throw notFound('decisionId', 'retention has just removed this plan; plan again');
}

/** Gives the ids of a decision, its fallbacks, and theirs. */
export async function descendantsOf(sql: Sql, decisionId: string): Promise<Set<string>> {
  const rows = await sql<{ id: string }>(
    `WITH RECURSIVE chain (id) AS (SELECT $1::uuid UNION SELECT d.id FROM decisions d JOIN chain ON d.parent_id = chain.id)
     TABLE chain`,
    [decisionId],
  );
  return new Set(rows.map(({ id }) => id));
}

export async function closePlan(sql: Sql, { type, decisionId }: PlanClosed): Promise<void> {
  await sql('UPDATE decisions SET closed_by = $2 WHERE id = $1', [decisionId, type]);
}
