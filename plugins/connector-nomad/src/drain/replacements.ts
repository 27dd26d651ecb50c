// Nomad completes a drain whatever has become of the services that it evicted.
import { groupBy } from '@berth/connector-kit';
import {
  isMeantToRun,
  jobKey,
  readJobAllocations,
  type AllocationDetail,
  type JobAllocation,
} from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { readJob } from '../api/jobs.js';

/** Evicted allocations whose services are not whole again, by the state of their replacements. */
export type Unreplaced = Record<'unplaced' | 'starting' | 'broken', AllocationDetail[]>;

/** A replacement has the same name. One that had to wait for room is not linked in any other way. */
function stateOfReplacement(evicted: AllocationDetail, all: readonly JobAllocation[]) {
  const newest = all
    .filter((one) => one.Name === evicted.Name && one.CreateIndex > evicted.CreateIndex)
    .sort((a, b) => b.CreateIndex - a.CreateIndex)[0];
  if (!newest) return 'none';
  const isHealthy = newest.DeploymentStatus?.Healthy;
  if (newest.DesiredStatus === 'run' && (newest.ClientStatus === 'failed' || isHealthy === false))
    return 'broken';
  if (!isMeantToRun(newest)) return 'none';
  // It is pending while it fetches an ephemeral disk from the old node.
  return newest.ClientStatus === 'running' && isHealthy ? 'healthy' : 'starting';
}

/** `evicted` are services' allocations that Nomad has told to stop. */
export async function unreplacedAmong(
  client: ApiClient,
  evicted: readonly AllocationDetail[],
  signal: AbortSignal,
): Promise<Unreplaced> {
  const unreplaced: Unreplaced = { unplaced: [], starting: [], broken: [] };
  for (const ofJob of groupBy(evicted, jobKey).values()) {
    const first = ofJob[0]!;
    const job = await readJob(client, first, signal);
    if (!job || job.Stop) continue;
    const all = await readJobAllocations(client, first, signal);
    for (const one of ofJob) {
      const state = stateOfReplacement(one, all);
      if (state === 'starting' || state === 'broken') unreplaced[state].push(one);
      // The job may have been scaled down meanwhile.
      const wanted = job.TaskGroups.find(({ Name }) => Name === one.TaskGroup)?.Count ?? 0;
      const live = all.filter((other) => other.TaskGroup === one.TaskGroup && isMeantToRun(other));
      if (state === 'none' && live.length < wanted) unreplaced.unplaced.push(one);
    }
  }
  return unreplaced;
}
