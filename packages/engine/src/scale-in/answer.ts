import type { Labels } from '@berth/sdk';
import type { Rejection } from '../fit/explain.js';
import type { Unchecked } from '../homes/unchecked.js';
import type { Home } from '../ledger/removal.js';

export interface NodeRemoval {
  readonly nodeId: string;
  readonly poolId: string | null;
  readonly createIndex: number;
  /** The node's, to find its machine by. */
  readonly labels: Labels;
  /** Empty unless fit was required. */
  readonly homes: readonly Home[];
  readonly rationale: string;
}

/** What a scale-in planned and why, as plain JSON. */
export interface ScaleInAnswer {
  readonly outcome: 'DECIDED' | 'PARTIAL' | 'NO_FIT' | 'COOLING_DOWN' | 'STRATEGY_FAILED';
  readonly summary: string;
  readonly requireFit: boolean;
  /** The request's, or else the policy's. */
  readonly nodeSelector: Labels;
  readonly removals: readonly NodeRemoval[];
  readonly unchecked: readonly Unchecked[];
  readonly rejections: readonly Rejection[];
}
