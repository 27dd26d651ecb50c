import type { Cluster, RemovedCluster } from '@berth/client';
import type { Command } from 'commander';
import { sortedRows } from '../by-name.js';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { withServer } from '../flags/server.js';
import { parseText } from '../flags/shared.js';
import { formatTable, print, printJson } from '../output.js';

const REMOVED = '{ id connector deletedAt }';
const LIST = '{ clusters { id connector labels observedAt stale paused } }';
const POLICY = 'query ($id: ID!) { cluster(id: $id) { policy } }';
const DELETE = `mutation ($id: ID!, $cancelWork: Boolean) {
  deleteCluster(clusterId: $id, cancelWork: $cancelWork) ${REMOVED}
}`;

async function listInUse(flags: ServerFlags): Promise<void> {
  const clusters = await (await Client.fromFlags(flags)).request<Cluster[]>(LIST);
  if (flags.json) return printJson(clusters);
  if (clusters.length === 0) return print('There are no clusters that this token may see.');
  const rows = clusters.map(({ id, connector, observedAt, stale, paused }) => [
    id,
    connector,
    observedAt ?? '-',
    stale ? 'yes' : 'no',
    paused ? 'yes' : 'no',
  ]);
  print(formatTable([['Cluster', 'Connector', 'Read', 'Stale', 'Paused'], ...sortedRows(rows)]));
}

async function listRemoved(flags: ServerFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const clusters = await client.request<RemovedCluster[]>(`{ removedClusters ${REMOVED} }`);
  if (flags.json) return printJson(clusters);
  if (clusters.length === 0) return print('No cluster that this token may see has been removed.');
  const rows = clusters.map(({ id, connector, deletedAt }) => [
    id,
    connector,
    deletedAt === null ? 'left the configuration' : `deleted at ${deletedAt}`,
  ]);
  print(formatTable([['Cluster', 'Connector', 'Removed'], ...sortedRows(rows)]));
}

async function showPolicy(id: string, flags: ServerFlags): Promise<void> {
  const cluster = await (await Client.fromFlags(flags)).request<Cluster | null>(POLICY, { id });
  if (!cluster) throw new Error(`There is no cluster "${id}"; berth cluster list shows them.`);
  printJson(cluster.policy);
}

async function remove(id: string, flags: ServerFlags & { cancelWork?: true }): Promise<void> {
  const client = await Client.fromFlags(flags);
  const removed = await client
    .request<RemovedCluster>(DELETE, { id, cancelWork: flags.cancelWork })
    .catch((error: unknown) => {
      if (error instanceof Error)
        error.message = error.message
          .replace(/^clusterId: /, '')
          .replace('set cancelWork', 'add --cancel-work');
      throw error;
    });
  if (flags.json) return printJson(removed);
  print(`Deleted "${removed.id}". Its history stays.`);
}

export function addManageCommand(program: Command): void {
  const cluster = program
    .command('cluster')
    .description("list a server's clusters, show a policy, or delete one");
  cluster
    .command('list')
    .description('list the clusters in use')
    .option('--removed', 'list those that were deleted or have left the configuration instead')
    .action((flags: ServerFlags & { removed?: true }) =>
      (flags.removed ? listRemoved : listInUse)(flags),
    );
  cluster
    .command('policy')
    .description('print the policy that is in force, with every default, as JSON')
    .argument('<id>', 'the cluster', parseText)
    .action(showPolicy);
  cluster
    .command('delete')
    .description('delete a pushed cluster and keep its history, as an admin')
    .argument('<id>', 'the cluster', parseText)
    .option('--cancel-work', 'release its reservations and cancel its plans, instead of refusing')
    .action(remove);

  for (const command of cluster.commands) withServer(command);
}
