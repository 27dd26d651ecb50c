import { Option, type Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { decisionCommand } from '../flags/server.js';
import { print, printJson } from '../output.js';
import { conclude } from '../plan/conclude.js';
import { actionsOf, hasStatus, isFollowingUp } from '../plan/plan.js';
import { executePlan, type ExecuteFlags } from './execute.js';
import { changePlan, findPlan } from './operations.js';
import { changesSince, formatTally } from './progress.js';

export const EXIT_CODES_HELP =
  '\nExit codes: 0 decided or nothing to do, 2 partial, no fit or cooling down,\n1 an error or a failed or cancelled action.';

export function allowPartialOption(): Option {
  return new Option('--allow-partial', 'execute an evacuation even if it leaves workloads behind');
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
  if (plan.kind === 'EVACUATE') print('Any node that it cordoned stays so, until berth uncordon.');
}

export function addActionCommands(program: Command): void {
  const which = 'a stored plan of any kind';
  decisionCommand(program, 'execute', which)
    .description('carry out a stored plan and follow its progress; safe to repeat')
    .option('--no-wait', 'return once it is queued')
    .addOption(allowPartialOption())
    .addHelpText('after', EXIT_CODES_HELP)
    .action(execute);
  decisionCommand(program, 'cancel', which)
    .description('cancel a plan, except the moves and orders that the backend has taken')
    .action(cancel);
}
