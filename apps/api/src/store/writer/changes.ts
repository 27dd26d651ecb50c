import type { ClusterState, Reservation } from '@berth/engine';
import type { Decision } from '../decision-record.js';
import type { Session } from '../postgres/session.js';
import type { StoredAction } from '../repositories/actions.js';
import type { EndedPlan } from '../repositories/ended-plans.js';

/** What one transaction has done to a cluster, for those who tell of it. */
export interface Changes {
  readonly clusterId: string;
  readonly at: number;
  readonly decisions: readonly Decision[];
  /** The actions whose status has changed, as they are now. */
  readonly actions: readonly StoredAction[];
  readonly endedPlans: readonly EndedPlan[];
  readonly expired: readonly Reservation[];
}

/** Runs under the cluster's lock once the rows are written. What it writes is committed with them. */
export type BeforeCommit = (sql: Session, changes: Changes, state: ClusterState) => Promise<void>;
