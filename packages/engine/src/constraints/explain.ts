import { minBy, sumBy } from '../collections/collections.js';
import { plural } from '../text/format.js';
import type { ClusterState } from '../state/cluster-state.js';
import { hasFigures } from '../state/snapshot-index.js';
import type { Check } from './check.js';
import type { PassedOver } from './screen.js';
import { namedNode, namesField, type NamedNode } from '../text/names.js';

export const SPARE_NODES = 'SPARE_NODES';

/** How many ids a rejection names. */
export const EXAMPLES = 5;

/** Why some nodes were passed over for a workload or, with none named, why some workloads were. */
export interface Rejection {
  readonly workload: string | null;
  readonly code: string;
  readonly count: number;
  readonly message: string;
  readonly exampleIds: readonly string[];
  readonly exampleNames?: readonly string[];
}

export interface NearestMiss extends NamedNode {
  readonly workload: string;
  readonly message: string;
}

/** One sentence per constraint, with the numbers of the node that came closest to meeting it. */
export function explainRejections(
  { index }: ClusterState,
  workload: string | null,
  passedOver: readonly PassedOver[],
): Rejection[] {
  return passedOver.map(({ check, nodes }) => {
    const closest = minBy(nodes, (node) => check.shortfall?.(node).share ?? 0)!;
    const others = nodes.filter((node) => node !== closest);
    const rest =
      others.length > 0 ? ` The same rule turned away ${plural(others.length, 'more node')}.` : '';
    const examples = [closest, ...others.slice(0, EXAMPLES - 1)];
    const exampleIds = examples.map((node) => index.nodeId(node));
    const names = examples.map((node) => index.nodeName(node));
    return {
      workload,
      code: check.code,
      count: nodes.length,
      message: `${names[0]} ${check.problem(closest)}.${rest}`,
      exampleIds,
      ...namesField('exampleNames', exampleIds, names),
    };
  });
}

function failedBy({ index }: ClusterState, checks: readonly Check[], node: number): Check[] {
  const failed = checks.filter((check) => !check.passes(node));
  if (!hasFigures(index.snapshot.nodes[node]!)) return failed.slice(0, 1);
  // Spare room is the cluster's concern, and says nothing new of a node that is itself short.
  return failed.length > 1 ? failed.filter(({ code }) => code !== SPARE_NODES) : failed;
}

/** The node that lacks the least. A broken rule weighs more than any shortfall, and unknown figures most. */
export function closestNode(
  state: ClusterState,
  checks: readonly Check[],
  among: Iterable<number>,
) {
  return minBy(among, (node) => {
    if (!hasFigures(state.snapshot.nodes[node]!)) return Infinity;
    const failed = failedBy(state, checks, node);
    const shares = sumBy(failed, (check) => check.shortfall?.(node).share ?? 0);
    // A port can come free, so its node is nearer than one that the workload may never use.
    const broken = sumBy(failed, (check) =>
      check.shortfall ? 0 : check.code === 'HOST_PORT' ? 0.5 : 1,
    );
    return broken + shares / (1 + shares);
  });
}

export function explainNearestMiss(
  state: ClusterState,
  workload: string,
  checks: readonly Check[],
  among: Iterable<number> = state.ready.keys(),
): NearestMiss | null {
  const node = closestNode(state, checks, among);
  if (node === undefined) return null;
  const name = state.index.nodeName(node);
  const failed = failedBy(state, checks, node);
  const message = failed.every((check) => check.shortfall !== undefined)
    ? `${name} would fit with ${failed.map((check) => check.shortfall!(node).remedy()).join(' and ')}`
    : `${name} comes closest, but ${failed.map((check) => check.problem(node)).join('; it also ')}`;
  return { workload, ...namedNode(state.index, state.index.nodeId(node)), message };
}
