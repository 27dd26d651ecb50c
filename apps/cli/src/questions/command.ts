// The flags that every planning command has.
import { Option, type Command } from 'commander';
import {
  inventoryOption,
  strategyOption,
  strategyOptionsOption,
  withStoring,
} from '../decide/flags.js';
import { configOption, jsonOption, parseText } from '../flags/shared.js';

const SERVER_ONLY = [
  'cluster',
  'url',
  'token',
  'idempotencyKey',
  'execute',
  'allowPartial',
  'run',
  'resume',
  'startOver',
];

/** Ends within the server's group of options, for a command to add its own there. `strategies` is undefined where no plugin answers. */
export function planCommand(
  program: Command,
  name: string,
  strategies: string | undefined,
  fileOnly: readonly Option[] = [],
): Command {
  const command = program.command(name).optionsGroup('The answer:');
  if (strategies !== undefined)
    command.addOption(strategyOption(strategies)).addOption(strategyOptionsOption());
  command
    .addOption(jsonOption())
    .optionsGroup('On a file:')
    .addOption(inventoryOption().conflicts(SERVER_ONLY));
  for (const option of [configOption(), ...fileOnly])
    command.addOption(option.conflicts('cluster'));
  command
    .optionsGroup('On a server:')
    .option('--cluster <id>', 'the cluster to plan for', parseText);
  return withStoring(command).option(
    '--execute',
    'carry the plan out and follow it, as berth execute does',
  );
}

/** They stand in for the policy's `migration` section on a file. */
export const moveOptions = () => [
  new Option(
    '--allow-local-disks',
    'move workloads whose disks must be copied, as migration.localDisks does',
  ),
  new Option(
    '--allow-container-restarts',
    'move running containers, as migration.restartContainers does',
  ),
];
