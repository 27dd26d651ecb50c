import { MAX_NODES } from '@berth/sdk';
import type { Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { withServer } from '../flags/server.js';
import { keywordParser, parseText } from '../flags/shared.js';
import { print, printJson } from '../output.js';
import { actionsOf, hasStatus, isUnderWay } from '../plan/plan.js';
import { evacuationLines, withEvacuation } from './evacuation.js';
import { clientsTurn, waysOn } from './next-steps.js';
import { findPlan } from './operations.js';
import { formatTally, latestOn } from './progress.js';

interface ReportFlags extends ServerFlags {
  readonly delivered?: number;
  readonly reason?: string;
}

const REPORT = `mutation ($id: ID!, $result: ActionResult!, $reason: String, $delivered: Int) {
  reportAction(id: $id, result: $result, reason: $reason, delivered: $delivered) { id decisionId }
}`;

async function report(actionId: string, result: string, flags: ReportFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const variables = { id: actionId, result, reason: flags.reason, delivered: flags.delivered };
  const { id, decisionId } = await client.request<{ id: string; decisionId: string }>(
    REPORT,
    variables,
  );
  const plan = await findPlan(client, decisionId);
  const action = actionsOf(plan).find((candidate) => candidate.id === id)!;
  if (flags.json) return printJson({ ...action, decisionId });
  for (const line of latestOn(action)) print(line);
  print(formatTally(plan));
  for (const line of evacuationLines(await withEvacuation(client, plan))) print(line);
  if (isUnderWay(plan))
    print(hasStatus(plan, 'AWAITING_CLIENT') ? clientsTurn(plan) : waysOn(plan));
}

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('end an action that awaits its client; safe to repeat')
    .argument('<action-id>', 'an action that is AWAITING_CLIENT', parseText)
    .argument(
      '<result>',
      'succeeded, failed or out-of-capacity',
      keywordParser('succeeded', 'failed', 'out-of-capacity'),
    )
    .option(
      '--delivered <n>',
      "how many of an order's nodes came (default: all if it succeeded, else none)",
      wholeNumberParser(0, MAX_NODES),
    )
    .option('--reason <text>', "a reason, kept in the action's history", parseText);
  withServer(command).action(report);
}
