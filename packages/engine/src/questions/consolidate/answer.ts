import type { Rejection } from '../../constraints/explain.js';
import type { Unchecked } from '../../constraints/unchecked.js';
import type { Migration, NodeOrder, NodeRemoval } from '../../plan/steps.js';
import type { NamedNode } from '../../text/names.js';

/** A node whose price is unknown, although others have one. */
export interface UnpricedNode extends NamedNode {
  readonly poolId: string | null;
  readonly flavorId: string | null;
}

/** One node that goes, or several that are replaced as one. */
export interface Change {
  readonly nodeIds: readonly string[];
  /** How long it takes for its saving to outweigh the work that it disturbs. */
  readonly paybackSeconds: number;
  /** The share of the nodes' price that it saves, which is 1 where nothing is bought. */
  readonly share: number;
}

/** What a consolidation planned and why, as plain JSON. */
export interface ConsolidationAnswer {
  readonly outcome: 'DECIDED' | 'NOTHING_TO_DO' | 'COOLING_DOWN' | 'STRATEGY_FAILED';
  readonly summary: string;
  /** What the next three count. `SIZE` is in no currency, and is used only where nothing has a price. */
  readonly unit: 'PRICE' | 'SIZE';
  readonly saving: number;
  /** Of the nodes whose price is known, apart from those that are offline or being removed. */
  readonly costBefore: number;
  readonly costAfter: number;
  /** How many workloads have to leave their node. */
  readonly disturbed: number;
  readonly orders: readonly NodeOrder[];
  /** Given on a hypervisor, where the plan itself empties the nodes. */
  readonly migrations?: readonly Migration[];
  readonly removals: readonly NodeRemoval[];
  readonly changes: readonly Change[];
  readonly unpriced: readonly UnpricedNode[];
  readonly unchecked: readonly Unchecked[];
  readonly rejections: readonly Rejection[];
}
