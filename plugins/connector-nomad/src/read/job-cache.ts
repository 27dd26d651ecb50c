import { eachWithin } from '@berth/connector-kit';
import { isMeantToRun, jobKey, type AllocationRow } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { listEvaluations, readJob, type Job } from '../api/jobs.js';
import { ROUND } from './node-cache.js';

/** Nomad deletes old evaluations, so a change may also go unseen. */
const REFRESH_MS = 5 * 60_000;

/** What a job's allocations say about it. */
interface Sighting {
  readonly namespace: string;
  readonly id: string;
  readonly version: number;
  readonly oldestIndex: number;
  readonly newestIndex: number;
}

interface Entry {
  readonly job: Job;
  readonly sighting: Sighting;
  /** The index of the job's newest evaluation when it was read. */
  readonly evaluationIndex: number;
  readonly readAt: number;
}

function sightingsIn(allocations: readonly AllocationRow[]): Map<string, Sighting> {
  const sightings = new Map<string, Sighting>();
  for (const row of allocations.filter(isMeantToRun)) {
    const seen = sightings.get(jobKey(row));
    sightings.set(jobKey(row), {
      namespace: row.Namespace,
      id: row.JobID,
      version: Math.max(row.JobVersion, seen?.version ?? 0),
      oldestIndex: Math.min(row.CreateIndex, seen?.oldestIndex ?? Infinity),
      newestIndex: Math.max(row.CreateIndex, seen?.newestIndex ?? 0),
    });
  }
  return sightings;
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
      [...sightingsIn(allocations)].flatMap(([key, sighting]) => {
        const entry = this.#current(key, sighting);
        return entry ? [[key, entry.job] as const] : [];
      }),
    );
  }

  /** A job that cannot be read stays unknown, and its workloads say so. */
  async refresh(allocations: readonly AllocationRow[], client: ApiClient, signal: AbortSignal) {
    const sightings = sightingsIn(allocations);
    // A new version that has no allocation yet shows only in an evaluation. Without them, every job is read again.
    const evaluated = await newestEvaluations(client, signal).catch(() => undefined);
    for (const [key, { evaluationIndex }] of this.#entries) {
      const mayHaveChanged = !evaluated || (evaluated.get(key) ?? 0) > evaluationIndex;
      if (mayHaveChanged || !sightings.has(key)) this.#entries.delete(key);
    }
    const startedAt = Date.now();
    const due = [...sightings]
      .map(([key, sighting]) => ({ key, sighting, readAt: this.#current(key, sighting)?.readAt }))
      .filter(({ readAt = 0 }) => startedAt - readAt >= REFRESH_MS)
      .sort((a, b) => (a.readAt ?? 0) - (b.readAt ?? 0));
    await eachWithin(ROUND, due, signal, async ({ key, sighting }, limited) => {
      const job = await readJob(client, sighting.namespace, sighting.id, limited).catch(
        () => undefined,
      );
      const evaluationIndex = evaluated?.get(key) ?? 0;
      if (job) this.#entries.set(key, { job, sighting, evaluationIndex, readAt: Date.now() });
    });
  }

  /** A job that was purged and run again repeats its versions, but keeps no allocation. */
  #current(key: string, { version, oldestIndex }: Sighting): Entry | undefined {
    const entry = this.#entries.get(key);
    const isCurrent =
      entry?.sighting.version === version && oldestIndex <= entry.sighting.newestIndex;
    return isCurrent ? entry : undefined;
  }
}
