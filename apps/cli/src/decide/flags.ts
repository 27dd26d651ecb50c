// The flags of every command that decides, on a file or on a server.
import type { Selection } from '@berth/engine';
import { Option, type Command } from 'commander';
import type { ServerFlags } from '../client/target.js';
import { pairCollector, parseOptionValue } from '../flags/collectors.js';
import { withServer, withTarget } from '../flags/server.js';
import { configOption, parseText, type ConfigFlags } from '../flags/shared.js';

export interface DecisionFlags extends ConfigFlags, ServerFlags {
  readonly inventory?: string;
  readonly prices?: string;
  readonly cluster?: string;
  readonly strategy?: string;
  readonly option?: Record<string, unknown>;
  readonly idempotencyKey?: string;
  readonly allowLocalDisks?: boolean;
  readonly allowContainerRestarts?: boolean;
}

export function inventoryOption(): Option {
  return new Option(
    '--inventory <file>',
    'an inventory, or a file saved with pvesh, kubectl or nomad',
  ).argParser(parseText);
}

export function pricesOption(): Option {
  return new Option(
    '--prices <file>',
    "a price list, as in m5.large: 0.096; for the types that it has, it replaces the policy's",
  ).argParser(parseText);
}

/** The flags of a command that looks at a cluster, in a file or on a server. */
export function onFileOrCluster(command: Command, cluster: string): Command {
  command
    .addOption(inventoryOption().conflicts(['cluster', 'url', 'token']))
    .addOption(configOption().conflicts('cluster'))
    .option('--cluster <id>', cluster, parseText);
  return withServer(command);
}

/** The flags of a decision that a server stores. */
export function withStoring(command: Command): Command {
  const description =
    'the same key and flags return the first decision, so that a retry does nothing twice';
  return withTarget(command.option('--idempotency-key <key>', description));
}

export function strategyOption(examples: string): Option {
  return new Option('--strategy <name>', `a strategy, such as ${examples} (default: the policy's)`);
}

export function strategyOptionsOption(): Option {
  return new Option(
    '--option <key=value>',
    "a strategy option, read as JSON or else as text; repeatable, and together they replace the policy's",
  ).argParser(pairCollector(parseOptionValue));
}

/** GraphQL's StrategyInput. `usualStrategy` is asked only when options name no strategy. */
export async function selectionOf(
  { strategy, option }: DecisionFlags,
  usualStrategy: () => string | Promise<string>,
): Promise<Selection | undefined> {
  const name = strategy ?? (option && (await usualStrategy()));
  return name === undefined ? undefined : { name, options: option };
}

/** The input of a question. `fields` is the part that only its kind has. */
export async function inputOf(
  flags: DecisionFlags,
  clusterId: string,
  fields: object,
  usualStrategy: () => string | Promise<string>,
): Promise<object> {
  const strategy = await selectionOf(flags, usualStrategy);
  return { clusterId, ...fields, strategy, idempotencyKey: flags.idempotencyKey };
}

export function onFileOrServer<Result>(
  { inventory, cluster }: DecisionFlags,
  onFile: (path: string) => Result,
  onServer: (clusterId: string) => Result,
): Result {
  if (inventory !== undefined) return onFile(inventory);
  if (cluster !== undefined) return onServer(cluster);
  throw new Error('Give --inventory FILE to decide offline, or --cluster ID to ask a server.');
}
