import { PACKING_SLACK, type AffinityRule, type WorkloadSpec } from '@berth/sdk';

export const SLACK = PACKING_SLACK;

/** A workload in search of a node. */
export interface Demand {
  readonly workload: WorkloadSpec;
  readonly tenant: string | null;
  /** A new workload needs its full size, a migrating one what it uses. */
  readonly memoryMiB: number;
  /** The memory that it adds to the node's promises, where that is not its size. */
  readonly promisedMemoryMiB?: number;
  /** The position of the workload that is to be resized or started. */
  readonly existing?: number;
  /** For partners that move as one, whose `cpuCores` is their sum: the most that any one has. */
  readonly widestCpuCores?: number;
  /** Rules of other members of its groups, who have no node yet, that bind it all the same. */
  readonly partnersRules?: readonly AffinityRule[];
}

/** A need against columns, which screening tests in one plain loop. */
export interface Headroom {
  readonly need: number;
  readonly total: Float64Array;
  readonly reserve: number;
  /** The multiple of the total, less the reserve, that may be taken. */
  readonly ratio: number;
  /** Null when the need is set against the whole node. */
  readonly taken: Float64Array | null;
}

export function freeOf({ total, reserve, ratio, taken }: Headroom, node: number): number {
  return (total[node]! - reserve) * ratio - (taken === null ? 0 : taken[node]!);
}

export function hasHeadroom(headroom: Headroom, node: number): boolean {
  return headroom.need <= freeOf(headroom, node) + SLACK;
}

/** One constraint, prepared for one demand. `node` is a position in the snapshot. */
export interface Check {
  /** Stable, for clients to branch on. */
  readonly code: string;
  passes(node: number): boolean;
  /** Given when `passes` is `hasHeadroom` of it. */
  readonly headroom?: Headroom;
  /** Completes a sentence that starts with the node's id, with the numbers. */
  problem(node: number): string;
  /** Given when more of something would mend it. */
  readonly shortfall?: {
    /** What is missing, as a share of what is needed. */
    share(node: number): number;
    /** Completes "would fit with". */
    remedy(node: number): string;
  };
  /** How many such workloads it lets the node take, when that is a matter of the node alone. */
  room?(node: number): number;
}

export function howManyFit(free: number, need: number): number {
  return need > 0 ? Math.max(0, Math.floor((free + SLACK) / need)) : Infinity;
}
