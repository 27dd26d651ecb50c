import { maxMigrationsSchema } from '@berth/engine';
import { Option, type Command } from 'commander';
import { allowPartialOption, EXIT_CODES_HELP } from '../actions/command.js';
import { tokenOption, urlOption } from '../client/target.js';
import {
  idempotencyKeyOption,
  inventoryOption,
  strategyOption,
  strategyOptionsOption,
} from '../decide/flags.js';
import { parseFraction, wholeNumberParser } from '../flags/numbers.js';
import { configOption, jsonOption, keywordParser, parseText } from '../flags/shared.js';
import type { PlanFlags } from './question.js';
import { runPlan } from './run.js';

interface RebalanceFlags extends PlanFlags {
  readonly maxMigrations?: number;
  readonly threshold?: number;
  readonly spread?: number;
  readonly margin?: number;
  readonly usage?: string;
}

const SERVER_ONLY = ['cluster', 'url', 'token', 'idempotencyKey', 'execute', 'allowPartial'];

function rebalance(flags: RebalanceFlags): Promise<void> {
  const { maxMigrations, threshold, spread, margin, usage } = flags;
  const fields = { maxMigrations, threshold, spread, margin, usage };
  return runPlan({ kind: 'REBALANCE', fields }, flags);
}

function evacuate(nodeIds: string[], flags: PlanFlags): Promise<void> {
  return runPlan({ kind: 'EVACUATE', fields: { nodeIds } }, flags);
}

const fileOnlyOption = (flag: string, description: string) =>
  new Option(flag, description).conflicts('cluster');

/** Ends within the server's group of options, for a command to add its own there. */
function planCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .addHelpText('after', EXIT_CODES_HELP)
    .optionsGroup('The answer:')
    .addOption(strategyOption('bruteforce or topsis'))
    .addOption(strategyOptionsOption())
    .addOption(jsonOption())
    .optionsGroup('On a file:')
    .addOption(inventoryOption().conflicts(SERVER_ONLY))
    .addOption(configOption().conflicts('cluster'))
    .addOption(fileOnlyOption('--allow-local-disks', 'move workloads whose disks must be copied'))
    .addOption(fileOnlyOption('--allow-container-restarts', 'move running containers'))
    .optionsGroup('On a server:')
    .option('--cluster <id>', 'the cluster to plan for', parseText)
    .addOption(idempotencyKeyOption())
    .addOption(urlOption())
    .addOption(tokenOption())
    .option('--execute', 'carry the plan out, and follow its progress');
}

export function addPlanCommands(program: Command): void {
  planCommand(program, 'rebalance')
    .description('plan the migrations that even out the load, on a file or on a server')
    .optionsGroup("The plan (defaults: the policy's):")
    .option(
      '--max-migrations <n>',
      'move at most this many',
      wholeNumberParser(0, maxMigrationsSchema.maxValue!),
    )
    .option('--threshold <fraction>', 'plan only above this imbalance', parseFraction)
    .option('--spread <fraction>', 'or when a node is this far above the mean load', parseFraction)
    .option('--margin <fraction>', 'drop a plan that gains less than this share', parseFraction)
    .option('--usage <basis>', 'measured or allocated', keywordParser('measured', 'allocated'))
    .action(rebalance);

  planCommand(program, 'evacuate')
    .description('plan the migrations that empty some nodes, on a file or on a server')
    .argument('<node...>', 'the ids of the nodes to empty')
    .addOption(allowPartialOption())
    .action(evacuate);
}
