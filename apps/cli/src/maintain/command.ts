import { isDeepStrictEqual } from 'node:util';
import { DAY_MS } from '@berth/engine';
import { Option, type Command } from 'commander';
import { allowPartialOption, runOption } from '../actions/command.js';
import { executePlan } from '../actions/execute.js';
import { findMaintenance, findPlan } from '../actions/operations.js';
import { Client } from '../client/client.js';
import { parseText } from '../flags/shared.js';
import { oneLine, printNote } from '../output.js';
import { conclude } from '../plan/conclude.js';
import { moveOptions, planCommand } from '../questions/command.js';
import { runPlan, type PlanFlags } from '../questions/run.js';

interface MaintainFlags extends PlanFlags {
  readonly mayStay?: string[];
  readonly mayShutDown?: string[];
  readonly reboot?: boolean;
  readonly allowRefill?: boolean;
  readonly resume?: boolean;
  readonly startOver?: boolean;
}

const collectNames = (written: string, earlier: readonly string[] = []) => [
  ...earlier,
  ...written.split(',').map((name) => parseText(name.trim())),
];

function requestOf(client: Client, id: string): Promise<{ request: Record<string, unknown> }> {
  return client.request('query ($id: ID!) { decision(id: $id) { request } }', { id });
}

/** The same command, given again, goes on from where the last one stopped, so that no node is serviced twice. */
async function maintain(nodes: string[], given: MaintainFlags): Promise<void> {
  const flags = { ...given, execute: given.execute ?? given.run !== undefined };
  const { cluster, mayStay, mayShutDown, reboot, allowRefill } = flags;
  const nodeIds = nodes.length > 0 ? nodes : undefined;
  const fields = { nodeIds, mayStay, mayShutDown, reboot, allowRefill };
  const plan = (resume = flags.resume) => runPlan('MAINTAIN', { ...fields, resume }, flags);
  if (!flags.execute || cluster === undefined) return plan();

  const client = await Client.fromFlags(flags);
  const last = await findMaintenance(client, cluster);
  const hasJustHalted =
    last?.status === 'HALTED' && Date.now() - Date.parse(last.endedAt!) < DAY_MS;
  if (last?.status !== 'UNDER_WAY' && !hasJustHalted) return plan();
  const { decisionId: id, status } = last;
  const { request } = await requestOf(client, id);
  const differs = Object.entries(fields)
    .filter(([field, value]) => !isDeepStrictEqual(value, request[field] ?? undefined))
    .map(([field]) => field);

  if (status === 'UNDER_WAY') {
    if (differs.length > 0 || flags.startOver)
      throw new Error(
        `The maintenance ${id} is under way on this cluster, and this command asks for another.\nTo go on with it, with your --run if you have one: berth execute ${id}\nTo cancel it: berth cancel ${id}`,
      );
    printNote(`Going on with the maintenance ${id}, which is under way.`);
    return conclude(await executePlan(client, await findPlan(client, id), flags), flags);
  }

  const isMeant = !differs.includes('nodeIds') && !flags.startOver;
  if (!isMeant || flags.idempotencyKey !== undefined) return plan();
  printNote(`Resuming the maintenance ${id}. ${oneLine(last.reason!)}`);
  printNote('To service every node again instead, add --start-over.');
  return plan(true);
}

export function addMaintainCommand(program: Command): void {
  planCommand(program, 'maintain', 'relieve, bruteforce or topsis', moveOptions())
    .description('empty and service nodes one at a time, or preview that on a file or on a server')
    .argument('[node...]', 'the names or ids of the nodes, in order (default: all)')
    .addOption(runOption())
    .addOption(allowPartialOption())
    .option('--resume', 'leave out the nodes that the last, unfinished maintenance has serviced')
    .addOption(
      new Option('--start-over', 'do not resume one that has halted within the last day').conflicts(
        'resume',
      ),
    )
    .optionsGroup('The plan:')
    .option(
      '--may-stay <workloads>',
      'names or ids, with commas, of workloads that are left as they are if they cannot move; a reboot takes them down',
      collectNames,
    )
    .option(
      '--may-shut-down <workloads>',
      'the same, for those that Berth may shut down, and starts again afterwards',
      collectNames,
    )
    .option(
      '--reboot',
      'a node is back only once it has restarted; give it if your command reboots',
    )
    .option(
      '--allow-refill',
      "do not wait for HA's maintenance mode, since your command sees to that",
    )
    .action(maintain);
}
