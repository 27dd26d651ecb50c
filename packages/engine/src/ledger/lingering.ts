import type { Amounts } from '@berth/sdk';

/**
 * A tenant's workload that the ledger has let go of. Most backends do not say whose a workload
 * is, so without this a client could free quota by its word while the workload runs on.
 */
export interface Lingering {
  readonly workloadId: string;
  readonly name: string;
  readonly tenant: string;
  /** What it counted for, which stands in for the figures that a snapshot lacks. */
  readonly use: Amounts;
  /** Given if no snapshot had shown it. One that is read until then may still lack it. */
  readonly awaitedUntil?: number;
  /** Only its tenant's word links it to the id, so it counts only while it is shown under its own name. */
  readonly unverified?: true;
}
