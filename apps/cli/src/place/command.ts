import { MAX_BATCH, MAX_TTL_SECONDS } from '@berth/engine';
import { MAX_NODES } from '@berth/sdk';
import { InvalidArgumentError, type Command } from 'commander';
import {
  inventoryOption,
  strategyOption,
  strategyOptionsOption,
  withStoring,
} from '../decide/flags.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { parseSeconds } from '../flags/quantities.js';
import { configOption, jsonOption, keepApart, keywordParser, parseText } from '../flags/shared.js';
import { withNeeds, withSize } from '../flags/workload.js';
import { place, TABLE_ROWS } from './run.js';

function parseTtl(written: string): number {
  const seconds = parseSeconds(written);
  if (seconds >= 1 && seconds <= MAX_TTL_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give from 1 to ${MAX_TTL_SECONDS} seconds.`);
}

export function addPlaceCommand(program: Command): void {
  const serverOnly = ['cluster', 'url', 'token', 'ttl', 'idempotencyKey'];
  const command = program
    .command('place')
    .description('choose a node for a new workload, on a file or on a server')
    .optionsGroup('On a file:')
    .addOption(inventoryOption().conflicts(serverOnly))
    .addOption(configOption().conflicts('cluster'))
    .optionsGroup('On a server:')
    .option('--cluster <id>', 'the cluster to place on, and to hold the capacity in', parseText)
    .option('--preview', 'hold and store nothing')
    .option(
      '--ttl <duration>',
      "how long to hold it, such as 10m, up to 7d (default: the policy's)",
      parseTtl,
    )
    .option('--tenant <id>', 'the customer that it is for');
  withStoring(command).optionsGroup('The workload:');
  withSize(command, { required: true })
    .option('--name <name>', 'the name that it will have in the backend', parseText, 'new-vm')
    .option('--kind <kind>', 'vm or container (default: vm)', keywordParser('vm', 'container'))
    .option('--template <id>', 'the id or name of the template to clone');
  withNeeds(command)
    .option(
      '--count <n>',
      'place this many or none, named NAME-1 onwards',
      wholeNumberParser(1, MAX_BATCH),
      1,
    )
    .optionsGroup('The answer:')
    .addOption(strategyOption('weighted-score or topsis'))
    .addOption(strategyOptionsOption())
    .option(
      '--top <n>',
      `candidates to show (default: ${TABLE_ROWS}, or all with --json)`,
      wholeNumberParser(1, MAX_NODES),
    )
    .addOption(jsonOption())
    .action(place);
  keepApart(command, ['preview'], ['ttl', 'idempotencyKey']);
}
