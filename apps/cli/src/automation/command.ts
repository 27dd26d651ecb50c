import type { Cluster } from '@berth/client';
import type { Command } from 'commander';
import { sortedRows } from '../by-name.js';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { withServer } from '../flags/server.js';
import { clusterFilterOption, keepApart, parseText } from '../flags/shared.js';
import { formatTable, print, printJson } from '../output.js';

interface Flags extends ServerFlags {
  readonly cluster?: string;
  readonly reason?: string;
  readonly all?: boolean;
}

const CLUSTER = '{ id paused pauseReason }';
const PAUSE = `mutation ($cluster: ID, $reason: String) {
  pauseAutomation(clusterId: $cluster, reason: $reason) ${CLUSTER}
}`;
const RESUME = `mutation ($cluster: ID) { resumeAutomation(clusterId: $cluster) ${CLUSTER} }`;

function formatClusters(clusters: readonly Cluster[]): string {
  const rows = clusters.map(({ id, paused, pauseReason }) => [
    id,
    paused ? 'yes' : 'no',
    pauseReason ?? '-',
  ]);
  return formatTable([['Cluster', 'Paused', 'Reason'], ...sortedRows(rows)]);
}

/** Pauses with different reasons are different people's work, of which the caller may know only one. */
async function requireOnePause(client: Client): Promise<void> {
  const clusters = await client.request<Cluster[]>(`{ clusters ${CLUSTER} }`);
  const paused = clusters.filter((cluster) => cluster.paused);
  if (new Set(paused.map(({ pauseReason }) => pauseReason)).size < 2) return;
  throw new Error(
    `Nothing was resumed, since the clusters are paused for different reasons. Name one with --cluster, or add --all.\n${formatClusters(paused)}`,
  );
}

async function switchAutomation(mutation: string, flags: Flags): Promise<void> {
  const client = await Client.fromFlags(flags);
  if (mutation === RESUME && flags.cluster === undefined && !flags.all)
    await requireOnePause(client);
  const variables = { cluster: flags.cluster, reason: flags.reason };
  const clusters = await client.request<Cluster[]>(mutation, variables);
  if (flags.json) return printJson(clusters);
  if (clusters.length === 0) return print('There are no clusters that this token may see.');
  print(formatClusters(clusters));
}

export function addAutomationCommands(program: Command): void {
  const switchCommand = (name: string, mutation: string) =>
    withServer(program.command(name).addOption(clusterFilterOption())).action((flags: Flags) =>
      switchAutomation(mutation, flags),
    );

  switchCommand('pause', PAUSE)
    .description(
      'hold a maintenance, stop schedules from starting anything, and cancel what they have queued',
    )
    .option('--reason <text>', 'a reason, shown for as long as the pause lasts', parseText);
  const resume = switchCommand('resume', RESUME)
    .description('let schedules and a maintenance act again')
    .option('--all', 'resume every cluster, even if they are paused for different reasons');
  keepApart(resume, ['all'], ['cluster']);
}
