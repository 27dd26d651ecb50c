import type { Loads, Measure, ResourceWeights } from '@berth/sdk';
import type { Usage } from '../policy/policy.js';
import type { SnapshotIndex } from './snapshot-index.js';
import type { State } from './state.js';

export interface Imbalance extends ResourceWeights {
  readonly blended: number;
  readonly cpu: number;
  readonly memory: number;
  /** The weighted root mean square of `cpu` and `memory`. */
  readonly perResource: number;
}

export const EQUAL_WEIGHTS: Measure = { cpuWeight: 1, memoryWeight: 1, objective: 'blended' };

/** `sizes` counts stopped workloads too, and is what a stopped one is spread by. */
export type Basis = Usage | 'sizes';

const COLUMNS = {
  measured: ['usedCpuCores', 'reportedMemoryMiB'],
  allocated: ['promisedCpuCores', 'promisedMemoryMiB'],
  sizes: ['allocatedCpuCores', 'allocatedMemoryMiB'],
} as const;

/** The state's own columns, so they follow every change. */
export function loadsOf({ load, ready }: State, basis: Basis) {
  const [cpu, memory] = COLUMNS[basis];
  return { counted: ready, cpuCores: load[cpu].values, memoryMiB: load[memory].values };
}

const meanOf = (loads: readonly number[]) =>
  loads.reduce((sum, load) => sum + load, 0) / loads.length;

/** The coefficient of variation, scaled so that all the load on one node reads 1. */
function variation(loads: readonly number[]): number {
  const count = loads.length;
  const mean = meanOf(loads);
  if (count < 2 || mean === 0) return 0;
  const variance = loads.reduce((sum, load) => sum + (load - mean) ** 2, 0) / count;
  return Math.min(1, Math.sqrt(variance) / mean / Math.sqrt(count - 1));
}

/** Far above any real load, and low enough for sums of its square to be finite. */
const MAX_SHARE = 1e100;

/** A snapshot that is already stored may have a node so small that the quotient overflows. */
const shareOf = (used: number, total: number) => Math.min(used / total, MAX_SHARE);

/** Used over total, for the nodes that count. */
function sharesOf(index: SnapshotIndex, loads: Loads) {
  const [cpu, memory]: [number[], number[]] = [[], []];
  for (let node = 0; node < index.nodeCount; node++) {
    if (loads.counted[node] === 0) continue;
    cpu.push(shareOf(loads.cpuCores[node]!, index.cpuCores[node]!));
    memory.push(shareOf(loads.memoryMiB[node]!, index.memoryMiB[node]!));
  }
  return { cpu, memory };
}

/** How unevenly the ready nodes are loaded, ledger included: 0 to 1. */
export function imbalance(
  state: State,
  { cpuWeight, memoryWeight }: ResourceWeights = EQUAL_WEIGHTS,
  usage: Usage = 'measured',
): Imbalance {
  const shares = sharesOf(state.index, loadsOf(state, usage));
  const weighted = (ofCpu: number, ofMemory: number) =>
    (cpuWeight * ofCpu + memoryWeight * ofMemory) / (cpuWeight + memoryWeight);
  const [cpu, memory] = [variation(shares.cpu), variation(shares.memory)];
  const blended = variation(shares.cpu.map((share, i) => weighted(share, shares.memory[i]!)));
  const perResource = Math.sqrt(weighted(cpu ** 2, memory ** 2));
  return { blended, cpu, memory, perResource, cpuWeight, memoryWeight };
}

export function figureOf(
  { blended, perResource }: Imbalance,
  { objective }: Pick<Measure, 'objective'>,
): number {
  return objective === 'blended' ? blended : perResource;
}

/** How far the busiest node is above the mean, in CPU or in memory. It does not shrink as a cluster grows. */
export function spreadOf(state: State, usage: Usage): number {
  const above = (shares: number[]) =>
    shares.length === 0 ? 0 : Math.max(...shares) - meanOf(shares);
  return Math.max(...Object.values(sharesOf(state.index, loadsOf(state, usage))).map(above));
}
