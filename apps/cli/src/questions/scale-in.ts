import { MAX_NODES } from '@berth/sdk';
import type { Command } from 'commander';
import { wholeNumberParser } from '../flags/numbers.js';
import { parseText } from '../flags/shared.js';
import { selectorOption } from '../flags/workload.js';
import { moveOptions, planCommand } from './command.js';
import { runPlan, type PlanFlags } from './run.js';

interface ScaleInFlags extends PlanFlags {
  readonly count: number;
  readonly pool?: string;
  readonly selector?: Record<string, string>;
  /** Undefined leaves it to the policy. */
  readonly requireFit?: boolean;
}

function scaleIn(flags: ScaleInFlags): Promise<void> {
  const { count, pool: poolId, selector: nodeSelector, requireFit } = flags;
  return runPlan('SCALE_IN', { count, poolId, nodeSelector, requireFit }, flags);
}

export function addScaleInCommand(program: Command): void {
  planCommand(program, 'scale-in', 'least_busy or empty', moveOptions())
    .description('plan which nodes can be removed, on a file or on a server')
    .optionsGroup('The nodes:')
    .option('--count <n>', 'how many should go', wholeNumberParser(1, MAX_NODES), 1)
    .option('--pool <id>', 'choose only in this pool', parseText)
    .addOption(selectorOption("a label that they must have, in place of the policy's"))
    .option('--require-fit', "their work must fit on the nodes that stay (default: the policy's)")
    .option('--no-require-fit', 'choose them even if their work has nowhere to go')
    .action(scaleIn);
}
