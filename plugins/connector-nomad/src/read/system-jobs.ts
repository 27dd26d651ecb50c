// The system jobs, which take their share of every new node.
import { eachWithin, groupBy } from '@berth/connector-kit';
import { messageOf } from '@berth/sdk';
import { isMeantToRun, jobKey, type AllocationRow } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { listSystemJobs, type Job } from '../api/jobs.js';
import { ROUND } from './node-cache.js';
import { StampedJobs, type Stamped } from './stamped-jobs.js';

/** A job that was purged and run again reuses its version numbers, and shows by having only new allocations. */
function runningAmong(allocations: readonly AllocationRow[]): Stamped[] {
  const live = allocations.filter((row) => row.JobType === 'system' && isMeantToRun(row));
  return [...groupBy(live, jobKey).values()].map((rows) => {
    const version = rows.reduce((latest, row) => Math.max(latest, row.JobVersion), 0);
    const oldest = rows.reduce((first, row) => Math.min(first, row.CreateIndex), Infinity);
    return { ...rows[0]!, stamp: `${version} ${oldest}` };
  });
}

export class SystemJobReader {
  readonly #jobs = new StampedJobs();

  constructor(private readonly client: ApiClient) {}

  /** Without `mayList` it misses a job that runs on no node yet. */
  async read(allocations: readonly AllocationRow[], mayList: boolean, signal: AbortSignal) {
    const jobs = new Map<string, Job>();
    try {
      const wanted = mayList ? await this.#list(signal) : runningAmong(allocations);
      this.#jobs.keepOnly(wanted);
      let unread = wanted.length;
      await eachWithin(ROUND, wanted, signal, async (one, limited) => {
        const job = await this.#jobs.read(one, this.client, limited);
        if (job) jobs.set(jobKey(one), job);
        unread--;
      });
      return { jobs, problem: unread > 0 ? 'Nomad took too long' : undefined };
    } catch (error) {
      return { jobs, problem: messageOf(error) };
    }
  }

  async #list(signal: AbortSignal): Promise<Stamped[]> {
    const rows = await listSystemJobs(this.client, signal);
    return rows
      .filter((row) => !row.Stop)
      .map((row) => ({ Namespace: row.Namespace, JobID: row.ID, stamp: `${row.JobModifyIndex}` }));
  }
}
