import { groupBy, orOnStatus } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { flag, optionalText, text } from '../api/fields.js';
import type { GuestRow } from '../api/resources.js';
import type { ReplicationJob } from '../mapping/departure.js';
import type { Survey } from '../mapping/exclusions.js';
import { nodePath } from './host.js';

const jobList = z.array(
  z.object({
    guest: text,
    target: text,
    disable: flag.optional(),
    remove_job: optionalText,
    last_sync: optionalText,
    fail_count: optionalText,
  }),
);
type JobRow = z.output<typeof jobList>[number];

function stateOf({ disable, remove_job, last_sync, fail_count }: JobRow): ReplicationJob['state'] {
  if (remove_job) return 'being removed';
  if (Number(fail_count) > 0) return 'failing';
  return disable || Number(last_sync) === 0 ? 'behind' : 'current';
}

/** Only a guest's own node knows how its jobs have fared, which `states` adds. */
function jobsOf(vmid: string, configured: JobRow[], states: JobRow[]): ReplicationJob[] {
  const own = (rows: JobRow[]) => rows.filter(({ guest }) => guest === vmid);
  return own(configured).map((job) => {
    const state = own(states).findLast(({ target }) => target === job.target);
    return { target: job.target, state: stateOf({ ...state, ...job }) };
  });
}

function listJobs(client: ApiClient, under: string): Promise<JobRow[]> {
  return client.get(`${under}/replication`, jobList).catch(orOnStatus(501, []));
}

export async function readJobsOf(client: ApiClient, node: string, vmid: string) {
  const configured = await listJobs(client, '/cluster');
  if (!configured.some(({ guest }) => guest === vmid)) return [];
  return jobsOf(vmid, configured, await listJobs(client, nodePath(node)));
}

/** One call, and one for each node that has a replicated guest. It never fails. */
export async function tryReplicationJobs(
  client: ApiClient,
  guests: readonly GuestRow[],
  callable: readonly string[],
): Promise<Survey['jobsOf']> {
  const configured = await listJobs(client, '/cluster').catch(() => undefined);
  if (!configured) return () => undefined;
  const replicated = new Set(configured.map(({ guest }) => guest));
  const owners = guests.filter(({ vmid, node }) => replicated.has(vmid) && callable.includes(node));
  const known = new Map<string, ReplicationJob[]>();
  for (const [node, rows] of groupBy(owners, (row) => row.node)) {
    const states = await listJobs(client, nodePath(node)).catch(() => undefined);
    if (states) for (const { vmid } of rows) known.set(vmid, jobsOf(vmid, configured, states));
  }
  return (vmid) => (replicated.has(vmid) ? known.get(vmid) : []);
}
