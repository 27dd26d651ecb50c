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
    .argument('<name>', 'of the folder, and of the strategy, connector or filter', parsePluginName)
    .addOption(
      new Option('--kind <kind>', 'what it adds').choices(Object.keys(KINDS)).default('strategy'),
    )
    .action(newPlugin);
  plugin
    .command('test')
    .description('run the conformance suites on a plugin')
    .argument('<plugin>', "a file, a package's folder, or an installed package's name", parseText)
    .option('--options <json>', 'its options; a connector reads the backend that they name')
    .option('--only <name>', 'one of its strategies, filters or connectors', parseText)
    .option('--seed <n>', "the first cluster's seed (default: 1)", wholeNumberParser(0, 2 ** 31))
    .option('--runs <n>', 'how many clusters to try (default: 12)', wholeNumberParser(1, 1000))
    .option(
      '--timeout <seconds>',
      "for one cluster (default: 5), or one of a connector's checks (default: 100)",
      wholeNumberParser(1, 3600),
    )
    .addOption(jsonOption())
    .action(testPlugin);
}
