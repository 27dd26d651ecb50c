import { plural } from '@berth/engine';
import type { Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { withServer } from '../flags/server.js';
import { clusterFilterOption, parseText } from '../flags/shared.js';
import { oneLine, print, printJson } from '../output.js';
import { clearCooldowns, formatCooldowns, listCooldowns } from './cooldowns.js';

interface ListFlags extends ServerFlags {
  readonly cluster?: string;
}

interface ClearFlags extends ListFlags {
  readonly cluster: string;
  readonly node?: string;
  readonly workload?: string;
  readonly pool?: string;
  readonly flavor?: string;
  readonly zone?: string;
}

async function list(flags: ListFlags): Promise<void> {
  const cooldowns = await listCooldowns(await Client.fromFlags(flags), flags.cluster);
  if (flags.json) return printJson(cooldowns);
  print(cooldowns.length > 0 ? formatCooldowns(cooldowns) : 'Nothing is cooling down.');
}

async function clear(flags: ClearFlags): Promise<void> {
  const { cluster, node, workload, pool, flavor, zone } = flags;
  const filter = { nodeId: node, workloadId: workload, poolId: pool, flavorId: flavor, zone };
  const client = await Client.fromFlags(flags);
  const cleared = await clearCooldowns(client, cluster, filter);
  if (flags.json) return printJson(cleared);
  if (cleared.length === 0) print('No cooldown matched.');
  else print(`${formatCooldowns(cleared)}\n\nCleared ${plural(cleared.length, 'cooldown')}.`);
  if (workload !== undefined) {
    print(oneLine(`If ${workload} was STILL_PENDING, a scale-out may now buy for it again.`));
  }
}

export function addCooldownsCommand(program: Command): void {
  const cooldowns = program
    .command('cooldowns')
    .description('list or clear what Berth avoids for a while, after a failure or a change');

  withServer(cooldowns.command('list', { isDefault: true }))
    .description('list those in force, each with its cause (the default)')
    .addOption(clusterFilterOption())
    .action(list);
  withServer(cooldowns.command('clear'))
    .description("end those of a cluster's cooldowns that match every flag given")
    .requiredOption('--cluster <id>', 'the cluster', parseText)
    .option('--node <node>', 'only those of this node, by name or id', parseText)
    .option(
      '--workload <workload>',
      'only those of this workload; also lets a scale-out buy again for one that is STILL_PENDING',
      parseText,
    )
    .option('--pool <id>', 'only those of this pool and its flavors', parseText)
    .option('--flavor <id>', 'only those of this flavor', parseText)
    .option('--zone <zone>', 'only those of the flavors in this zone', parseText)
    .action(clear);
}
