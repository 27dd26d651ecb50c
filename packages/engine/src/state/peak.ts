// The highest loads of a cluster, for a strategy that lowers those.
import type { State } from './state.js';
import { namedNode, type NamedNode } from '../text/names.js';

export const RESOURCES = ['cpu', 'memory'] as const;
export type Resource = (typeof RESOURCES)[number];

/** A node's use of one resource, as a share of what it has. */
export interface ResourceLoad extends NamedNode {
  readonly resource: Resource;
  readonly load: number;
}

/** By node. `promised` is the memory that the live workloads' sizes add up to. */
export type Shares = Readonly<Record<Resource | 'promised', Float64Array>>;

/** A copy. A node whose figures are unknown has NaN. */
export function sharesOf(
  state: State,
  { cpuCores, memoryMiB }: { cpuCores: Float64Array; memoryMiB: Float64Array },
): Shares {
  const over = (used: Float64Array, totals: Float64Array) =>
    used.map((amount, node) => amount / totals[node]!);
  const { index, load } = state;
  return {
    cpu: over(cpuCores, index.cpuCores),
    memory: over(memoryMiB, index.memoryMiB),
    promised: over(load.promisedMemoryMiB.values, index.memoryMiB),
  };
}

/** The highest load among the ready nodes, or among those that `counts` takes. */
export function peakOf(
  state: State,
  shares: Shares,
  counts: (node: number, resource: Resource) => boolean = (node) => state.ready[node] === 1,
): ResourceLoad | undefined {
  let peak: ResourceLoad | undefined;
  for (let node = 0; node < state.ready.length; node++) {
    for (const resource of RESOURCES) {
      const load = shares[resource][node]!;
      if (load > (peak?.load ?? -1) && counts(node, resource))
        peak = { nodeId: state.index.nodeId(node), resource, load };
    }
  }
  return peak && { ...peak, ...namedNode(state.index, peak.nodeId) };
}

/** A sum in which the high loads all but drown the low ones. It falls when any hot node is relieved, as the peak does not. */
export function pressureOf({ ready }: State, ...columns: readonly Float64Array[]): number {
  let sum = 0;
  for (const shares of columns)
    for (let node = 0; node < ready.length; node++)
      if (ready[node] === 1) sum += shares[node]! ** 8;
  return sum ** (1 / 8);
}
