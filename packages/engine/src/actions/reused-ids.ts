// Whether an id has passed to another workload between two snapshots.
import type { Workload } from '@berth/sdk';
import type { ClusterState } from '../state/cluster-state.js';
import { isNamed, isReusedByTenant } from './tenant-evidence.js';

export const ID_REUSED = 'Its id has gone to another workload';

/** A backend gives neither name nor size for a workload that is being made, or whose node is down. */
export const isRecognizable = (workload: Workload) =>
  isNamed(workload) && workload.memoryMiB !== null;

/** With no `uid` to go by, a new name alone is taken for a rename. */
function isReplaced(before: Workload, after: Workload): boolean {
  if (before.uid !== undefined && after.uid !== undefined) return before.uid !== after.uid;
  if (before.kind !== after.kind) return true;
  if (before.name === after.name || ![before, after].every(isRecognizable)) return false;
  return (['nodeId', 'state', 'cpuCores', 'memoryMiB'] as const).some(
    (field) => before[field] !== after[field],
  );
}

export function isReused(state: ClusterState, before: Workload, after: Workload): boolean {
  return isReplaced(before, after) || isReusedByTenant(state, before, after);
}
