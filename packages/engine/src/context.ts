import type { Policy } from './policy.js';
import type { ClusterState } from './state/cluster-state.js';

/** The moves that are open while a plan is made. A workload stands for its partners too. */
export interface MoveRules {
  targets(workload: number): Int32Array;
  fits(workload: number, node: number): boolean;
  apply(workload: number, node: number): void;
  undo(): void;
}

/** All that a decision depends on, apart from its request and its plugins. */
export interface Context {
  readonly state: ClusterState;
  readonly policy: Policy;
  /** Milliseconds since the epoch. The engine has no clock of its own. */
  readonly now: number;
  /** Whose affinity groups the request means. */
  readonly tenant: string | null;
  readonly moves?: MoveRules;
  /** The request spans clusters, in each of which an id could mean another template. */
  readonly templatesByName?: boolean;
  /** A node whose fate a placement is to note as it goes. It changes no answer. */
  readonly watched?: number;
}
