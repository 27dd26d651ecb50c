import { MAX_NODES, MAX_WORKLOADS } from '@berth/sdk';
import type { Command } from 'commander';
import { pricesOption } from '../decide/flags.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { parseText } from '../flags/shared.js';
import { moveOptions, planCommand } from './command.js';
import { runPlan, type PlanFlags } from './run.js';

interface ConsolidateFlags extends PlanFlags {
  readonly pool?: string;
  readonly maxNodes?: number;
  readonly maxWorkloads?: number;
  /** Undefined leaves it to the policy. */
  readonly replace?: boolean;
}

function consolidate(flags: ConsolidateFlags): Promise<void> {
  const { pool: poolId, maxNodes, maxWorkloads, replace } = flags;
  return runPlan('CONSOLIDATE', { poolId, maxNodes, maxWorkloads, replace }, flags);
}

export function addConsolidateCommand(program: Command): void {
  planCommand(program, 'consolidate', undefined, [pricesOption(), ...moveOptions()])
    .description('plan the cheapest nodes that hold the work, on a file or on a server')
    .optionsGroup("The plan (defaults: the policy's):")
    .option('--pool <id>', 'remove and add nodes only in this pool', parseText)
    .option('--max-nodes <n>', 'remove at most this many nodes', wholeNumberParser(0, MAX_NODES))
    .option(
      '--max-workloads <n>',
      'make at most this many workloads leave their node',
      wholeNumberParser(0, MAX_WORKLOADS),
    )
    .option('--replace', 'also replace nodes with cheaper ones')
    .option('--no-replace', 'only remove nodes')
    .action(consolidate);
}
