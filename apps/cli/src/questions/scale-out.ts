import { MAX_WORKLOADS } from '@berth/sdk';
import type { Command } from 'commander';
import { pricesOption } from '../decide/flags.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { keepApart, parseText } from '../flags/shared.js';
import { withNeeds, withSize, workloadsOf, type WorkloadFlags } from '../flags/workload.js';
import { planCommand } from './command.js';
import { runPlan, type PlanFlags } from './run.js';

interface ScaleOutFlags extends PlanFlags, Partial<WorkloadFlags> {
  readonly pool?: string;
  readonly flavor?: string;
  readonly zone?: string;
}

const DEFAULT_NAME = 'new-workload';
const WORKLOAD_FLAGS = ['cpu', 'memory', 'disk', 'name', 'selector', 'extra'] as const;

/** Nodes by name, workloads by size, or neither for the cluster's pending workloads. */
function demandOf(flags: ScaleOutFlags): object {
  const { pool, flavor, zone, cpu, memory, name = DEFAULT_NAME, count = 1 } = flags;
  if ((pool ?? flavor ?? zone) !== undefined) {
    if (pool === undefined || flavor === undefined) {
      throw new Error('To order nodes by name, give both --pool and --flavor.');
    }
    return { manual: { poolId: pool, flavorId: flavor, zone, count } };
  }
  if (WORKLOAD_FLAGS.some((flag) => flags[flag] !== undefined)) {
    if (cpu === undefined || memory === undefined) {
      throw new Error('To make room for a workload, give both --cpu and --memory.');
    }
    return { workloads: workloadsOf({ ...flags, cpu, memory, name, count }) };
  }
  if (flags.count !== undefined) {
    throw new Error(
      '--count needs --cpu and --memory to count workloads, or --pool and --flavor to count nodes.',
    );
  }
  return {};
}

export function addScaleOutCommand(program: Command): void {
  const command = planCommand(program, 'scale-out', 'priority-flavor-pool', [pricesOption()])
    .description('plan the nodes that pending workloads need, on a file or on a server')
    .optionsGroup('For a new workload, in place of the pending ones:');
  withSize(command).option(
    '--name <name>',
    `its name in the backend (default: ${DEFAULT_NAME})`,
    parseText,
  );
  withNeeds(command)
    .optionsGroup('Or nodes by name, with no fallback:')
    .option('--pool <id>', 'the pool to grow', parseText)
    .option('--flavor <id>', 'one of its flavors', parseText)
    .option('--zone <zone>', "their zone (default: spread over the flavor's zones)", parseText)
    .optionsGroup('With either:')
    .option(
      '--count <n>',
      'how many workloads, or nodes (default: 1)',
      wholeNumberParser(1, MAX_WORKLOADS),
    )
    .action((flags: ScaleOutFlags) => runPlan('SCALE_OUT', demandOf(flags), flags));
  keepApart(command, ['pool', 'flavor', 'zone'], [...WORKLOAD_FLAGS, 'strategy', 'option']);
}
