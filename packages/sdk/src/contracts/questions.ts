import type { WorkloadSpec } from '../model/workload.js';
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

/** What should move, to balance the cluster or to empty some nodes? */
export interface MigrateRequest {
  /** The workloads that may move, as ascending positions in `snapshot.workloads`. */
  readonly movable: Column;
  /** The nodes to empty, whatever that does to the balance. None for a rebalance. */
  readonly evacuating: Column;
  readonly maxMigrations: number;
  readonly usage: 'measured' | 'allocated';
}

export interface MigrationPlan {
  /** In order: each is made on the state that the last one left. */
  readonly moves: readonly { readonly workload: number; readonly node: number }[];
  /** The weights by which the plan's imbalance is to be measured. */
  readonly weights: ResourceWeights;
}

/** Which nodes can go? */
export interface ScaleInRequest {
  /** The nodes that may be removed, as ascending positions in `snapshot.nodes`. */
  readonly candidates: Column;
  readonly count: number;
}

export interface RemovalOrder {
  /** First to go first. List every acceptable node: Berth skips those whose work has no home. */
  readonly nodes: readonly { readonly node: number; readonly rationale: string }[];
}

/** A flavor that can be ordered now. */
export interface FlavorOffer {
  /** Positions in `snapshot.pools`, and in that pool's `flavors`. */
  readonly pool: number;
  readonly flavor: number;
  /** How many more nodes its limits allow. */
  readonly room: number;
  /** Per workload of the request, 1 when an empty node of this flavor would take it. */
  readonly takes: Column;
}

/** Which pool and flavor should grow? */
export interface ScaleOutRequest {
  /** The workloads that fit no existing or ordered node. */
  readonly workloads: readonly WorkloadSpec[];
  readonly offers: readonly FlavorOffer[];
}

export interface NodeOrders {
  readonly orders: readonly {
    /** A position in the request's `offers`. */
    readonly offer: number;
    /** One list per new node, of positions in the request's `workloads`. */
    readonly packing: readonly (readonly number[])[];
    readonly rationale: string;
  }[];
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
