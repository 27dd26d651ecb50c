import { maxMigrationsSchema } from '@berth/engine';
import type { Command } from 'commander';
import { allowPartialOption } from '../actions/command.js';
import { parseAmount, parseFraction, wholeNumberParser } from '../flags/numbers.js';
import { keywordParser } from '../flags/shared.js';
import { moveOptions, planCommand } from './command.js';
import { runPlan, type PlanFlags } from './run.js';

interface RebalanceFlags extends PlanFlags {
  readonly maxMigrations?: number;
  readonly threshold?: number;
  readonly spread?: number;
  readonly peak?: number;
  readonly margin?: number;
  readonly usage?: string;
}

function rebalance(flags: RebalanceFlags): Promise<void> {
  const { maxMigrations, threshold, spread, peak, margin, usage } = flags;
  return runPlan('REBALANCE', { maxMigrations, threshold, spread, peak, margin, usage }, flags);
}

function evacuate(nodeIds: string[], flags: PlanFlags): Promise<void> {
  return runPlan('EVACUATE', { nodeIds }, flags);
}

function migrationCommand(program: Command, name: string): Command {
  return planCommand(program, name, 'relieve, bruteforce or topsis', moveOptions());
}

export function addMigrationCommands(program: Command): void {
  migrationCommand(program, 'rebalance')
    .description('plan the migrations that relieve the hottest nodes, on a file or on a server')
    .optionsGroup("The plan (defaults: the policy's):")
    .option(
      '--max-migrations <n>',
      'move at most this many workloads',
      wholeNumberParser(0, maxMigrationsSchema.maxValue!),
    )
    .option(
      '--threshold <number>',
      "plan only above this imbalance, from 0 to 1, or this value of the strategy's own objective",
      (written) => parseAmount(written, '0.3'),
    )
    .option(
      '--spread <fraction>',
      "plan also when a node's CPU or memory load is this far above the mean",
      parseFraction,
    )
    .option(
      '--peak <fraction>',
      "plan also when a node's CPU or memory load is above this; with no threshold, only then",
      parseFraction,
    )
    .option('--margin <fraction>', 'drop a plan that gains less than this share', parseFraction)
    .option(
      '--usage <basis>',
      'what counts as load: measured or allocated',
      keywordParser('measured', 'allocated'),
    )
    .action(rebalance);

  migrationCommand(program, 'evacuate')
    .description('plan the migrations that empty some nodes, on a file or on a server')
    .argument('<node...>', 'the names or ids of the nodes to empty')
    .addOption(allowPartialOption())
    .action(evacuate);
}
