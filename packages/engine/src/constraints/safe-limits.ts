// The two limits that hold unless the policy lifts them: memory is promised once, and load stays
// under `loadLimit`. plan/fit.ts says how each question applies them.
import { TIE_TOLERANCE } from '@berth/sdk';
import type { Context } from '../state/context.js';
import { formatPercent } from '../text/format.js';
import { NO_CHECKS, type Check, type Constraint } from './check.js';
import type { Demand } from './demand.js';
import { limitChecks, ShareCheck, shareOf, type Limit } from './limits.js';
import { goesByRequests, knownPromises, limitOn, memoryCheck, WORDING } from './resources.js';

const PROMISED = {
  ...WORDING.memory,
  code: 'MEMORY_CEILING',
  whatIsFree: 'of memory that is not promised to running workloads (see overcommit.memory)',
  whatIsMissing:
    'more memory to promise (running workloads count at their full size unless overcommit.memory is set)',
};

/** A ceiling takes this limit's place, and on a cluster that goes by requests it is a hard constraint. */
export function promiseLimits(context: Context): Limit[] {
  if (context.policy.overcommit.memory !== undefined || goesByRequests(context, 'memory'))
    return [];
  return [limitOn(context, 'memory', 'promisedMemoryMiB', PROMISED)];
}

const LOADS = [
  ['memory', 'memory', 'usedMemoryMiB', { ...WORDING.memory, code: 'MEMORY_LOAD_LIMIT' }],
  ['cpu', 'CPU', 'usedCpuCores', { ...WORDING.cpu, code: 'CPU_LOAD_LIMIT' }],
] as const;

/** Memory comes first, since running out of it kills workloads, and running out of CPU slows them. */
function loadLimits(context: Context): Limit[] {
  const { loadLimit } = context.policy;
  if (loadLimit === 'none') return [];
  return LOADS.map(([resource, , figure, wording]) =>
    limitOn(context, resource, figure, wording, loadLimit[resource], 0),
  );
}

/** A workload that is stopped adds nothing to either limit. */
const isStopped = ({ need, arrival }: Demand) =>
  arrival === 'migration' && need.liveWorkloads === 0;

export const promisedOnce: Constraint = (context, demand) => {
  const limit = promiseLimits(context)[0];
  const need = demand.need.promisedMemoryMiB;
  if (!limit || need === 0) return NO_CHECKS;
  const checks =
    demand.arrival === 'migration'
      ? [new ShareCheck(limit, need, 'of its memory promised, and overcommit.memory is not set')]
      : limitChecks([limit], demand, () => memoryCheck(context, demand));
  return [...knownPromises(context, ['memoryMiB']), ...checks];
};

export const underLoadLimit: Constraint = (context, demand) =>
  (isStopped(demand) ? [] : loadLimits(context)).map((limit, at) => {
    const what = `of its ${LOADS[at]![1]} in use, and loadLimit is ${formatPercent(limit.ratio, 'down')}`;
    return new ShareCheck(limit, limit.needOf(demand.need), what);
  });

/** By each limit's code, how full every node is. */
export function fullnessOf(context: Context): NonNullable<Context['fullnessAtStart']> {
  return new Map(
    [...promiseLimits(context), ...loadLimits(context)].map((limit) => [
      limit.wording.code,
      limit.total.map((_, node) => shareOf(limit, node)),
    ]),
  );
}

/** Both limits as a rebalance has them: a target may end above one only if it ends less full than `source` is. */
export function reliefChecks(context: Context, demand: Demand, source: number) {
  return [...promisedOnce(context, demand), ...underLoadLimit(context, demand)].map(
    (check): Check => {
      if (!(check instanceof ShareCheck)) return check;
      const { code, limit, need } = check;
      const relieved = Math.min(
        shareOf(limit, source),
        context.fullnessAtStart?.get(code)![source] ?? Infinity,
      );
      return {
        code,
        passes: (node) =>
          check.passes(node) || shareOf(limit, node, need) < relieved - TIE_TOLERANCE,
        problem: (node) =>
          `${check.problem(node)}; ${context.state.index.nodeName(source)}, which it would relieve, is no fuller at ${formatPercent(relieved, 'down')}`,
      };
    },
  );
}
