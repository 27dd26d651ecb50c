// The constraints of the form "needed is no more than free".
import type { WorkloadSpec } from '@berth/sdk';
import { formatAmount, formatCores, formatMiB, plural, type Rounding } from '../format.js';
import type { Context } from '../context.js';
import {
  freeOf,
  hasHeadroom,
  howManyFit,
  SLACK,
  type Check,
  type Demand,
  type Headroom,
} from './check.js';

export interface Limit {
  readonly code: string;
  readonly need: number;
  taken(node: number): number;
  /** Negative on a node that is already over. */
  free(node: number): number;
  readonly headroom?: Headroom;
  format(amount: number, rounding: Rounding): string;
  /** Follows an amount: "9 GiB of memory free". */
  readonly whatIsFree: string;
  /** Follows an amount: "2.1 GiB more memory". */
  readonly whatIsMissing: string;
}

export function limitCheck(limit: Limit): Check {
  const { code, need } = limit;
  const missing = (node: number) => need - limit.free(node);
  return {
    code,
    passes: (node) => need <= limit.free(node) + SLACK,
    headroom: limit.headroom,
    problem: (node) =>
      `has ${limit.format(limit.free(node), 'down')} ${limit.whatIsFree}, and the workload needs ${limit.format(need, 'up')}`,
    shortfall: {
      share: (node) => missing(node) / Math.max(need, SLACK),
      remedy: (node) => `${limit.format(missing(node), 'up')} ${limit.whatIsMissing}`,
    },
    room: (node) => howManyFit(limit.free(node), need),
  };
}

/** CPU is shared, so only a workload wider than the node itself is refused. */
export function cpuWidthCheck({ state, policy }: Context, demand: Demand): Check {
  const { cpuCores } = state.index;
  const reserve = policy.hostReserve.cpuCores;
  const need = demand.widestCpuCores ?? demand.workload.cpuCores;
  const headroom = { need, total: cpuCores, reserve, ratio: 1, taken: null };
  const missing = (node: number) => need - freeOf(headroom, node);
  return {
    code: 'INSUFFICIENT_CPU',
    passes: (node) => hasHeadroom(headroom, node),
    headroom,
    problem: (node) =>
      `has ${formatCores(freeOf(headroom, node), 'down')} for workloads, and the workload needs ${formatCores(need, 'up')}`,
    shortfall: {
      share: (node) => missing(node) / Math.max(need, SLACK),
      remedy: (node) => formatCores(missing(node), 'up').replace(' ', ' more '),
    },
  };
}

/** The parts of a limit that follow from its columns. */
export function columnsOf(headroom: Headroom & { readonly taken: Float64Array }) {
  return {
    need: headroom.need,
    taken: (node: number) => headroom.taken[node]!,
    free: (node: number) => freeOf(headroom, node),
    headroom,
  };
}

export function memoryLimit({ state, policy }: Context, need: number): Limit {
  return {
    code: 'INSUFFICIENT_MEMORY',
    format: formatMiB,
    whatIsFree: 'of memory free',
    whatIsMissing: 'more memory',
    ...columnsOf({
      need,
      total: state.index.memoryMiB,
      reserve: policy.hostReserve.memoryMiB,
      ratio: 1,
      taken: state.load.usedMemoryMiB.values,
    }),
  };
}

/** The allocation ceilings that the policy sets. */
export function ceilingLimits(
  { state, policy }: Context,
  needs: Pick<WorkloadSpec, 'cpuCores' | 'memoryMiB'>,
): Limit[] {
  const ceilings = [
    ['CPU', policy.overcommit.cpu, 'cpuCores', state.load.allocatedCpuCores, formatCores],
    ['memory', policy.overcommit.memory, 'memoryMiB', state.load.allocatedMemoryMiB, formatMiB],
  ] as const;
  return ceilings.flatMap(([resource, ratio, size, { values: taken }, format]): Limit[] => {
    if (typeof ratio !== 'number') return [];
    const [total, reserve] = [state.index[size], policy.hostReserve[size]];
    return [
      {
        code: `${resource.toUpperCase()}_CEILING`,
        format,
        whatIsFree: `left under its ${resource} ceiling of ${ratio}:1`,
        whatIsMissing: `more under its ${resource} ceiling`,
        ...columnsOf({ need: needs[size], total, reserve, ratio, taken }),
      },
    ];
  });
}

/** A ceiling cannot be shown to hold while a workload's size is unknown. */
export function knownAllocationCheck({ state }: Context): Check {
  const unsized = state.load.unsizedWorkloads.values;
  return {
    code: 'UNKNOWN_ALLOCATION',
    passes: (node) => unsized[node] === 0,
    problem: (node) => `has ${plural(unsized[node]!, 'workload')} of unknown size`,
  };
}

export function extraLimits({ state }: Context, { workload }: Demand): Limit[] {
  return Object.entries(workload.extra)
    .filter(([, need]) => need > 0)
    .map(([resource, need]) => {
      const total = state.index.extraCapacity(resource);
      const taken = (node: number) => state.load.extra(resource)?.values[node] ?? 0;
      return {
        code: 'INSUFFICIENT_EXTRA',
        need,
        taken,
        free: (node) => (total?.[node] ?? 0) - taken(node),
        format: formatAmount,
        whatIsFree: `${resource} free`,
        whatIsMissing: `more ${resource}`,
      };
    });
}
