import { labelOf, type Disk, type WorkloadKind } from '@berth/sdk';
import { affinityChecks } from '../fit/affinity.js';
import type { Check, Demand } from '../fit/check.js';
import { DiskPlanner } from '../fit/disks.js';
import { exclusionChecks } from '../fit/exclusions.js';
import { prepareFit } from '../fit/fit.js';
import { labelChecks, taintChecks } from '../fit/labels.js';
import { storageChecks } from '../fit/storage.js';
import type { Context } from '../context.js';
import { sumOfAmounts, type Migrant } from './migrant.js';

/** A running VM carries its host's CPU features along, unless its virtual CPU is portable. */
export function cpuModelChecks({ state, policy }: Context, { workload, source }: Migrant): Check[] {
  if (workload.kind !== 'vm' || workload.state !== 'running' || workload.portableCpu) return [];
  const modelOf = (node: number) =>
    labelOf(state.snapshot.nodes[node]!.labels, policy.migration.cpuModelLabel);
  const model = modelOf(source);
  if (model === undefined) return [];
  return [
    {
      code: 'CPU_MODEL',
      passes: (node) => modelOf(node) === model,
      problem: (node) =>
        `has the CPU model ${modelOf(node) ?? 'unknown'}, and the workload runs on ${model}`,
    },
  ];
}

/** All that the members put on the storages that those of one kind use. A storage may take one kind only. */
function disksBeside(members: readonly Migrant[], kind: WorkloadKind): Disk[] {
  const disksOf = ({ demand }: Migrant) => demand.workload.disks;
  const ofKind = members.filter(({ workload }) => workload.kind === kind).flatMap(disksOf);
  const storages = new Set(ofKind.map(({ storage }) => storage));
  return members.flatMap(disksOf).filter(({ storage }) => storages.has(storage));
}

function otherKindChecks(context: Context, members: readonly Migrant[]): Check[] {
  const other = members.find(({ workload }) => workload.kind !== members[0]!.workload.kind);
  if (!other) return [];
  const workload = { ...other.demand.workload, disks: disksBeside(members, other.workload.kind) };
  return storageChecks(context.state, workload, new DiskPlanner(context, workload));
}

/** The first member's rules, with the sizes of them all. */
function jointDemand(members: readonly Migrant[]): Demand {
  const demands = members.map(({ demand }) => demand);
  const [first] = demands as [Demand];
  if (demands.length === 1) return first;
  const sum = (figureOf: (demand: Demand) => number) =>
    demands.reduce((total, demand) => total + figureOf(demand), 0);
  return {
    tenant: first.tenant,
    memoryMiB: sum(({ memoryMiB }) => memoryMiB),
    widestCpuCores: Math.max(...demands.map(({ workload }) => workload.cpuCores)),
    workload: {
      ...first.workload,
      cpuCores: sum(({ workload }) => workload.cpuCores),
      memoryMiB: sum(({ workload }) => workload.memoryMiB),
      extra: sumOfAmounts(...demands.map(({ workload }) => workload.extra)),
      disks: disksBeside(members, first.workload.kind),
    },
  };
}

/** The hard constraints on a node that is to take all of `members`. */
export function jointChecks(
  context: Context,
  members: readonly Migrant[],
  filters: readonly Check[],
): readonly Check[] {
  const { state } = context;
  const others = members
    .slice(1)
    .flatMap(({ demand }) => [
      ...labelChecks(state.index, demand.workload),
      ...taintChecks(state.index, demand.workload, true),
      ...affinityChecks(state, demand, true),
    ]);
  const further = members.flatMap((member) => [
    ...(member.placedDemand ? affinityChecks(state, member.placedDemand, true) : []),
    ...cpuModelChecks(context, member),
    ...exclusionChecks(state.index, member.workload),
  ]);
  const checks = [...others, ...further, ...filters, ...otherKindChecks(context, members)];
  return prepareFit(context, jointDemand(members), checks).checks;
}
