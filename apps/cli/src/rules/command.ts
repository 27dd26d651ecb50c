import type { Command } from 'commander';
import { withWorkloadFilter } from '../cluster/command.js';
import type { WorkloadsFlags } from '../cluster/workloads.js';
import { listCollector } from '../flags/collectors.js';
import { withServer } from '../flags/server.js';
import { keywordParser, parseText } from '../flags/shared.js';
import type { Change, RuleFlags } from './rules.js';

function changeCommand(rules: Command, change: Change, description: string): Command {
  return withServer(rules.command(change))
    .description(description)
    .argument('<workload...>', 'the ids or unique names of up to 500 workloads')
    .requiredOption('--cluster <id>', 'the cluster', parseText)
    .action(async (workloads: string[], flags: RuleFlags) =>
      (await import('./rules.js')).changeRules(change, workloads, flags),
    );
}

export function addRulesCommand(program: Command): void {
  const rules = program
    .command('rules')
    .description('list, set or clear the rules of workloads that exist');

  withWorkloadFilter(rules.command('list', { isDefault: true }))
    .description('list every rule with its source, on a file or on a server (the default)')
    .action(async (flags: WorkloadsFlags) => (await import('./rules.js')).showRules(flags));

  changeCommand(rules, 'pin', 'keep Berth from moving some workloads');
  for (const [mode, description] of [
    ['apart', 'keep some workloads on different nodes'],
    ['together', 'keep some workloads on one node'],
  ] as const) {
    changeCommand(rules, mode, description)
      .requiredOption('--group <name>', 'the group that they join', parseText)
      .option('--scope <scope>', 'node or zone (default: node)', keywordParser('node', 'zone'))
      .option('--soft', 'make it a preference, which gives way when no node would be left')
      .option('--across-tenants', "join the group of no tenant, instead of their own tenant's");
  }
  changeCommand(rules, 'only-on', 'limit some workloads to some nodes').requiredOption(
    '--node <node>',
    'a node that they may be on, by id or name; repeatable',
    listCollector(parseText),
  );
  changeCommand(rules, 'clear', 'clear the rules that were set here and match every flag given')
    .option(
      '--kind <kind>',
      'pin, apart, together or only-on; repeatable',
      listCollector(keywordParser('pin', 'apart', 'together', 'only-on')),
    )
    .option('--group <name>', 'only the rules for this group', parseText);
}
