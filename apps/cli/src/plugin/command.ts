import { Option, type Command } from 'commander';
import { KINDS, newPlugin, parsePluginName } from './new.js';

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
}
