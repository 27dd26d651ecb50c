import type { Snapshot } from '../model/snapshot.js';
import type { WorkloadSpec } from '../model/workload.js';

/** A typed array that must not be written to. */
export type Column = ArrayLike<number> & Iterable<number>;

/** Figures by position in `snapshot.nodes`, with the ledger added. An unknown figure is NaN. */
export interface NodeColumns {
  /** 1 for the nodes that count in the cluster's balance: ready, not cordoned, figures known. */
  readonly ready: Column;
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
  /** Measured use, plus what is reserved. */
  readonly usedCpuCores: Column;
  readonly usedMemoryMiB: Column;
  /** The sizes of its workloads, stopped ones included, plus what is reserved. */
  readonly allocatedCpuCores: Column;
  readonly allocatedMemoryMiB: Column;
}

/**
 * One step to try out. `node` and an existing `workload` are positions in the snapshot's lists.
 * A move takes the workload's partners along, and is open to a `migrate` request's movables.
 */
export type Change =
  | { readonly type: 'place'; readonly workload: WorkloadSpec; readonly node: number }
  | {
      readonly type: 'move';
      readonly workload: number;
      readonly node: number;
      readonly park?: boolean;
    };

/**
 * Tries changes against Berth's hard constraints, so that no strategy repeats them. The view's
 * columns follow each change, and whatever is still applied when the strategy returns is undone.
 */
export interface WhatIf {
  fits(change: Change): boolean;
  /** Every node that a workload could move to, ascending. Far quicker than `fits` on each. */
  targets(workload: number): Column;
  /** The node of a workload, with the plan's moves so far. -1 when there is no such workload. */
  nodeOf(workload: number): number;
  /** Throws when the change does not fit. */
  apply(change: Change): void;
  /** Takes back the latest change. */
  undo(): void;
}

/** All that a strategy or a filter may know of a cluster. Read-only. */
export interface ClusterView {
  /** The decision's time, in milliseconds since the epoch. Use it in place of the clock. */
  readonly now: number;
  readonly snapshot: Snapshot;
  readonly nodes: NodeColumns;
  readonly whatIf: WhatIf;
}
