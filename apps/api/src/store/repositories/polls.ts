// Which replica polls each cluster. It is kept apart from `clusters`, whose rows the writers lock.
import type { Sql } from '../postgres/sql.js';

export interface Bid {
  readonly clusterId: string;
  readonly seconds: number;
  /** This replica has trouble reading the backend, so any other that has none goes first. */
  readonly ailing: boolean;
}

/** A holder renews every second, so one that has missed this many is not waited for. */
const IS_RESPONSIVE = "NOT ailing AND renewed_at > now() - interval '3 seconds'";

/** Takes or renews leases, and returns the clusters that are now the owner's. */
export async function claimPolls(sql: Sql, owner: string, bids: readonly Bid[]) {
  // In order, so that two replicas cannot deadlock.
  const held = await sql<{ cluster_id: string }>(
    `INSERT INTO polls AS p (cluster_id, owner, renewed_at, lease_until, ailing)
     SELECT "clusterId", $1, now(), now() + make_interval(secs => seconds), ailing
     FROM json_to_recordset($2) AS bid ("clusterId" text, seconds float8, ailing boolean) ORDER BY 1
     ON CONFLICT (cluster_id) DO UPDATE
       SET owner = $1, renewed_at = now(), lease_until = excluded.lease_until, ailing = excluded.ailing
       WHERE p.owner IS NULL OR p.owner = $1 OR p.lease_until < now() OR (p.ailing AND NOT excluded.ailing)
     RETURNING cluster_id`,
    [owner, JSON.stringify(bids)],
  );
  return new Set(held.map((row) => row.cluster_id));
}

export async function releasePolls(sql: Sql, owner: string, kept: readonly string[]) {
  await sql(
    `UPDATE polls SET owner = NULL WHERE cluster_id IN
       (SELECT cluster_id FROM polls WHERE owner = $1 AND cluster_id <> ALL($2) ORDER BY 1 FOR UPDATE)`,
    [owner, kept],
  );
}

export async function isPolled(sql: Sql, clusterId: string): Promise<boolean> {
  const held = await sql(
    'SELECT FROM polls WHERE cluster_id = $1 AND owner IS NOT NULL AND lease_until > now()',
    [clusterId],
  );
  return held.length > 0;
}

/** A request to a cluster's holder for a read. Numbers rise, so one read answers all before it. */
export interface ReadRequest {
  readonly clusterId: string;
  readonly holder: string;
  readonly number: string;
}

const REQUEST_COLUMNS = 'cluster_id AS "clusterId", owner AS holder, asked AS number';

/** Undefined when no other replica is fit to answer. */
export async function requestRead(sql: Sql, clusterId: string, asker: string) {
  const [request] = await sql<ReadRequest>(
    `UPDATE polls SET asked = asked + 1 WHERE cluster_id = $1 AND owner <> $2 AND ${IS_RESPONSIVE}
     RETURNING ${REQUEST_COLUMNS}`,
    [clusterId, asker],
  );
  return request;
}

export async function stateOfRequest(sql: Sql, { clusterId, holder, number }: ReadRequest) {
  const [row] = await sql<{ state: 'answered' | 'waiting' }>(
    `SELECT CASE WHEN answered >= $3 THEN 'answered' ELSE 'waiting' END AS state FROM polls
     WHERE cluster_id = $1 AND owner = $2 AND ${IS_RESPONSIVE}`,
    [clusterId, holder, number],
  );
  return row?.state ?? 'dropped';
}

export function openRequests(sql: Sql, holder: string): Promise<ReadRequest[]> {
  return sql(`SELECT ${REQUEST_COLUMNS} FROM polls WHERE owner = $1 AND asked > answered`, [
    holder,
  ]);
}

/** After a failed read it is `ailing`, and whoever asked tries for itself. */
export async function answerRequest(sql: Sql, request: ReadRequest, ailing: boolean) {
  await sql('UPDATE polls SET answered = $3, ailing = $4 WHERE cluster_id = $1 AND owner = $2', [
    request.clusterId,
    request.holder,
    request.number,
    ailing,
  ]);
}

/** Has every read include a survey for a while, so that none replaces a detailed snapshot with a plain one. */
export async function askForSurveys(sql: Sql, clusterId: string): Promise<void> {
  await sql(
    `INSERT INTO polls (cluster_id, survey_until) VALUES ($1, now() + interval '5 minutes')
     ON CONFLICT (cluster_id) DO UPDATE SET survey_until = excluded.survey_until`,
    [clusterId],
  );
}

export async function wantsSurvey(sql: Sql, clusterId: string): Promise<boolean> {
  const wanted = await sql('SELECT FROM polls WHERE cluster_id = $1 AND survey_until > now()', [
    clusterId,
  ]);
  return wanted.length > 0;
}
