// The two limits that hold unless the policy lifts them: memory is promised once, and load stays
// under `loadLimit`. Each question applies them in its own way, from the definitions here.
import { TIE_TOLERANCE } from '@berth/sdk';
import { formatMiB, formatPercent } from '../format.js';
import type { Context } from '../context.js';
import type { Charge } from '../state/charge.js';
import { isLive } from '../state/snapshot-index.js';
import { hasHeadroom, SLACK, type Check, type Headroom } from './check.js';
import { columnsOf, limitCheck, type Limit } from './limits.js';

export type Need = Pick<Charge, 'usedCpuCores' | 'usedMemoryMiB' | 'promisedMemoryMiB'>;

/** A limit on how full a node gets, as a share of its size. */
interface SafeLimit extends Check {
  readonly headroom: Headroom & { readonly taken: Float64Array };
}

function shareOf({ total, reserve, taken }: SafeLimit['headroom'], node: number, more = 0) {
  return (taken[node]! + more) / Math.max(total[node]! - reserve, SLACK);
}

function safeLimit(
  code: string,
  headroom: SafeLimit['headroom'],
  what: string,
  setting: string,
): SafeLimit {
  const after = (node: number) => formatPercent(shareOf(headroom, node, headroom.need), 'up');
  return {
    code,
    headroom,
    passes: (node) => hasHeadroom(headroom, node),
    problem: (node) => `would have ${after(node)} ${what}, ${setting}`,
  };
}

/** A number in `overcommit.memory` is a ceiling of its own, which takes this limit's place. */
function promiseHeadroom({ state, policy }: Context, need: number) {
  if (policy.overcommit.memory !== undefined) return undefined;
  return {
    need,
    total: state.index.memoryMiB,
    reserve: policy.hostReserve.memoryMiB,
    ratio: 1,
    taken: state.load.promisedMemoryMiB.values,
  };
}

export function promiseLimits(context: Context, need: number): Limit[] {
  const headroom = promiseHeadroom(context, need);
  if (!headroom) return [];
  return [
    {
      code: 'MEMORY_CEILING',
      format: formatMiB,
      whatIsFree: 'of memory that is not promised to running workloads (see overcommit.memory)',
      whatIsMissing:
        'more memory to promise (running workloads count at their full size unless overcommit.memory is set)',
      ...columnsOf(headroom),
    },
  ];
}

/** Nothing can be shown to be unpromised beside a workload that runs with an unknown size. */
function knownPromisesChecks({ state, policy }: Context): Check[] {
  const { index, snapshot } = state;
  if (policy.overcommit.memory !== undefined || index.residents.unsized.size === 0) return [];
  const unsizedOn = (node: number) =>
    index.residents.unsized.has(node)
      ? index.workloadsOn[node]!.find((position) => {
          const workload = snapshot.workloads[position]!;
          return isLive(workload) && workload.memoryMiB === null && !state.isReserved(position);
        })
      : undefined;
  return [
    {
      code: 'UNKNOWN_ALLOCATION',
      passes: (node) => unsizedOn(node) === undefined,
      problem: (node) => `runs ${snapshot.workloads[unsizedOn(node)!]!.id}, whose size is unknown`,
    },
  ];
}

/** For a placement, which is never allowed past it. `memory` is the limit on what is really free. */
export function promiseChecks(context: Context, need: number, memory: Limit): Check[] {
  if (need === 0) return [];
  const missing = (limit: Limit, node: number) => limit.need - limit.free(node);
  const checks = promiseLimits(context, need).map((limit): Check => {
    const check = limitCheck(limit);
    // Where memory itself is as short, this has nothing to add to the explanation.
    const isImplied = (node: number) => missing(limit, node) <= missing(memory, node);
    return { ...check, passes: (node) => check.passes(node) || isImplied(node) };
  });
  return [...knownPromisesChecks(context), ...checks];
}

/** Memory comes first, since running out of it kills workloads, and running out of CPU slows them. */
export function loadLimits(
  { state: { index, load }, policy: { loadLimit } }: Context,
  need: Omit<Need, 'promisedMemoryMiB'>,
): SafeLimit[] {
  if (loadLimit === 'none') return [];
  const resources = [
    ['memory', loadLimit.memory, 'memoryMiB', 'usedMemoryMiB'],
    ['CPU', loadLimit.cpu, 'cpuCores', 'usedCpuCores'],
  ] as const;
  return resources.map(([resource, ratio, size, use]) =>
    safeLimit(
      `${resource.toUpperCase()}_LOAD_LIMIT`,
      { need: need[use], total: index[size], reserve: 0, ratio, taken: load[use].values },
      `of its ${resource} in use`,
      `and loadLimit is ${formatPercent(ratio, 'down')}`,
    ),
  );
}

function promiseLimitsOnMove(context: Context, need: number): SafeLimit[] {
  const headroom = promiseHeadroom(context, need);
  const setting = 'and overcommit.memory is not set';
  return headroom ? [safeLimit('MEMORY_CEILING', headroom, 'of its memory promised', setting)] : [];
}

/** The limits on an evacuation's target. A workload that is stopped adds nothing to either. */
export function evacuationLimits(
  context: Context,
  need: Need,
): Record<'promise' | 'load', Check[]> {
  if (need.promisedMemoryMiB === 0) return { promise: [], load: [] };
  return {
    promise: [
      ...knownPromisesChecks(context),
      ...promiseLimitsOnMove(context, need.promisedMemoryMiB),
    ],
    load: loadLimits(context, need),
  };
}

const NO_NEED: Need = { usedCpuCores: 0, usedMemoryMiB: 0, promisedMemoryMiB: 0 };

function limitsOnMove(context: Context, need: Need): SafeLimit[] {
  return [...promiseLimitsOnMove(context, need.promisedMemoryMiB), ...loadLimits(context, need)];
}

/** By each limit's code, how full every node is. */
export type Fullness = ReadonlyMap<string, Float64Array>;

export function fullnessOf(context: Context): Fullness {
  return new Map(
    limitsOnMove(context, NO_NEED).map(({ code, headroom }) => [
      code,
      headroom.total.map((_, node) => shareOf(headroom, node)),
    ]),
  );
}

/**
 * The limits on a rebalance's target: it may end above one only if it ends less full than `source`
 * is. `atStart` keeps a node that the plan itself has filled from passing that excuse on.
 */
export function reliefChecks(
  context: Context,
  need: Need,
  source: number,
  atStart?: Fullness,
): Check[] {
  if (need.promisedMemoryMiB === 0) return [];
  const checks = limitsOnMove(context, need).map((limit): Check => {
    const { code, headroom } = limit;
    const relieved = Math.min(shareOf(headroom, source), atStart?.get(code)![source] ?? Infinity);
    return {
      code,
      passes: (node) =>
        limit.passes(node) || shareOf(headroom, node, headroom.need) < relieved - TIE_TOLERANCE,
      problem: (node) =>
        `${limit.problem(node)}; ${context.state.index.nodeId(source)}, which it would relieve, is no fuller at ${formatPercent(relieved, 'down')}`,
    };
  });
  return [...knownPromisesChecks(context), ...checks];
}
