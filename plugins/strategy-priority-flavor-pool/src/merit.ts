import { workloadsOf, type NewNode } from './model.js';

/** What packings are compared by, in this order. Cores and memory are the flavor's own, before any overhead. */
export interface Merit {
  readonly workloads: number;
  readonly cost: number;
  readonly cpuCores: number;
  readonly memoryMiB: number;
}

export interface Packing extends Merit {
  readonly nodes: readonly NewNode[];
}

export function packingOf(nodes: readonly NewNode[]): Packing {
  let [workloads, cost, cpuCores, memoryMiB] = [0, 0, 0, 0];
  for (const { offer, items } of nodes) {
    workloads += workloadsOf(items);
    cost += offer.cost;
    cpuCores += offer.machine.cpuCores;
    memoryMiB += offer.machine.memoryMiB;
  }
  return { nodes, workloads, cost, cpuCores, memoryMiB };
}

/** Totals this close, relative to their size, differ by rounding alone. */
const ROUNDING = 1e-10;

export const differ = (a: number, b: number) => Math.abs(a - b) > ROUNDING * Math.max(a, b);

/** The first figure that tells two apart. */
export function decidingFigure(a: Merit, b: Merit): keyof Merit | undefined {
  if (a.workloads !== b.workloads) return 'workloads';
  if (differ(a.cost, b.cost)) return 'cost';
  if (differ(a.cpuCores, b.cpuCores)) return 'cpuCores';
  return differ(a.memoryMiB, b.memoryMiB) ? 'memoryMiB' : undefined;
}

/** Negative when `a` is the better. */
export function compareMerit(a: Merit, b: Merit): number {
  const figure = decidingFigure(a, b);
  if (!figure) return 0;
  return figure === 'workloads' ? b.workloads - a.workloads : a[figure] - b[figure];
}
