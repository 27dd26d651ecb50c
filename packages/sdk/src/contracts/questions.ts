import type { WorkloadSpec } from '../model/workload.js';
import type { NodeOrders, RemovalOrder, ScaleInRequest, ScaleOutRequest } from './scaling.js';
import type { Column } from './view.js';

/** Where does this new workload go? */
export interface PlaceRequest {
  readonly workload: WorkloadSpec;
  /** The nodes that it fits, as ascending positions in `snapshot.nodes`. Never empty. */
  readonly candidates: Column;
  /**
   * Per candidate, the free fraction of the storage that the largest disk would go to (with no
   * disk, of the node's emptiest). Absent when the cluster has no storages.
   */
  readonly freeStorage?: Column;
}

/** One named part of the scores. Its columns run parallel to the request's `candidates`. */
export interface ScoreTerm {
  readonly name: string;
  readonly weight: number;
  /** What was measured, such as a free fraction. */
  readonly values: ArrayLike<number>;
  /** What the term adds to the score. A candidate's points sum to its score. */
  readonly points: ArrayLike<number>;
}

export interface Ranking {
  /** Per candidate: 0 to 1, higher is better. Berth breaks ties. */
  readonly scores: ArrayLike<number>;
  readonly terms?: readonly ScoreTerm[];
}

/** Only their ratio matters. */
export interface ResourceWeights {
  readonly cpuWeight: number;
  readonly memoryWeight: number;
}

/** How a plan's imbalance is measured: for its report, its threshold and its margin. */
export interface Measure extends ResourceWeights {
  /** `per-resource` keeps a CPU-hot, memory-cold node and its opposite from cancelling out. */
  readonly objective: 'blended' | 'per-resource';
}

/** Says that a strategy lowers the highest loads. Berth then reports its plans by those. */
export interface PeakMeasure {
  readonly objective: 'peak';
  /** A rebalance also asks it for a node for each workload on a cordoned node. */
  readonly emptyCordoned?: boolean;
  /** A rebalance also asks it for a node for each workload that breaks a soft rule. */
  readonly mendSoftRules?: boolean;
}

/** A figure that a strategy lowers in place of the imbalance. */
export interface Objective {
  /** As it reads in a sentence, such as `nodes in use`. */
  readonly name: string;
  /** Lower is better. */
  readonly value: number;
}

/** The workloads that may move, one entry for each with all the partners that move with it. */
export interface Movables {
  /** The lowest of their positions in `snapshot.workloads`, ascending. It stands for them all. */
  readonly workload: Column;
  /** The node that they are on at the start. `whatIf.nodeOf` follows the moves. */
  readonly node: Column;
  /** How many migrations it takes to move them. */
  readonly migrations: Column;
  /** The load that they take along. */
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
  /** The sizes of those that are live. */
  readonly promisedMemoryMiB: Column;
  /** The memory and local disk that moving them copies. */
  readonly costGiB: Column;
}

/** The loads to balance, by position in `snapshot.nodes`: measured or allocated, as was asked. */
export interface Loads {
  /** 1 for the nodes that count. Every target is one; the source of a required move may not be. */
  readonly counted: Column;
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
}

/** For each entry in turn, 24 figures: by how much its usual use in an hour of the day exceeds its use now. They can be negative. */
export interface HourlyRises {
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
}

/** What should move, to balance the cluster or to empty a node? */
export interface MigrateRequest {
  readonly movables: Movables;
  /** They follow the moves that are applied through `view.whatIf`. */
  readonly loads: Loads;
  /** Given when a schedule knows the workloads' `usualUse`. Those of the nodes do not follow the moves. */
  readonly rises?: { readonly nodes: HourlyRises; readonly movables: HourlyRises };
  /** The multiple of a node's memory that may be promised: the policy's ceiling, 1 without one, or Infinity. */
  readonly overcommit: number;
  /** The most migrations that the plan may take. */
  readonly maxMigrations: number;
  /**
   * There is one movable, and it has to go whatever that does to the balance: its node is being
   * emptied, or it breaks a strict rule. It has at least one target.
   */
  readonly required: boolean;
}

export interface WorkloadMove {
  /** One of `movables.workload`. */
  readonly workload: number;
  readonly node: number;
  /** The workload only waits there, and may move again. Without this it has no targets afterwards. */
  readonly park?: boolean;
  /** What the move is for, as a sentence. It opens the move's rationale. */
  readonly reason?: string;
}

export interface MigrationPlan {
  /** In order, each on the state that the last left. Berth works out which has to wait for which. */
  readonly moves: readonly WorkloadMove[];
}

/** The four questions, by the name of the strategy method that answers each. */
export interface Questions {
  place: { request: PlaceRequest; answer: Ranking };
  migrate: { request: MigrateRequest; answer: MigrationPlan };
  scaleIn: { request: ScaleInRequest; answer: RemovalOrder };
  scaleOut: { request: ScaleOutRequest; answer: NodeOrders };
}

export type Question = keyof Questions;

export const QUESTIONS: readonly Question[] = ['place', 'migrate', 'scaleIn', 'scaleOut'];
