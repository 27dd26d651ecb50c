import { Option, type Command } from 'commander';
import { wholeNumberParser } from '../flags/numbers.js';
import { jsonOption, parseText } from '../flags/shared.js';
import { KINDS, newPlugin, parsePluginName } from './new.js';
import { testPlugin } from './test.js';

export function addPluginCommand(program: Command): void {
  const plugin = program.command('plugin').description('make and test plugins');
  plugin
    .command('new')
    .description('make a working plugin, with tests and a README, in a new folder')
    .argument(
      '<name>',
      'the name of the new folder, and of the strategy, connector or filter',
      parsePluginName,
    )
    .addOption(
      new Option('--kind <kind>', 'what it adds; a strategy places, and a rebalancer plans moves')
        .choices(Object.keys(KINDS))
        .default('strategy'),
    )
    .action(newPlugin);
  plugin
    .command('test')
    .description('run the conformance suites on a plugin')
    .argument('<plugin>', "a file, a package's folder, or an installed package's name", parseText)
    .option(
      '--options <json>',
      'the options of each extension that takes any; a connector reads the backend that they name',
    )
    .option(
      '--only <name>',
      'test only this one of its strategies, filters or connectors',
      parseText,
    )
    .option('--seed <n>', "the first cluster's seed (default: 1)", wholeNumberParser(0, 2 ** 31))
    .option('--runs <n>', 'how many clusters to try (default: 12)', wholeNumberParser(1, 1000))
    .option(
      '--timeout <seconds>',
      "the time for one cluster, or one of a connector's checks (default: 5, or 100 for a connector)",
      wholeNumberParser(1, 3600),
    )
    .addOption(jsonOption())
    .action(testPlugin);
}
