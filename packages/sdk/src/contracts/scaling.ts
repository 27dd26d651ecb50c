// The questions about the size of a cluster.
import type { Column } from './view.js';

/** Which nodes can go? */
export interface ScaleInRequest {
  /**
   * The nodes that may be removed, as ascending positions in `snapshot.nodes`. Never empty. Just
   * before a node is drained Berth asks again with that one alone, and keeps it unless it is listed.
   */
  readonly candidates: Column;
  /** Per candidate, its workloads, as positions in `snapshot.workloads`. */
  readonly workloads: readonly (readonly number[])[];
  readonly count: number;
}

export interface NodeVerdict {
  /** A position in `snapshot.nodes`. */
  readonly node: number;
  /** Completes a sentence that starts with the node's name, such as "is empty". */
  readonly reason: string;
  /**
   * Nodes that are listed side by side with the same score are equals. Of these, Berth takes from
   * the zone with the most nodes first. Left out, the order stands as it is.
   */
  readonly score?: number;
}

export interface RemovalOrder {
  /** First to go first. List every acceptable node: Berth skips those whose work has no home. */
  readonly nodes: readonly NodeVerdict[];
  /** Why the other candidates must stay. */
  readonly kept?: readonly NodeVerdict[];
}

/**
 * Strict anti-affinity and host ports, as numbered tags. Two demands clash when one `avoids` a tag that the other
 * `bears`. Most demands have none.
 */
export interface Tags {
  readonly bears: readonly number[];
  readonly avoids: readonly number[];
}

/** A workload that fits no existing or ordered node, with any partners that must share its node. */
export interface Demand {
  /** One per workload. Demands are sorted by their first. */
  readonly names: readonly string[];
  /** Parallel to the request's `resources`. */
  readonly needs: readonly number[];
  /** Those that clash may not share a node. */
  readonly onNode: Tags;
  /** Those that clash may not share a zone. */
  readonly inZone: Tags;
}

/** A flavor in one zone that can be ordered now: it has room, no cooldown, and takes some demand. */
export interface FlavorOffer {
  /** Positions in `snapshot.pools`, and in that pool's `flavors`. Offers are sorted by them. */
  readonly pool: number;
  readonly flavor: number;
  /** A position in the request's `nodesInZone`. Flavors that name no zone share one. */
  readonly zone: number;
  /** How many more nodes its own limit allows, or Infinity. The pool's limit holds as well. */
  readonly room: number;
  /** What one node gives, parallel to the request's `resources`. */
  readonly capacity: readonly number[];
  /** Per demand, 1 when an empty node would take it: size, labels, taints, spread and existing workloads. */
  readonly takes: Column;
}

/** Which pool and flavor should grow? */
export interface ScaleOutRequest {
  /**
   * `cpuCores`, `memoryMiB` and `workloads`, then each `extra` that is needed, then one for each
   * spread group of which a node may have only so many members.
   */
  readonly resources: readonly string[];
  /** Each is taken by at least one offer. */
  readonly demands: readonly Demand[];
  readonly offers: readonly FlavorOffer[];
  /** By position in `snapshot.pools`: how many more nodes it may have, or Infinity. */
  readonly poolRoom: Column;
  /** The cluster's nodes in each zone, ordered ones included. */
  readonly nodesInZone: Column;
  /** How many nodes a schedule may still order. Berth leaves out any that come after so many. */
  readonly maxNodes?: number;
  /** In a fallback, the pool whose flavor failed. Its other flavors go before any other pool. */
  readonly fallbackPool?: number;
}

export interface NodeOrders {
  readonly orders: readonly {
    /** A position in the request's `offers`, each at most once. */
    readonly offer: number;
    /**
     * One list per new node, of positions in the request's `demands`. Their needs may exceed the
     * offer's capacity by `PACKING_SLACK` at most.
     */
    readonly packing: readonly (readonly number[])[];
    readonly rationale: string;
  }[];
  /** Why the other offers lost. */
  readonly passedOver?: readonly {
    readonly offer: number;
    /** The step at which it lost, such as `POOL_PRIORITY`. */
    readonly code: string;
    /** Completes a sentence that starts with the flavor, with the numbers. */
    readonly reason: string;
  }[];
}
