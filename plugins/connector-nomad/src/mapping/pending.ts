// Each allocation that a blocked job is short of becomes a pending workload.
import { groupBy } from '@berth/connector-kit';
import type { WorkloadSpecInput } from '@berth/sdk';
import { isMeantToRun, jobKey, type AllocationRow } from '../api/allocations.js';
import type { Job, JobId, TaskGroup } from '../api/jobs.js';
import { placementOf, volumeSuffixOf, type Placement } from './placement.js';
import type { HostPorts } from './ports.js';
import type { Requirements } from './requirements.js';
import { DISK, sizeOfGroup } from './resources.js';
import { asLine } from './text.js';

/** The rest become pending as these are placed. The first limit keeps one job from crowding out the others. */
const MAX_PER_GROUP = 1000;
const MAX_PENDING = 5000;

export interface BlockedJob {
  readonly id: JobId;
  readonly job: Job;
  /** By task group, how many allocations Nomad has yet to place. */
  readonly queued: ReadonlyMap<string, number>;
}

export interface BlockedWork {
  /** The most urgent first. */
  readonly jobs: readonly BlockedJob[];
  /** By `pendingName`, what Berth's own drains have evicted. It gets its node back if there is no other. */
  readonly justEvicted: ReadonlySet<string>;
  readonly warnings: readonly string[];
}

/** An allocation's name is unique only in its namespace. */
export const pendingName = (namespace: string, name: string) => asLine(`${namespace}/${name}`);

/**
 * Nomad numbers a group's allocations, and places the lowest first. So the highest vacant numbers are
 * those that wait, even after a batch job's first have ended. Updates and canaries take the lowest outdated ones.
 */
function* missingNames({ id, job }: BlockedJob, group: TaskGroup, live: readonly AllocationRow[]) {
  const nameAt = (index: number) => `${id.JobID}.${group.Name}[${index}]`;
  const taken = new Set(live.map((row) => row.Name));
  const current = new Set(live.flatMap((row) => (row.JobVersion === job.Version ? row.Name : [])));
  for (let index = group.Count - 1; index >= 0; index--)
    if (!taken.has(nameAt(index))) yield nameAt(index);
  for (let index = 0; index < Math.max(group.Count, group.Update?.Canary ?? 0); index++) {
    const name = nameAt(index);
    if (!current.has(name) && (taken.has(name) || index >= group.Count)) yield name;
  }
}

function specOf(
  { id, job }: BlockedJob,
  group: TaskGroup,
  ports: HostPorts,
  mhzPerCore: number,
): Omit<WorkloadSpecInput, 'name'> {
  const { cpuMhz, memoryMiB, diskMiB } = sizeOfGroup(group, mhzPerCore);
  return {
    kind: 'container',
    cpuCores: cpuMhz / mhzPerCore,
    memoryMiB,
    extra: diskMiB ? { [DISK]: diskMiB } : {},
    hostPorts: ports.ofGroup(group),
    labels: { namespace: id.Namespace, job: asLine(id.JobID), job_type: job.Type },
  };
}

export function pendingIn(
  { jobs, justEvicted, warnings }: BlockedWork,
  allocations: readonly AllocationRow[],
  requirements: Requirements,
  ports: HostPorts,
  mhzPerCore: number,
) {
  // Nomad replaces an allocation whose node is disconnected.
  const isLive = (row: AllocationRow) => isMeantToRun(row) && row.ClientStatus !== 'unknown';
  const liveByJob = groupBy(jobs.length > 0 ? allocations.filter(isLive) : [], jobKey);
  // Names can clash, since a job's ID may have a dot.
  const pending = new Map<string, WorkloadSpecInput>();
  let surplus = 0;

  for (const blocked of jobs) {
    for (const group of blocked.job.TaskGroups) {
      const queued = blocked.queued.get(group.Name) ?? 0;
      let wanted = Math.min(queued, MAX_PER_GROUP, MAX_PENDING - pending.size);
      surplus += queued - wanted;
      if (wanted <= 0) continue;
      const spec = specOf(blocked, group, ports, mhzPerCore);
      const placements = new Map<string | undefined, Placement>();
      const live = (liveByJob.get(jobKey(blocked.id)) ?? []).filter(
        (row) => row.TaskGroup === group.Name,
      );
      for (const own of missingNames(blocked, group, live)) {
        const name = pendingName(blocked.id.Namespace, own);
        const suffix = volumeSuffixOf(group, own);
        if (!placements.has(suffix))
          placements.set(
            suffix,
            placementOf(jobKey(blocked.id), blocked.job, group, requirements, suffix),
          );
        if (!justEvicted.has(name)) pending.set(name, { ...spec, ...placements.get(suffix), name });
        if (--wanted === 0) break;
      }
    }
  }
  const limits = `only ${MAX_PER_GROUP} of a task group and ${MAX_PENDING} in all are pending at a time`;
  return {
    pending: [...pending.values()],
    warnings: [
      ...warnings,
      ...(surplus > 0 ? [`${surplus} more allocations wait; ${limits}`] : []),
    ],
  };
}
