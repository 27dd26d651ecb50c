// An allocation that has left a node and stopped may still need that node.
import { jobKey, readAllocation, type AllocationDetail } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { listBlockedEvaluations } from '../api/jobs.js';

type Allocations = readonly AllocationDetail[];

/** Nomad completes a drain although the services that it evicted have nowhere to go. */
export async function homelessAmong(client: ApiClient, evicted: Allocations, signal: AbortSignal) {
  const unreplaced = evicted.filter((one) => one.Job?.Type === 'service' && !one.NextAllocation);
  if (unreplaced.length === 0) return [];
  const blocked = await listBlockedEvaluations(client, signal);
  return unreplaced.filter((one) =>
    blocked.some(
      ({ FailedTGAllocs: groups, ...job }) =>
        jobKey(job) === jobKey(one) && (!groups || Object.hasOwn(groups, one.TaskGroup)),
    ),
  );
}

const migratesDisk = ({ Job, TaskGroup }: AllocationDetail) =>
  Job?.TaskGroups?.some((group) => group.Name === TaskGroup && group.EphemeralDisk?.Migrate);

/** A replacement fetches a migrating disk once the old tasks have stopped, and is pending until then. */
export async function copyingAmong(client: ApiClient, evicted: Allocations, signal: AbortSignal) {
  const copying = [];
  for (const one of evicted.filter(migratesDisk)) {
    if (!one.NextAllocation) continue;
    const next = await readAllocation(client, one.NextAllocation, signal);
    if (next?.ClientStatus === 'pending') copying.push(one);
  }
  return copying;
}
