// The commands that show a cluster, or cordon its nodes. Each loads its code when it is run, to keep the start quick.
import { MAX_WORKLOADS } from '@berth/sdk';
import type { Command } from 'commander';
import { onFileOrCluster, type DecisionFlags } from '../decide/flags.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { withServer } from '../flags/server.js';
import { keywordParser, parseText } from '../flags/shared.js';
import { withNeeds, withSize } from '../flags/workload.js';
import type { CapacityFlags } from './capacity.js';
import type { InventoryFlags } from './inventory.js';
import type { CordonFlags } from './nodes.js';
import type { TenantsFlags } from './tenants.js';
import type { WorkloadsFlags } from './workloads.js';

const withSource = (command: Command) => onFileOrCluster(command, 'a cluster on a server');

export function withWorkloadFilter(command: Command): Command {
  return withSource(command)
    .option('--node <node>', 'only those on this node, by id or name', parseText)
    .option('--tenant <id>', "only this tenant's", parseText)
    .option(
      '--search <text>',
      'only those with this in their name or id, in any letter case',
      parseText,
    )
    .option(
      '--limit <n>',
      'only this many, the first by id (default: all)',
      wholeNumberParser(1, MAX_WORKLOADS),
    );
}

function cordonCommand(program: Command, name: 'cordon' | 'uncordon'): Command {
  return withServer(program.command(name))
    .argument('<node...>', 'the ids or names of the nodes')
    .requiredOption('--cluster <id>', 'the cluster', parseText)
    .action(async (nodes: string[], flags: CordonFlags) =>
      (await import('./nodes.js')).switchCordons(name, nodes, flags),
    );
}

export function addClusterCommands(program: Command): void {
  withSource(program.command('nodes'))
    .description('list the nodes with their status and load, on a file or on a server')
    .action(async (flags: DecisionFlags) => (await import('./nodes.js')).showNodes(flags));

  withWorkloadFilter(program.command('workloads'))
    .description('list what runs where and what keeps it there, on a file or on a server')
    .action(async (flags: WorkloadsFlags) => (await import('./workloads.js')).showWorkloads(flags));

  withServer(program.command('tenants'))
    .description("list what tenants use against their quotas; a tenant's token gets its own")
    .option('--tenant <id>', 'only this tenant', parseText)
    .option('--cluster <id>', 'only those in this cluster', parseText)
    .action(async (flags: TenantsFlags) => (await import('./tenants.js')).showTenants(flags));

  cordonCommand(program, 'cordon')
    .description('keep new workloads off some nodes')
    .option('--reason <text>', 'a reason, shown for as long as the cordon lasts', parseText);
  cordonCommand(program, 'uncordon').description("lift Berth's cordon of some nodes");

  withNeeds(withSize(withSource(program.command('capacity')), { required: true }))
    .description('count how many more of a workload fit, on a file or on a server')
    .option('--kind <kind>', 'vm or container (default: vm)', keywordParser('vm', 'container'))
    .option('--template <id>', 'the id or name of the template to clone')
    .option('--tenant <id>', 'the customer whose quota bounds the count', parseText)
    .action(async (flags: CapacityFlags) => (await import('./capacity.js')).showCapacity(flags));

  withSource(program.command('inventory'))
    .description('print a cluster as an inventory, with its cordons and rules')
    .option('--policy', 'print its policy instead, as a file for --config')
    .action(async (flags: InventoryFlags) => (await import('./inventory.js')).showInventory(flags));
}
