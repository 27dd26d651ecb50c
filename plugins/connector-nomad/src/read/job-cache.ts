import { eachWithin, groupBy } from '@berth/connector-kit';
import { isMeantToRun, jobKey, type AllocationRow } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { listEvaluations, readJob, type Job } from '../api/jobs.js';
import { ROUND } from './node-cache.js';

/** Jobs are also read again by age, since Nomad deletes old evaluations. */
const REFRESH_MS = 5 * 60_000;

/** What a job's allocations say about it. */
type JobSummary = ReturnType<typeof summaryOf>;

interface Entry {
  readonly job: Job;
  readonly summary: JobSummary;
  /** The index of the job's newest evaluation when it was read. */
  readonly evaluationIndex: number;
  readonly readAt: number;
}

function summaryOf(rows: readonly AllocationRow[]) {
  const indexes = rows.map((row) => row.CreateIndex).sort((a, b) => a - b);
  const version = rows.reduce((latest, row) => Math.max(latest, row.JobVersion), 0);
  return { row: rows[0]!, version, oldestIndex: indexes[0]!, newestIndex: indexes.at(-1)! };
}

function summariesOf(allocations: readonly AllocationRow[]): Map<string, JobSummary> {
  const byJob = groupBy(allocations.filter(isMeantToRun), jobKey);
  return new Map([...byJob].map(([key, rows]) => [key, summaryOf(rows)]));
}

async function newestEvaluations(client: ApiClient, signal: AbortSignal) {
  const indexes = new Map<string, number>();
  for (const row of await listEvaluations(client, signal))
    indexes.set(jobKey(row), Math.max(row.CreateIndex, indexes.get(jobKey(row)) ?? 0));
  return indexes;
}

/** The specifications of the jobs that have live allocations, by `jobKey`. */
export class JobCache {
  readonly #entries = new Map<string, Entry>();

  knownFor(allocations: readonly AllocationRow[]): Map<string, Job> {
    if (this.#entries.size === 0) return new Map();
    return new Map(
      [...summariesOf(allocations)].flatMap(([key, summary]) => {
        const entry = this.#current(key, summary);
        return entry ? [[key, entry.job] as const] : [];
      }),
    );
  }

  /** A job that cannot be read stays unknown, and its workloads say so. */
  async refresh(allocations: readonly AllocationRow[], client: ApiClient, signal: AbortSignal) {
    const summaries = summariesOf(allocations);
    // A new version that has no allocation yet shows only in an evaluation. Without them, every job is read again.
    const evaluated = await newestEvaluations(client, signal).catch(() => undefined);
    for (const [key, { evaluationIndex }] of this.#entries) {
      const mayHaveChanged = !evaluated || (evaluated.get(key) ?? 0) > evaluationIndex;
      if (mayHaveChanged || !summaries.has(key)) this.#entries.delete(key);
    }
    const startedAt = Date.now();
    const due = [...summaries]
      .map(([key, summary]) => ({ key, summary, readAt: this.#current(key, summary)?.readAt }))
      .filter(({ readAt = 0 }) => startedAt - readAt >= REFRESH_MS)
      .sort((a, b) => (a.readAt ?? 0) - (b.readAt ?? 0));
    await eachWithin(ROUND, due, signal, async ({ key, summary }, limited) => {
      const job = await readJob(client, summary.row, limited).catch(() => undefined);
      const evaluationIndex = evaluated?.get(key) ?? 0;
      if (job) this.#entries.set(key, { job, summary, evaluationIndex, readAt: Date.now() });
    });
  }

  /** A job that was purged and run again reuses its version numbers, and shows by having only new allocations. */
  #current(key: string, { version, oldestIndex }: JobSummary): Entry | undefined {
    const entry = this.#entries.get(key);
    const isCurrent =
      entry?.summary.version === version && oldestIndex <= entry.summary.newestIndex;
    return isCurrent ? entry : undefined;
  }
}
