import type { WorkloadDisk } from './model/workload.js';

/** A disk with no `id` goes by its position in its workload's list, as `disk-0`, `disk-1` and so on. */
export function diskIdOf(disk: WorkloadDisk, position: number): string {
  return disk.id ?? `disk-${position}`;
}
