import type { Rejection } from '../../constraints/explain.js';
import type { DiskMove } from '../../plan/steps.js';
import type { Stranded } from '../moves/answer.js';

export const UNKNOWN_DISKS = 'UNKNOWN_DISKS';

/** A storage's use before and after a plan. The last three are shares of its size. */
export interface StorageLoad {
  readonly storageId: string;
  /** Null for a shared storage. */
  readonly nodeId: string | null;
  readonly nodeName?: string;
  readonly totalGiB: number;
  readonly before: number;
  readonly after: number;
  readonly limit: number;
}

/** What balancing or emptying storage planned and why, as plain JSON. */
export interface StorageAnswer {
  readonly outcome: 'DECIDED' | 'PARTIAL' | 'NOTHING_TO_DO' | 'NO_FIT' | 'STRATEGY_FAILED';
  readonly summary: string;
  readonly diskMoves: readonly DiskMove[];
  readonly copiedGiB: number;
  /** The search has shown that no plan within its rules does as well with fewer GiB. */
  readonly optimal: boolean;
  readonly storages: readonly StorageLoad[];
  /** One for each disk that stays on a storage which is to be emptied, and for each workload that may have one there. */
  readonly stranded: readonly Stranded[];
  readonly rejections: readonly Rejection[];
}
