import type { WorkloadSpec } from '../model/workload.js';
import type { Extension } from './extension.js';
import type { ClusterView } from './view.js';

export interface FilterVerdict {
  /** By position in `snapshot.nodes`: truthy where the workload may go. */
  readonly allowed: ArrayLike<number | boolean>;
  /** Why the other nodes are out, such as "it has no Windows licence". */
  readonly reason: string;
}

/** A further hard constraint, switched on by a cluster's policy. Pure, like a strategy. */
export interface Filter<Options = unknown> extends Extension<Options> {
  filter(view: ClusterView, workload: WorkloadSpec, options: Options): FilterVerdict;
}

/** Gives the method's `options` the type of the schema. */
export function defineFilter<Options>(filter: Filter<Options>): Filter<Options> {
  return filter;
}
