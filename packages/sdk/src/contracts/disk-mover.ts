import type { WorkloadKind } from '../model/workload.js';
import type { Migrator, StorageMapping } from './migrator.js';

/** One disk goes to another storage, while its workload stays on its node. */
export interface DiskMoveOrder extends StorageMapping {
  readonly workloadId: string;
  /** For messages. Left out when it is the id. */
  readonly workloadName?: string;
  readonly kind: WorkloadKind;
  readonly nodeId: string;
  /** As `diskIdOf` gives it. */
  readonly diskId: string;
  /** The original's, if the inventory gave one. */
  readonly volumeId?: string;
  /** The room that Berth holds on the target. */
  readonly sizeGiB: number;
}

/**
 * Moves disks, on the same terms as a `Migrator` moves workloads. The original is deleted only once
 * the copy is in use. A move has succeeded when the disk is on the target and the original is gone.
 * One that leaves the original behind has failed with `leftOriginal`, and names it in its reason.
 */
export type DiskMover = Migrator<DiskMoveOrder>;
