import type { Measure } from '@berth/sdk';
import type { Rejection } from '../fit/explain.js';
import type { Imbalance } from '../imbalance.js';
import type { Objective, Purpose } from '../ledger/move.js';

export interface Migration {
  /** Partners share a step. Steps count from 1. */
  readonly step: number;
  readonly workloadId: string;
  readonly workloadName: string;
  readonly fromNodeId: string;
  readonly toNodeId: string;
  /** How much its step lowers the plan's figure. A required move may raise it. */
  readonly gain: number;
  /** What it copies. */
  readonly memoryMiB: number;
  readonly diskGiB: number;
  readonly rationale: string;
  readonly purpose?: Purpose;
  readonly lowers?: Objective;
}

/** Used over total, by the plan's basis. */
export interface NodeLoad {
  readonly nodeId: string;
  readonly cpuBefore: number;
  readonly cpuAfter: number;
  readonly memoryBefore: number;
  readonly memoryAfter: number;
}

/** A workload that has to move and cannot. */
export interface Stranded {
  readonly workloadId: string;
  readonly nodeId: string;
  readonly code: string;
  readonly reason: string;
}

/** What a rebalance or an evacuation planned and why, as plain JSON. */
export interface MigrationAnswer {
  readonly outcome: 'DECIDED' | 'PARTIAL' | 'NOTHING_TO_DO' | 'NO_FIT' | 'STRATEGY_FAILED';
  readonly summary: string;
  readonly objective: Measure['objective'];
  readonly before: Imbalance;
  readonly after: Imbalance;
  readonly nodes: readonly NodeLoad[];
  readonly migrations: readonly Migration[];
  readonly stranded: readonly Stranded[];
  readonly rejections: readonly Rejection[];
}
