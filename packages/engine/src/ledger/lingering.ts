import type { Amounts } from '@berth/sdk';

/**
 * A tenant's workload that a client has called deleted. Most backends do not say whose a workload
 * is, so without this a client could free quota by its word while the workload runs on.
 */
export interface Lingering {
  readonly workloadId: string;
  readonly name: string;
  readonly tenant: string;
  /** What it counted for, which stands in for the figures that a snapshot lacks. */
  readonly use: Amounts;
}
