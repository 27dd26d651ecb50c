import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { NodeService } from '@berth/client';
import { messageOf } from '@berth/sdk';
import type { Command } from 'commander';
import { runOption } from '../actions/command.js';
import { Client } from '../client/client.js';
import { withRetries } from '../client/retry.js';
import type { ServerFlags } from '../client/target.js';
import { EXIT_ERROR } from '../exit-codes.js';
import { parseText } from '../flags/shared.js';
import { withTarget } from '../flags/server.js';
import { oneLine, printNote } from '../output.js';

/** The node that is serviced may be the one that Berth's server, or its way there, depends on. */
const PATIENCE_SECONDS = 1800;

const CLAIM = `mutation ($id: ID!, $key: String!, $takeOver: Boolean) {
  claimService(id: $id, key: $key, takeOver: $takeOver) { id clusterId decisionId nodeId nodeName }
}`;
const REPORT = `mutation ($id: ID!, $result: ActionResult!, $reason: String) {
  reportAction(id: $id, result: $result, reason: $reason) { id }
}`;

interface ServiceFlags extends ServerFlags {
  readonly run: string;
  readonly again?: boolean;
}

/** Resolves to what went wrong, if anything did. The shell gets the operator's text alone, and the names only as variables. */
async function runCommand(command: string, service: NodeService): Promise<string | undefined> {
  const { BERTH_TOKEN: _, BERTH_ADMIN_TOKEN: __, ...inherited } = process.env;
  const env = {
    ...inherited,
    BERTH_NODE: service.nodeName,
    BERTH_NODE_ID: service.nodeId,
    BERTH_CLUSTER_ID: service.clusterId,
    BERTH_DECISION_ID: service.decisionId,
    BERTH_ACTION_ID: service.id,
  };
  // A terminal sends these to the command too, and this process stays to report how that ended.
  const stay = () => {};
  process.on('SIGINT', stay).on('SIGHUP', stay);
  try {
    const child = spawn(command, { shell: true, env, stdio: 'inherit' });
    const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
    if (code === 0) return undefined;
    return signal ? `The command was ended by ${signal}.` : `The command exited with ${code}.`;
  } catch (error) {
    return `The command could not be started: ${messageOf(error)}`;
  } finally {
    process.off('SIGINT', stay).off('SIGHUP', stay);
  }
}

async function service(id: string, flags: ServiceFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const send = <Result>(mutation: string, variables: object) =>
    withRetries(PATIENCE_SECONDS, () => client.request<Result>(mutation, { id, ...variables }));

  const claimed = await send<NodeService>(CLAIM, { key: randomUUID(), takeOver: flags.again });
  printNote(oneLine(`Running the command for ${claimed.nodeName}.`));
  const reason = await runCommand(flags.run, claimed);
  await send(REPORT, { result: reason === undefined ? 'SUCCEEDED' : 'FAILED', reason });
  if (reason === undefined) return;
  printNote(reason);
  process.exitCode = EXIT_ERROR;
}

export function addServiceCommand(program: Command): void {
  const command = program
    .command('service')
    .description('claim one node that a maintenance has handed over, run a command, and report')
    .argument('<action-id>', 'a service that is AWAITING_CLIENT', parseText)
    .addOption(runOption().makeOptionMandatory())
    .option('--again', 'run it although another client has begun on the node');
  withTarget(command).action(service);
}
