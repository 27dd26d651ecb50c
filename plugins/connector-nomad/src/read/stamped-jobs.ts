import { jobKey } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { readJob, type Job, type JobId } from '../api/jobs.js';

/** `stamp` is anything that changes whenever the job does. */
export type Stamped = JobId & { readonly stamp: string };

/** The specifications that every poll needs. Such a job may have no allocation to tell its version by. */
export class StampedJobs {
  readonly #entries = new Map<string, { stamp: string; job: Job | undefined }>();

  /** Forgets every other job, and each that has changed. */
  keepOnly(wanted: readonly Stamped[]): void {
    const stamps = new Map(wanted.map((one) => [jobKey(one), one.stamp]));
    for (const [key, { stamp }] of this.#entries)
      if (stamps.get(key) !== stamp) this.#entries.delete(key);
  }

  /** Undefined when Nomad no longer knows it. */
  async read(one: Stamped, client: ApiClient, signal: AbortSignal): Promise<Job | undefined> {
    const key = jobKey(one);
    if (!this.#entries.has(key))
      this.#entries.set(key, { stamp: one.stamp, job: await readJob(client, one, signal) });
    return this.#entries.get(key)!.job;
  }
}
