// How Nomad shows the work for which it has found no node.
import { z } from '@berth/sdk';
import type { ApiClient } from './client.js';
import { unlessMissing } from './errors.js';
import { jobPath, type JobId } from './jobs.js';
import { recordOf } from './shapes.js';

const evaluation = z.object({
  ID: z.string(),
  Namespace: z.string(),
  JobID: z.string(),
  /** Its job's. */
  Type: z.string(),
  Priority: z.number(),
  CreateIndex: z.number(),
  /** The name of the quota that holds it up. */
  QuotaLimitReached: z.string().nullish(),
  /** By task group. Its counts are those of the first attempt, and do not fall as allocations are placed. */
  FailedTGAllocs: recordOf(z.unknown()),
});

export type BlockedEvaluation = z.output<typeof evaluation>;

export function listBlockedEvaluations(client: ApiClient, signal: AbortSignal) {
  const query = { namespace: '*', filter: 'Status == "blocked"' };
  return client.list('/evaluations', evaluation, signal, query);
}

const summary = z.object({ Summary: recordOf(z.object({ Queued: z.number() })) });

/** By task group, how many allocations are still to be placed. */
export async function readQueued(client: ApiClient, job: JobId, signal: AbortSignal) {
  const reply = await client
    .get(`${jobPath(job.JobID)}/summary`, summary, signal, { namespace: job.Namespace })
    .catch(unlessMissing('job'));
  return new Map(Object.entries(reply?.Summary ?? {}).map(([name, one]) => [name, one.Queued]));
}
