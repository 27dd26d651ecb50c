import { setTimeout as sleep } from 'node:timers/promises';
import { plural } from '@berth/engine';
import type { Command } from 'commander';
import { Client } from '../client/client.js';
import { withRetries } from '../client/retry.js';
import {
  DECISION_FLAGS_BY_FIELD,
  strategyOptionsOption,
  type DecisionFlags,
} from '../decide/flags.js';
import { EXIT_INTERRUPTED } from '../exit-codes.js';
import { blameFlags } from '../flags/blame.js';
import { withServer } from '../flags/server.js';
import { parseText } from '../flags/shared.js';
import { withPeriod, type PeriodFlags } from '../history/filter.js';
import { print, printJson, printNote } from '../output.js';
import { BACKTEST, formatBacktest, type Backtest } from './report.js';

const POLL_MS = 250;
const PATIENCE_SECONDS = 600;

const START = `mutation ($input: BacktestInput!) { startBacktest(input: $input) ${BACKTEST} }`;
const READ = `query ($id: ID!) { backtest(id: $id) ${BACKTEST} }`;
const CANCEL = 'mutation ($id: ID!) { cancelBacktest(id: $id) { id } }';

/** A line for each twentieth of the way. */
function progressOf({ status, done, total }: Backtest): string {
  return status === 'QUEUED' ? 'Queued.' : `${5 * Math.floor((20 * done) / Math.max(1, total))}%`;
}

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
  printNote(`Backtest ${id}, over ${plural(started.total, 'placement')}.`);

  let backtest = started;
  while (backtest.status === 'QUEUED' || backtest.status === 'RUNNING') {
    await sleep(POLL_MS);
    const before = progressOf(backtest);
    backtest = await withRetries(PATIENCE_SECONDS, () => client.request<Backtest>(READ, { id }));
    if (progressOf(backtest) !== before) printNote(progressOf(backtest));
  }
  process.off('SIGINT', cancel);
  return backtest;
}

async function backtest(flags: DecisionFlags & PeriodFlags): Promise<void> {
  const { cluster, strategy, option, from, to } = flags;
  const client = await Client.fromFlags(flags);
  const input = { clusterId: cluster, strategy: { name: strategy, options: option }, from, to };
  const started = await blameFlags([...DECISION_FLAGS_BY_FIELD, [/^from:/, '--from:']], () =>
    client.request<Backtest>(START, { input }),
  );
  const ended = await follow(client, started);
  if (flags.json) printJson(ended);
  if (ended.status !== 'SUCCEEDED') throw new Error(ended.failure ?? 'The backtest was cancelled.');
  if (!flags.json) print(formatBacktest(ended));
}

export function addBacktestCommand(program: Command): void {
  const command = withPeriod(program.command('backtest'))
    .description("run another strategy over a cluster's past placements, and compare")
    .requiredOption('--cluster <id>', 'the cluster', parseText)
    .requiredOption('--strategy <name>', 'another, or the same with other options', parseText)
    .addOption(strategyOptionsOption());
  withServer(command).action(backtest);
}
