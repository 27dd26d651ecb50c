import type { Command } from 'commander';
import { wholeNumberParser } from '../flags/numbers.js';
import { withServer } from '../flags/server.js';
import { clusterFilterOption, keywordParser } from '../flags/shared.js';
import type { PlansFlags } from './plans.js';

const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 1000;

export function addPlansCommand(program: Command): void {
  withServer(program.command('plans'))
    .description('list the stored plans that have steps, and how far each has got')
    .addOption(clusterFilterOption())
    .option(
      '--kind <kind>',
      'rebalance, evacuate, maintain, balance-storage, scale-in, scale-out or consolidate',
      keywordParser(
        'rebalance',
        'evacuate',
        'maintain',
        'balance-storage',
        'scale-in',
        'scale-out',
        'consolidate',
      ),
    )
    .option('--open', 'only those that are yet to be executed, or under way')
    .option(
      '--limit <n>',
      'how many of the newest to list',
      wholeNumberParser(1, MAX_LIMIT),
      DEFAULT_LIMIT,
    )
    .action(async (flags: PlansFlags) => (await import('./plans.js')).showPlans(flags));
}
