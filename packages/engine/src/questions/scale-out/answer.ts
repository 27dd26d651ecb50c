import type { Rejection } from '../../constraints/explain.js';
import type { Unchecked } from '../../constraints/unchecked.js';
import type { FlavorRef } from '../../ledger/order.js';
import type { NodeOrder } from '../../plan/steps.js';
import { totalCost } from './cost.js';

/** What became of one flavor in one zone. */
export interface FlavorVerdict extends FlavorRef {
  /** `ORDERED`, or the step at which it lost. */
  readonly code: string;
  readonly reason: string;
}

/** A workload that needs no further node: it fits an existing one, or one on its way. */
export interface SetAside {
  readonly workload: string;
  readonly nodeId: string | null;
  readonly nodeName?: string;
  readonly orderId: string | null;
}

export interface Unhoused {
  readonly workload: string;
  readonly code: string;
  readonly reason: string;
}

/** What a scale-out planned and why, as plain JSON. */
export interface ScaleOutAnswer {
  readonly outcome:
    'DECIDED' | 'PARTIAL' | 'NOTHING_TO_DO' | 'NO_FIT' | 'COOLING_DOWN' | 'STRATEGY_FAILED';
  readonly summary: string;
  readonly orders: readonly NodeOrder[];
  /** What the orders cost an hour. Left out unless there are some, and each has a price. */
  readonly cost?: number;
  readonly flavors: readonly FlavorVerdict[];
  readonly setAside: readonly SetAside[];
  readonly unhoused: readonly Unhoused[];
  readonly unchecked: readonly Unchecked[];
  readonly rejections: readonly Rejection[];
}

export function answerOf(
  outcome: ScaleOutAnswer['outcome'],
  summary: string,
  parts: Partial<ScaleOutAnswer> = {},
): ScaleOutAnswer {
  const empty = {
    orders: [],
    flavors: [],
    setAside: [],
    unhoused: [],
    unchecked: [],
    rejections: [],
  };
  const cost = parts.orders?.length ? totalCost(parts.orders) : undefined;
  return { outcome, summary, ...empty, ...parts, ...(cost !== undefined && { cost }) };
}
