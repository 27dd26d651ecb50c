import type { WorkloadSpec } from '@berth/sdk';
import type { Context } from '../context.js';
import { affinityChecks } from './affinity.js';
import type { Check, Demand } from './check.js';
import { DiskPlanner } from './disks.js';
import { labelChecks, taintChecks } from './labels.js';
import {
  ceilingLimits,
  cpuWidthCheck,
  extraLimits,
  knownAllocationCheck,
  limitCheck,
  memoryLimit,
} from './limits.js';
import { loadLimits, promiseChecks } from './safe-limits.js';
import { SpareNodes } from '../failover/spare-nodes.js';
import { statusChecks } from './status.js';
import { storageChecks } from './storage.js';
import { TemplateReach } from './template.js';

/** The hard constraints on one demand. Good only while the state stays as it is. */
export interface Fit {
  readonly demand: Demand;
  /** A node is counted against the first one that it fails. */
  readonly checks: readonly Check[];
  readonly disks: DiskPlanner;
  readonly template?: TemplateReach;
  readonly spareNodes?: SpareNodes;
}

export function newDemand({ tenant }: Context, workload: WorkloadSpec): Demand {
  return { workload, tenant, memoryMiB: workload.memoryMiB };
}

/** The constraints on any workload that comes to a node, whether it is new or moves there. */
export function prepareFit(context: Context, demand: Demand, filters: readonly Check[] = []): Fit {
  const { state } = context;
  const { workload } = demand;
  const template =
    workload.template === undefined
      ? undefined
      : new TemplateReach(context, workload.template, workload.clone === 'linked');
  const disks = new DiskPlanner(context, workload, template);
  const ceilings = ceilingLimits(context, workload);

  const checks = [
    ...statusChecks(state),
    ...labelChecks(state.index, workload),
    ...taintChecks(state.index, workload, true),
    ...affinityChecks(state, demand, true),
    ...(template ? [template.check()] : []),
    ...filters,
    cpuWidthCheck(context, demand),
    limitCheck(memoryLimit(context, demand.memoryMiB)),
    ...extraLimits(context, demand).map(limitCheck),
    ...(ceilings.length > 0 ? [knownAllocationCheck(context), ...ceilings.map(limitCheck)] : []),
    ...storageChecks(state, workload, disks),
  ];
  return { demand, checks, disks, template };
}

/** The same, with the constraints on adding work to the cluster. */
export function preparePlacement(
  context: Context,
  demand: Demand,
  filters?: readonly Check[],
): Fit {
  const { checks, disks, template } = prepareFit(context, demand, filters);
  const { workload, memoryMiB, promisedMemoryMiB = workload.memoryMiB } = demand;
  const memory = memoryLimit(context, memoryMiB);
  const spareNodes =
    context.policy.spareNodes > 0 ? new SpareNodes(context, demand, disks) : undefined;
  return {
    demand,
    checks: [
      ...checks,
      ...promiseChecks(context, promisedMemoryMiB, memory),
      ...(spareNodes ? [spareNodes.check()] : []),
    ],
    disks,
    template,
    spareNodes,
  };
}

export function cooldownChecks({ state, now }: Context): Check[] {
  const cooling = new Map(
    state.ledger
      .activeCooldowns(now)
      .map((entry) => [state.index.nodePosition(entry.nodeId), entry]),
  );
  if (cooling.size === 0) return [];
  return [
    {
      code: 'NODE_COOLDOWN',
      passes: (node) => !cooling.has(node),
      problem(node) {
        const { until, reason } = cooling.get(node)!;
        return `is cooling down for ${Math.ceil((until - now) / 1000)} s more (${reason})`;
      },
    },
  ];
}

function softRules({ state }: Context, demand: Demand): Check[] {
  return [
    ...affinityChecks(state, demand, false),
    ...taintChecks(state.index, demand.workload, false),
  ];
}

/** The constraints that give way when no node would be left, weightiest first. */
export function preferences(context: Context, demand: Demand): Check[] {
  return [...cooldownChecks(context), ...softRules(context, demand)];
}

/** A node that has just failed may fail again, which is worse than a full one. No soft rule fills a node. */
export function placementPreferences(context: Context, demand: Demand): Check[] {
  const need = { usedCpuCores: demand.workload.cpuCores, usedMemoryMiB: demand.memoryMiB };
  return [...cooldownChecks(context), ...loadLimits(context, need), ...softRules(context, demand)];
}
