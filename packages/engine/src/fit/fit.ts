import type { WorkloadSpec } from '@berth/sdk';
import type { Scene } from '../scene.js';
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
import { SpareNodes } from './spare-nodes.js';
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

export function newDemand({ tenant }: Scene, workload: WorkloadSpec): Demand {
  return { workload, tenant, memoryMiB: workload.memoryMiB };
}

export function prepareFit(scene: Scene, demand: Demand, filters: readonly Check[] = []): Fit {
  const { state, policy } = scene;
  const { workload } = demand;
  const template =
    workload.template === undefined
      ? undefined
      : new TemplateReach(scene, workload.template, workload.clone === 'linked');
  const disks = new DiskPlanner(scene, workload, template);
  const memory = memoryLimit(scene, demand);
  const ceilings = ceilingLimits(scene, demand);
  const spareNodes = policy.spareNodes > 0 ? new SpareNodes(scene, memory, ceilings) : undefined;

  const checks = [
    ...statusChecks(state),
    ...labelChecks(state.index, workload),
    ...taintChecks(state.index, workload, true),
    ...affinityChecks(state, demand, true),
    ...(template ? [template.check()] : []),
    ...filters,
    cpuWidthCheck(scene, demand),
    limitCheck(memory),
    ...extraLimits(scene, demand).map(limitCheck),
    ...(ceilings.length > 0 ? [knownAllocationCheck(scene), ...ceilings.map(limitCheck)] : []),
    ...storageChecks(state, workload, disks),
    ...(spareNodes ? [spareNodes.check()] : []),
  ];
  return { demand, checks, disks, template, spareNodes };
}

function cooldownChecks({ state, now }: Scene): Check[] {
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

/** The constraints that give way when no node would be left, weightiest first. */
export function preferences(scene: Scene, demand: Demand): Check[] {
  return [
    ...cooldownChecks(scene),
    ...affinityChecks(scene.state, demand, false),
    ...taintChecks(scene.state.index, demand.workload, false),
  ];
}
