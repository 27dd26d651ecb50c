import type { Command } from 'commander';
import { inventoryOption } from '../decide/flags.js';
import { listCollector } from '../flags/collectors.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { configOption, jsonOption, keepApart, parseText } from '../flags/shared.js';
import { MAX_NODES } from '@berth/sdk';
import { pluginOption } from '../plugin/added.js';
import {
  parseContender,
  parseInterval,
  parseLifetime,
  parseRate,
  parseSize,
  parseWeightedSize,
} from './flags.js';
import type { SimulateFlags } from './simulate.js';

const MAX_ARRIVALS = 1_000_000;

export function addSimulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .description(
      'compare placement or rebalancing strategies on a stream of arrivals and departures',
    )
    .option(
      '--strategy <name[:options]>',
      'a strategy, with options as in topsis:cpuWeight=2,memoryWeight=1 or as JSON; repeatable (default: all that place, or rebalance)',
      listCollector(parseContender),
    )
    .addOption(pluginOption())
    .option(
      '--rebalance-every <duration>',
      'compare rebalancing, at this interval (default: 1h, for strategies that do not place)',
      parseInterval,
    )
    .option(
      '--place-with <name[:options]>',
      "compare rebalancing, with arrivals placed by this strategy (default: the policy's)",
      parseContender,
    )
    .addOption(inventoryOption())
    .option(
      '--nodes <n>',
      'how many nodes to generate (default: 20)',
      wholeNumberParser(1, MAX_NODES),
    )
    .option('--node-size <cores:memory>', 'the size of those nodes (default: 64:128GiB)', parseSize)
    .option(
      '--stream <file>',
      'play recorded JSON Lines, or the output of berth audit export',
      parseText,
    )
    .option(
      '--seed <n>',
      'the seed of the generated stream; try several before you trust a gap (default: 1)',
      wholeNumberParser(0, 2 ** 31),
    )
    .option(
      '--arrivals <n>',
      'how many workloads arrive (default: 1000)',
      wholeNumberParser(1, MAX_ARRIVALS),
    )
    .option('--rate <n>', 'arrivals per hour (default: 60)', parseRate)
    .option(
      '--lifetime <duration>',
      "a workload's mean lifetime, or forever (default: 3h)",
      parseLifetime,
    )
    .option(
      '--size <cores:memory[:weight]>',
      'one size in the mix; repeatable (default: 1:2GiB:4, 4:8GiB:3, 8:16GiB:2, 16:64GiB:1)',
      listCollector(parseWeightedSize),
    )
    .addOption(configOption())
    .addOption(jsonOption())
    // Loaded late, so that other commands do not pay for the testkit.
    .action(async (flags: SimulateFlags) => (await import('./simulate.js')).simulate(flags));
  // What is read from a file is not generated.
  keepApart(command, ['nodes', 'nodeSize'], ['inventory']);
  keepApart(command, ['seed', 'arrivals', 'rate', 'lifetime', 'size'], ['stream']);
}
