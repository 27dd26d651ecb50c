import type { Extension } from './extension.js';
import type {
  Measure,
  MigrateRequest,
  MigrationPlan,
  Objective,
  PlaceRequest,
  Ranking,
} from './questions.js';
import type { NodeOrders, RemovalOrder, ScaleInRequest, ScaleOutRequest } from './scaling.js';
import type { ClusterView } from './view.js';

/**
 * Answers one or more of the four questions. Each method is pure and synchronous: no I/O, clock,
 * randomness or kept state, so that a stored decision can be run again to the same answer.
 *
 * @example
 * defineStrategy({
 *   name: 'fullest',
 *   place: ({ nodes }, { candidates }) => ({
 *     scores: Array.from(candidates, (n) => nodes.usedMemoryMiB[n] / nodes.memoryMiB[n]),
 *   }),
 * });
 */
export interface Strategy<Options = unknown> extends Extension<Options> {
  /** Its placement scores mean something only beside the other candidates', so they cannot choose among clusters. */
  readonly relativeScores?: boolean;
  /** May be called several times for one workload of a batch, on different states. */
  place?(view: ClusterView, request: PlaceRequest, options: Options): Ranking;
  migrate?(view: ClusterView, request: MigrateRequest, options: Options): MigrationPlan;
  /** Says that `migrate` evens out the load, and how that is measured under these options. */
  measure?(options: Options): Measure;
  /**
   * What `migrate` lowers, if that is not the imbalance. A plan's report, `threshold` and `margin` go
   * by it. A strategy with neither this nor `measure` has every valid plan kept as it is.
   */
  objective?(view: ClusterView, options: Options): Objective;
  scaleIn?(view: ClusterView, request: ScaleInRequest, options: Options): RemovalOrder;
  scaleOut?(view: ClusterView, request: ScaleOutRequest, options: Options): NodeOrders;
}

/** Gives the methods' `options` the type of the schema. */
export function defineStrategy<Options>(strategy: Strategy<Options>): Strategy<Options> {
  return strategy;
}
