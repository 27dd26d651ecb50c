import type { Replica } from '@berth/client';
import type { Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { EXIT_ERROR } from '../exit-codes.js';
import { withServer } from '../flags/server.js';
import { formatTable, print, printJson } from '../output.js';

const LIST = `{ replicas {
  id host startedAt seenAt configPath loadedAt clusterIds lastReload { at succeeded error }
} }`;

/** The random part of an id is enough to tell replicas on one host apart. */
const shortId = ({ id }: Replica) => id.slice(0, 8);

function formatReplicas(replicas: readonly Replica[]): string {
  const rows = replicas.map((replica) => {
    const { host, startedAt, loadedAt, clusterIds, lastReload } = replica;
    const reload =
      lastReload && `${lastReload.succeeded ? 'succeeded' : 'failed'} at ${lastReload.at}`;
    return [shortId(replica), host, startedAt, loadedAt, String(clusterIds.length), reload ?? '-'];
  });
  const errors = replicas.flatMap((replica) =>
    replica.lastReload?.error ? `${shortId(replica)}: ${replica.lastReload.error}` : [],
  );
  const header = ['Replica', 'Host', 'Started', 'Loaded', 'Clusters', 'Last reload'];
  return [formatTable([header, ...rows]), ...errors].join('\n\n');
}

async function showReplicas(flags: ServerFlags): Promise<void> {
  const replicas = await (await Client.fromFlags(flags)).request<Replica[]>(LIST);
  if (flags.json) printJson(replicas);
  else print(formatReplicas(replicas));
  if (replicas.some(({ lastReload }) => lastReload?.succeeded === false))
    process.exitCode = EXIT_ERROR;
}

export function addReplicasCommand(program: Command): void {
  withServer(program.command('replicas'))
    .description('list the running replicas, and how the last reload went on each')
    .action(showReplicas);
}
