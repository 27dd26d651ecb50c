import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { Client } from '../client/client.js';
import { withRetries } from '../client/retry.js';
import { strategyOptionsOption } from '../decide/flags.js';
import { EXIT_INTERRUPTED } from '../exit-codes.js';
import { withServer } from '../flags/server.js';
import { configOption, keywordParser, parseText } from '../flags/shared.js';
import { withPeriod } from '../history/filter.js';
import { print, printJson, printNote } from '../output.js';
import { pluginOption } from '../plugin/added.js';
import { backtestHere } from './local.js';
import {
  BACKTEST,
  describePeriod,
  formatBacktest,
  progressOf,
  type Backtest,
  type BacktestFlags,
} from './report.js';

const POLL_MS = 250;
const PATIENCE_SECONDS = 600;

const START = `mutation ($input: BacktestInput!) { startBacktest(input: $input) ${BACKTEST} }`;
const READ = `query ($id: ID!) { backtest(id: $id) ${BACKTEST} }`;
const CANCEL = 'mutation ($id: ID!) { cancelBacktest(id: $id) { id } }';

const stageOf = ({ status, done, total }: Backtest) =>
  status === 'QUEUED' ? 'Queued.' : progressOf(done, total);

async function follow(client: Client, started: Backtest): Promise<Backtest> {
  const { id } = started;
  // Nobody else is waiting for it, and it would hold up the backtests behind it.
  const cancel = () =>
    void client
      .request(CANCEL, { id })
      .then(
        () => printNote('The backtest is cancelled.'),
        () => printNote(`The backtest ${id} could not be cancelled, and goes on.`),
      )
      .finally(() => process.exit(EXIT_INTERRUPTED));
  process.once('SIGINT', cancel);
  printNote(`Backtest ${id}, over ${describePeriod(started)}.`);

  let backtest = started;
  while (backtest.status === 'QUEUED' || backtest.status === 'RUNNING') {
    await sleep(POLL_MS);
    const before = stageOf(backtest);
    backtest = await withRetries(PATIENCE_SECONDS, () => client.request<Backtest>(READ, { id }));
    if (stageOf(backtest) !== before) printNote(stageOf(backtest));
  }
  process.off('SIGINT', cancel);
  return backtest;
}

async function backtestOnServer(flags: BacktestFlags): Promise<Backtest> {
  const { cluster: clusterId, strategy: name, option: options, kind, from, to } = flags;
  const client = await Client.fromFlags(flags);
  const input = { clusterId, strategy: { name, options }, kind, from, to };
  return follow(client, await client.request<Backtest>(START, { input }));
}

async function backtest(flags: BacktestFlags): Promise<void> {
  const ended = await (flags.plugin ? backtestHere : backtestOnServer)(flags);
  if (flags.json) printJson(ended);
  if (ended.status !== 'SUCCEEDED') throw new Error(ended.failure ?? 'The backtest was cancelled.');
  if (!flags.json) print(formatBacktest(ended));
}

export function addBacktestCommand(program: Command): void {
  const command = withPeriod(program.command('backtest'))
    .description("run another strategy over a cluster's past placements or plans, and compare")
    .requiredOption('--cluster <id>', 'the cluster', parseText)
    .requiredOption(
      '--strategy <name>',
      'another strategy, or the same with other options',
      parseText,
    )
    .addOption(strategyOptionsOption())
    .option(
      '--kind <kind>',
      'place, rebalance or evacuate (default: place, or rebalance for a strategy that only plans moves)',
      keywordParser('place', 'rebalance', 'evacuate'),
    )
    .addOption(pluginOption())
    .addOption(configOption());
  withServer(command).action(backtest);
}
