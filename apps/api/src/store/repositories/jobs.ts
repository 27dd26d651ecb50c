import { compareIds } from '@berth/sdk';
import type { Sql } from '../postgres/sql.js';

/** A job only says where to look. What to do is read from the ledger, so one too many is harmless. */
export type Job =
  | { readonly task: 'dispatch'; readonly id: string }
  | { readonly task: 'act'; readonly id: string; readonly delaySeconds?: number };

/** Inside a transaction, the jobs exist exactly if it commits. One that is already waiting is replaced. */
export async function addJobs(sql: Sql, jobs: readonly Job[]): Promise<void> {
  if (jobs.length === 0) return;
  // One attempt each: the sweeper brings back whatever is dropped. In order, or two callers could deadlock.
  await sql(
    `SELECT FROM json_to_recordset($1) AS job (task text, id text, "delaySeconds" float8),
       graphile_worker.add_job(job.task, to_json(job.id), max_attempts => 1,
         job_key => job.task || ' ' || job.id,
         run_at => now() + make_interval(secs => coalesce(job."delaySeconds", 0)))`,
    [JSON.stringify(jobs.toSorted((a, b) => compareIds(a.task + a.id, b.task + b.id)))],
  );
}
