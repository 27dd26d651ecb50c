import type { WorkloadMove } from '@berth/sdk';
import type { Policy } from '../policy/policy.js';
import type { TotalQuota } from '../policy/quotas.js';
import type { ClusterState } from './cluster-state.js';

/** The moves that a strategy may try while a plan is made. A workload stands for its partners too. */
export interface MoveRules {
  targets(workload: number): Int32Array;
  fits(workload: number, node: number): boolean;
  apply(move: WorkloadMove): void;
}

/** What a maintenance tells the plans that it makes. */
export interface Maintaining {
  readonly servicedIds: readonly string[];
  readonly stoppedIds: readonly string[];
  /** The moves that have not succeeded in this step. */
  readonly setbacks: readonly { readonly workloadId: string; readonly toNodeId: string }[];
}

/** All that a decision depends on, apart from its request and its plugins. */
export interface Context {
  readonly state: ClusterState;
  readonly policy: Policy;
  /** Milliseconds since the epoch. The engine has no clock of its own. */
  readonly now: number;
  /** Whose affinity groups and quota the request means. */
  readonly tenant: string | null;
  /** For those of the request's tenants that have a quota across clusters. */
  readonly totalQuotas?: readonly TotalQuota[] | undefined;
  readonly moves?: MoveRules;
  /** How full the nodes were before a rebalance, so that none which the plan has filled counts as relieved. */
  readonly fullnessAtStart?: ReadonlyMap<string, Float64Array>;
  /** The question is a scale-in or a scale-out. Unless the policy has `fit.by`, those go by requests. */
  readonly isScaling?: boolean;
  /** Given when the plan is for a step of a maintenance. */
  readonly maintaining?: Maintaining;
  /** The request spans clusters, in each of which an id could mean another template. */
  readonly templatesByName?: boolean;
  /** The node that a why-not asks about, for a placement to note what becomes of it. */
  readonly whyNotNode?: number;
}
