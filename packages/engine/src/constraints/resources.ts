// The hard limits on CPU, memory, the number of workloads and `extra` resources.
import { NO_EXTRA, type Figures } from '../state/charge.js';
import type { Context } from '../state/context.js';
import { isLive } from '../state/snapshot-index.js';
import { formatAmount, formatCores, formatMiB, plural } from '../text/format.js';
import { NO_CHECKS, rule, SLACK, type Check, type Constraint } from './check.js';
import type { Demand } from './demand.js';
import { LimitCheck, limitChecks, type Limit, type Wording } from './limits.js';

type Resource = 'cpu' | 'memory';
const RESOURCES = ['cpu', 'memory'] as const;
const SIZE = { cpu: 'cpuCores', memory: 'memoryMiB' } as const;

export const WORDING = {
  cpu: { code: 'INSUFFICIENT_CPU', format: formatCores, whatIsFree: 'free', whatIsMissing: 'more' },
  memory: {
    code: 'INSUFFICIENT_MEMORY',
    format: formatMiB,
    whatIsFree: 'of memory free',
    whatIsMissing: 'more memory',
  },
} satisfies Record<Resource, Wording>;

/** A limit on one of a node's figures. */
export function limitOn(
  { state: { index, load }, policy }: Context,
  resource: Resource,
  figure: keyof Figures,
  wording: Wording,
  ratio = 1,
  reserve = policy.hostReserve[SIZE[resource]],
): Limit {
  const [total, taken] = [index[SIZE[resource]], load[figure].values];
  return { wording, needOf: (need) => need[figure], total, reserve, ratio, taken };
}

/** Whether the sizes of a node's live workloads may never sum to more than its own. */
export function goesByRequests({ policy, isScaling }: Context, resource: Resource): boolean {
  if (policy.fit.by !== undefined) return policy.fit.by === 'requests';
  return isScaling === true && typeof policy.overcommit[resource] !== 'number';
}

function makeLimits(context: Context) {
  const { state, policy } = context;
  const { maxWorkloads } = state.index;
  const promised = { cpu: 'promisedCpuCores', memory: 'promisedMemoryMiB' } as const;
  const allocated = { cpu: 'allocatedCpuCores', memory: 'allocatedMemoryMiB' } as const;
  return {
    memory: limitOn(context, 'memory', 'usedMemoryMiB', WORDING.memory),
    requests: RESOURCES.filter((resource) => goesByRequests(context, resource)).map((resource) =>
      limitOn(context, resource, promised[resource], WORDING[resource]),
    ),
    ceilings: RESOURCES.flatMap((resource) => {
      const [ratio, name] = [policy.overcommit[resource], resource === 'cpu' ? 'CPU' : resource];
      if (typeof ratio !== 'number') return [];
      const wording = {
        code: `${name.toUpperCase()}_CEILING`,
        format: WORDING[resource].format,
        whatIsFree: `left under its ${name} ceiling of ${ratio}:1`,
        whatIsMissing: `more under its ${name} ceiling`,
      };
      return [limitOn(context, resource, allocated[resource], wording, ratio)];
    }),
    count: (maxWorkloads ? [maxWorkloads] : []).map((total): Limit => ({
      wording: {
        code: 'WORKLOAD_LIMIT',
        format: (count) => plural(Math.max(0, count), 'place'),
        whatIsFree: 'left under its limit of workloads',
        whatIsMissing: 'more under its limit of workloads',
      },
      needOf: (need) => need.liveWorkloads,
      total,
      reserve: 0,
      ratio: 1,
      taken: state.load.liveWorkloads.values,
    })),
  };
}

/** A packing prepares checks for thousands of demands in one context, and they share its limits. */
const limitsByContext = new WeakMap<Context, ReturnType<typeof makeLimits>>();

function limitsOf(context: Context) {
  let limits = limitsByContext.get(context);
  if (!limits) limitsByContext.set(context, (limits = makeLimits(context)));
  return limits;
}

/** Every hard limit on a sum, apart from those on `extra` resources. */
export function hardLimits(context: Context): Limit[] {
  const limits = limitsOf(context);
  return [...limits.requests, ...limits.ceilings, limits.memory, ...limits.count];
}

export function extraLimit({ state: { index, load } }: Context, resource: string): Limit {
  const total = index.extraCapacity(resource) ?? new Float64Array(index.nodeCount);
  return {
    wording: {
      code: 'INSUFFICIENT_EXTRA',
      format: formatAmount,
      whatIsFree: `${resource} free`,
      whatIsMissing: `more ${resource}`,
    },
    needOf: ({ extra }) => (Object.hasOwn(extra, resource) ? extra[resource]! : 0),
    total,
    reserve: 0,
    ratio: 1,
    taken: load.extra(resource)?.values ?? total,
  };
}

/** The check on the memory that is really free, which no policy lifts. */
export function memoryCheck(context: Context, { need, arrival }: Demand): LimitCheck | undefined {
  const mayBeOver = arrival === 'resize' || goesByRequests(context, 'memory');
  if (need.usedMemoryMiB === 0 && mayBeOver) return undefined;
  return new LimitCheck(limitsOf(context).memory, need.usedMemoryMiB);
}

/** Nothing can be shown to be unpromised beside a workload that runs with an unknown size. */
export function knownPromises({ state }: Context, sizes: readonly ('cpuCores' | 'memoryMiB')[]) {
  const { index, snapshot } = state;
  if (index.withUnsized.size === 0) return NO_CHECKS;
  const isUnsized = (position: number) => {
    const workload = snapshot.workloads[position]!;
    const lacksSize = sizes.some((size) => workload[size] === null);
    return lacksSize && isLive(workload) && !state.isReserved(position);
  };
  return [
    rule('UNKNOWN_ALLOCATION', (node) => {
      const found = index.withUnsized.has(node)
        ? index.workloadsOn[node]!.find(isUnsized)
        : undefined;
      return found !== undefined && `runs ${index.workloadName(found)}, whose size is unknown`;
    }),
  ];
}

/** CPU is shared, so only a workload wider than the node itself is refused. */
export const cpuWidth: Constraint = ({ state, policy }, { widestCpuCores: need }) => {
  const { cpuCores, fewestCpuCores } = state.index;
  const reserve = policy.hostReserve.cpuCores;
  if (need <= fewestCpuCores - reserve) return NO_CHECKS;
  const missing = (node: number) => need - (cpuCores[node]! - reserve);
  const check: Check = {
    code: 'INSUFFICIENT_CPU',
    passes: (node) => missing(node) <= SLACK,
    problem: (node) =>
      `has ${formatCores(cpuCores[node]! - reserve, 'down')} for workloads, and the workload needs ${formatCores(need, 'up')}`,
    shortfall: (node) => ({
      share: missing(node) / Math.max(need, SLACK),
      remedy: () => formatCores(missing(node), 'up').replace(' ', ' more '),
    }),
  };
  return [check];
};

export const memory: Constraint = (context, demand) => {
  const check = memoryCheck(context, demand);
  return check ? [check] : NO_CHECKS;
};

export const requests: Constraint = (context, demand) => {
  const limits = limitsOf(context).requests;
  if (limits.length === 0) return NO_CHECKS;
  const checks: Check[] = [];
  for (const limit of limits) {
    const need = limit.needOf(demand.need);
    if (need > 0)
      checks.push(
        new LimitCheck(
          limit,
          need,
          limit.wording === WORDING.memory ? memoryCheck(context, demand) : undefined,
        ),
      );
  }
  const hasUnsized = checks.length > 0 && context.state.index.withUnsized.size > 0;
  return hasUnsized ? [...knownPromises(context, ['cpuCores', 'memoryMiB']), ...checks] : checks;
};

export const workloadCount: Constraint = (context, demand) =>
  limitChecks(limitsOf(context).count, demand);

export const extra: Constraint = (context, demand) => {
  if (demand.need.extra === NO_EXTRA) return NO_CHECKS;
  const resources = Object.keys(demand.need.extra);
  return limitChecks(
    resources.map((resource) => extraLimit(context, resource)),
    demand,
  );
};

/** The ceilings of `overcommit`, which cannot be shown to hold while a workload's size is unknown. */
export const ceilings: Constraint = (context, demand) => {
  const checks = limitChecks(limitsOf(context).ceilings, demand);
  if (checks.length === 0) return checks;
  const unsized = context.state.load.unsizedWorkloads.values;
  const known: Check = {
    code: 'UNKNOWN_ALLOCATION',
    passes: (node) => unsized[node] === 0,
    problem: (node) => `has ${plural(unsized[node]!, 'workload')} of unknown size`,
  };
  return [known, ...checks];
};
