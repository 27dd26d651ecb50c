import { parseText } from '../flags/shared.js';
import { Option, type Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { decisionCommand } from '../flags/server.js';
import { print, printJson } from '../output.js';
import { formatNodeStates } from '../plan/maintenance-report.js';
import { conclude } from '../plan/conclude.js';
import { actionsOf, hasStatus, isFollowingUp, wasActedOn } from '../plan/plan.js';
import { executePlan, type ExecuteFlags } from './execute.js';
import { changePlan, findPlan } from './operations.js';
import { changesSince, formatTally } from './progress.js';

export function allowPartialOption(): Option {
  return new Option(
    '--allow-partial',
    'execute it even if it leaves workloads behind or skips blocked nodes',
  );
}

export function runOption(): Option {
  return new Option(
    '--run <command>',
    'run this shell command for each node of a maintenance, whose name is in $BERTH_NODE',
  ).argParser(parseText);
}

async function execute(id: string, flags: ServerFlags & ExecuteFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const plan = await findPlan(client, id);
  conclude(
    plan.outcome === 'STRATEGY_FAILED' ? plan : await executePlan(client, plan, flags),
    flags,
  );
}

async function cancel(id: string, flags: ServerFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const earlier = await findPlan(client, id);
  const plan = await changePlan(client, 'cancel', id);
  if (flags.json) return printJson(plan);
  for (const line of changesSince(earlier, plan)) print(line);
  print(formatTally(plan));
  if (hasStatus(plan, 'RUNNING')) print('Those that are running go on to their end.');
  if (actionsOf(plan).some(isFollowingUp)) print(`To see Berth finish: berth execute ${id}`);
  if (plan.kind === 'MAINTAIN' && wasActedOn(earlier)) print(formatNodeStates(plan));
  if (plan.kind === 'EVACUATE') print('Any node that it cordoned stays so, until berth uncordon.');
}

export function addActionCommands(program: Command): void {
  const which = 'a stored plan of any kind';
  decisionCommand(program, 'execute', which)
    .description('carry out a stored plan and follow its progress; safe to repeat')
    .option('--no-wait', 'return once it is queued')
    .addOption(allowPartialOption())
    .addOption(runOption().conflicts('wait'))
    .action(execute);
  decisionCommand(program, 'cancel', which)
    .description('cancel a plan, except the moves and orders that the backend has taken')
    .action(cancel);
}
