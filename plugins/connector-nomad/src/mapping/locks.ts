// Why a drain would do harm to an allocation, even if there is room for it elsewhere.
import { goBoolean } from '../api/go-values.js';
import type { Job, TaskGroup } from '../api/jobs.js';
import type { NomadOptions } from '../api/options.js';
import { dataOfGroup } from './host-data.js';

const CONSENT_KEY = 'berth_movable';
const CONSENT = `meta { ${CONSENT_KEY} = true }`;

export const NOT_READ = 'its job has not been read';

/** The harm that a job's owner may accept. */
function harmOfRestart(
  group: TaskGroup,
  runsElsewhere: boolean,
  { moveSingleReplicas }: NomadOptions,
) {
  const { EphemeralDisk: disk, ReschedulePolicy: reschedule, Count, Migrate } = group;
  if (disk?.Sticky && !disk.Migrate)
    return `its sticky disk would be lost; set migrate = true on the disk, or ${CONSENT}`;
  if (reschedule?.Attempts === 0 && !reschedule.Unlimited)
    return `it is never rescheduled, so a replacement that failed would stay down; ${CONSENT} accepts that`;
  if (moveSingleReplicas) return undefined;
  if (Count === 1)
    return `it is the only replica, and would be down while it moves; ${CONSENT} or moveSingleReplicas accepts that`;
  // A drain keeps `Count - MaxParallel` replicas running, which here is none.
  if (Count <= (Migrate?.MaxParallel ?? 1) && !runsElsewhere)
    return `no replica runs on another node, and max_parallel lets a drain stop them all at once; ${CONSENT} or moveSingleReplicas accepts that`;
  return undefined;
}

/** `runsElsewhere` says whether the group has a running replica on another node. */
export function lockOfGroup(
  job: Job,
  group: TaskGroup,
  runsElsewhere: boolean,
  options: NomadOptions,
): string | undefined {
  const data = dataOfGroup(group, options.disposableVolumes);
  // Batch work is not moved: a drain waits for it to end.
  if (data || job.Type !== 'service') return data;
  if (group.Migrate?.MaxParallel === 0) return 'its migrate block has max_parallel = 0';
  if (job.TaskGroups.some(({ Tasks }) => Tasks.some((task) => task.CSIPluginConfig)))
    return 'its job is a CSI plugin, which a drain stops without heeding its migrate block';
  const consent = goBoolean.safeParse(group.Meta[CONSENT_KEY] ?? job.Meta[CONSENT_KEY]);
  return consent.data ? undefined : harmOfRestart(group, runsElsewhere, options);
}

/** While a deployment is under way or has failed, a replacement may get a version that does not work. */
export function lockOfVersion({ Type, Version }: Job, running: number): string | undefined {
  return Type === 'service' && running !== Version
    ? `it runs version ${running} of its job, and the latest is ${Version}`
    : undefined;
}
