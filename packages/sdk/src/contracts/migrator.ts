import type { WorkloadKind } from '../model/workload.js';

/** A workload's local disks on one storage go to another on the target. */
export interface StorageMapping {
  readonly fromStorageId: string;
  readonly toStorageId: string;
}

export interface MigrationOrder {
  readonly workloadId: string;
  /** For messages. Left out when it is the id. */
  readonly workloadName?: string;
  readonly kind: WorkloadKind;
  readonly fromNodeId: string;
  readonly toNodeId: string;
  /** It was running when the move began, so the move has succeeded only if it runs on the target. */
  readonly wasRunning: boolean;
  /** The policy lets a running container be stopped and started again. */
  readonly restartContainers: boolean;
  /** The policy lets local disks be copied. */
  readonly copyLocalDisks: boolean;
  /** Given only where the inventory has a `group` for its storages. Other disks keep their storage's id. */
  readonly storageMap?: readonly StorageMapping[];
}

/** What Berth stored about its request, which is all that survives a restart. */
export interface MigrationRequest {
  /** Just before `start` was called, in milliseconds since the epoch, by this machine's clock. */
  readonly requestedAt: number;
  /** The latest that the connector gave, such as a task's id. Absent when the reply was lost. */
  readonly handle?: string;
}

export type MigrationProgress =
  /** A new `handle` replaces the stored one. */
  | { readonly state: 'running'; readonly handle?: string }
  /**
   * The workload has been seen on the target, running if it ran before, and the backend is done
   * with it. `note` keeps an error that the backend reported all the same.
   */
  | { readonly state: 'succeeded'; readonly note?: string }
  | {
      readonly state: 'failed';
      readonly reason: string;
      /** True unless the workload has been seen at rest somewhere other than the target. */
      readonly uncertain: boolean;
      /** It ran before the move and does not now, so Berth halts the rest of the plan. */
      readonly leftDown?: boolean;
      /** A disk has moved and its original could not be deleted, so Berth halts the rest of the plan. */
      readonly leftOriginal?: boolean;
    }
  /** The backend shows no trace of the request. Only then may Berth send it again. */
  | { readonly state: 'absent' };

/**
 * Carries out migrations. It keeps nothing between calls: any replica may make the next one, also
 * after a crash. A method that throws is called again later, except for `start`.
 */
export interface Migrator<Order = MigrationOrder> {
  /** Asks the backend what forbids the move right now. Returns nothing when it may go ahead. */
  obstacle(order: Order, signal: AbortSignal): Promise<string | undefined>;
  /**
   * Sends the request once, and never repeats it. `refused` says that it certainly had no effect.
   * Throwing says that nobody knows, and Berth finds out through `progress`.
   */
  start(
    order: Order,
    signal: AbortSignal,
  ): Promise<{ readonly handle: string } | { readonly refused: string }>;
  progress(
    order: Order,
    request: MigrationRequest,
    signal: AbortSignal,
  ): Promise<MigrationProgress>;
}
