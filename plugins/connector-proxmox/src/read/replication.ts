import { orOnStatus } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { flag, optionalText, text } from '../api/fields.js';
import type { GuestRow } from '../api/resources.js';
import type { ReplicationJob } from '../mapping/departure.js';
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

/** A guest's jobs, or undefined when they could not be read. */
export type ReplicationJobs = (vmid: string) => readonly ReplicationJob[] | undefined;

function stateOf({ disable, remove_job, last_sync, fail_count }: JobRow): ReplicationJob['state'] {
  if (remove_job) return 'being removed';
  if (Number(fail_count) > 0) return 'failing';
  return disable || Number(last_sync) === 0 ? 'behind' : 'current';
}

function jobsOf(vmid: string, rows: readonly JobRow[]): ReplicationJob[] {
  return rows
    .filter(({ guest }) => guest === vmid)
    .map((row) => ({ target: row.target, state: stateOf(row) }));
}

function readConfigured(client: ApiClient): Promise<JobRow[]> {
  return client.get('/cluster/replication', jobList).catch(orOnStatus(501, []));
}

/** Only a guest's own node knows how its jobs have fared. */
function readStates(client: ApiClient, node: string): Promise<JobRow[]> {
  return client.get(`${nodePath(node)}/replication`, jobList).catch(orOnStatus(501, []));
}

function withStates(configured: readonly JobRow[], states: readonly JobRow[]): JobRow[] {
  const keyOf = ({ guest, target }: JobRow) => `${guest} ${target}`;
  const byKey = new Map(states.map((row) => [keyOf(row), row]));
  return configured.map((job) => ({ ...byKey.get(keyOf(job)), ...job }));
}

export async function readJobsOf(
  client: ApiClient,
  node: string,
  vmid: string,
): Promise<ReplicationJob[]> {
  const configured = (await readConfigured(client)).filter(({ guest }) => guest === vmid);
  if (configured.length === 0) return [];
  return jobsOf(vmid, withStates(configured, await readStates(client, node)));
}

/** One call, and one for each node that has a replicated guest. It never fails. */
export async function tryReplicationJobs(
  client: ApiClient,
  guests: readonly GuestRow[],
  callable: ReadonlySet<string>,
): Promise<ReplicationJobs> {
  const configured = await readConfigured(client).catch(() => undefined);
  if (!configured) return () => undefined;
  const replicated = new Set(configured.map(({ guest }) => guest));
  const owners = guests.filter(({ vmid, node }) => replicated.has(vmid) && callable.has(node));
  const known = new Map<string, ReplicationJob[]>();
  for (const node of new Set(owners.map((row) => row.node))) {
    const states = await readStates(client, node).catch(() => undefined);
    if (!states) continue;
    const rows = withStates(configured, states);
    for (const { vmid } of owners.filter((row) => row.node === node)) {
      known.set(vmid, jobsOf(vmid, rows));
    }
  }
  return (vmid) => (replicated.has(vmid) ? known.get(vmid) : []);
}
