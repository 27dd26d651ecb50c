import { MAX_BATCH, MAX_TTL_SECONDS } from '@berth/engine';
import { MAX_NODES } from '@berth/sdk';
import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  idempotencyKeyOption,
  inventoryOption,
  onFileOrServer,
  strategyOption,
  strategyOptionsOption,
} from '../decide/flags.js';
import { EXIT_NO_FIT } from '../exit-codes.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { parseSeconds } from '../flags/quantities.js';
import { tokenOption, urlOption } from '../flags/server.js';
import { configOption, jsonOption, keywordParser, parseText } from '../flags/shared.js';
import {
  cpuOption,
  diskOption,
  extraOption,
  memoryOption,
  selectorOption,
} from '../flags/workload.js';
import { print, printJson } from '../output.js';
import type { Decision } from './decision.js';
import type { PlaceFlags } from './flags.js';
import { placeOnFile } from './on-file.js';
import { placeOnServer } from './on-server.js';
import { formatDecision } from './report.js';

const TABLE_ROWS = 20;

function parseTtl(written: string): number {
  const seconds = parseSeconds(written);
  if (seconds >= 1 && seconds <= MAX_TTL_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give from 1 to ${MAX_TTL_SECONDS} seconds.`);
}

function candidatesWanted({ top, json, count }: PlaceFlags): number {
  if (top !== undefined) return top;
  if (json) return MAX_NODES;
  return count === 1 ? TABLE_ROWS : 1;
}

function decide(flags: PlaceFlags): Promise<Decision> {
  const top = candidatesWanted(flags);
  return onFileOrServer(
    flags,
    (path) => placeOnFile(path, flags, top),
    (clusterId) => placeOnServer(clusterId, flags, top),
  );
}

async function place(flags: PlaceFlags): Promise<void> {
  const decision = await decide(flags);
  if (flags.json) printJson(decision);
  if (decision.outcome === 'NO_FIT') process.exitCode = EXIT_NO_FIT;
  else if (decision.outcome !== 'DECIDED') throw new Error(decision.summary);
  if (!flags.json) print(formatDecision(decision, flags.top !== undefined));
}

export function addPlaceCommand(program: Command): void {
  const serverOnly = ['cluster', 'url', 'token', 'ttl', 'idempotencyKey'];
  program
    .command('place')
    .description('choose a node for a new workload, on a file or on a server')
    .optionsGroup('On a file:')
    .addOption(inventoryOption().conflicts(serverOnly))
    .addOption(configOption().conflicts('cluster'))
    .optionsGroup('On a server:')
    .option('--cluster <id>', 'the cluster to place on, and to hold the capacity in', parseText)
    .addOption(
      new Option('--preview', 'hold and store nothing').conflicts(['ttl', 'idempotencyKey']),
    )
    .option(
      '--ttl <duration>',
      "how long to hold it, such as 10m (default: the policy's)",
      parseTtl,
    )
    .option('--tenant <id>', 'the customer that it is for')
    .addOption(idempotencyKeyOption())
    .addOption(urlOption())
    .addOption(tokenOption())
    .optionsGroup('The workload:')
    .addOption(cpuOption().makeOptionMandatory())
    .addOption(memoryOption().makeOptionMandatory())
    .addOption(diskOption())
    .option('--name <name>', 'its name in the backend', parseText, 'new-vm')
    .option('--kind <kind>', 'vm (the default) or container', keywordParser('vm', 'container'))
    .option('--template <id>', 'the id or name of the template to clone')
    .addOption(selectorOption())
    .addOption(extraOption())
    .option('--count <n>', 'place this many, or none', wholeNumberParser(1, MAX_BATCH), 1)
    .optionsGroup('The answer:')
    .addOption(strategyOption('weighted-score or topsis'))
    .addOption(strategyOptionsOption())
    .option(
      '--top <n>',
      `candidates to show (default: ${TABLE_ROWS}, or all with --json)`,
      wholeNumberParser(1, MAX_NODES),
    )
    .addOption(jsonOption())
    .addHelpText('after', '\nExit codes: 0 decided, 2 no fit, 1 error.')
    .action(place);
}
