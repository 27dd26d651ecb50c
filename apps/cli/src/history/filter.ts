// The flags that select decisions or events.
import { parseTime, TIME_FORMS } from '@berth/engine';
import { InvalidArgumentError, type Command } from 'commander';
import { listCollector } from '../flags/collectors.js';
import { clusterFilterOption, keywordParser, parseText } from '../flags/shared.js';

export interface PeriodFlags {
  readonly from?: string;
  readonly to?: string;
}

export const LISTS = ['events', 'decisions'] as const;
export type List = (typeof LISTS)[number];

const OWN_FLAGS = {
  decisions: ['kind', 'outcome', 'strategy', 'tenant', 'parent'],
  events: ['type', 'decision'],
} as const;
const COMMON_FLAGS = ['cluster', 'actor', 'workload', 'node', 'pool', 'from', 'to'] as const;

type Flag = (typeof COMMON_FLAGS | (typeof OWN_FLAGS)[List])[number];
export type FilterFlags = Readonly<Partial<Record<Flag, string | readonly string[]>>>;

/** GraphQL's field, where it is not named as the flag or the dimension is. */
export const FIELDS: Readonly<Record<string, string>> = {
  cluster: 'clusterId',
  node: 'nodeId',
  pool: 'poolId',
  parent: 'parentId',
  type: 'types',
  decision: 'decisionId',
};

function parseTimeFlag(written: string): string {
  const time = parseTime(written, Date.now());
  if (!time) throw new InvalidArgumentError(`Write it like ${TIME_FORMS}.`);
  return time.toISOString();
}

export function withPeriod(command: Command): Command {
  return command
    .option(
      '--from <time>',
      'at or after this time: 2026-03-01T12:00:00Z, a day in UTC, or 7d for so long ago',
      parseTimeFlag,
    )
    .option('--to <time>', 'before this time', parseTimeFlag);
}

export function withFilter(command: Command): Command {
  return withPeriod(command)
    .addOption(clusterFilterOption())
    .option(
      '--actor <name>',
      "only by this actor: a token's name, an account's oidc:ID, schedule or berth",
      parseText,
    )
    .option('--workload <name>', 'only about this workload, by name or backend id', parseText)
    .option('--node <node>', 'only about this node, by name or id', parseText)
    .option('--pool <id>', 'only about this pool', parseText)
    .option(
      '--kind <kind>',
      'decisions: place, rebalance, evacuate, maintain, balance-storage, scale-in, scale-out or consolidate',
      keywordParser(
        'place',
        'rebalance',
        'evacuate',
        'maintain',
        'balance-storage',
        'scale-in',
        'scale-out',
        'consolidate',
      ),
    )
    .option(
      '--outcome <outcome>',
      'decisions: decided, partial, nothing-to-do, no-fit, cooling-down or strategy-failed',
      keywordParser(
        'decided',
        'partial',
        'nothing-to-do',
        'no-fit',
        'cooling-down',
        'strategy-failed',
      ),
    )
    .option('--strategy <name>', 'decisions: by this strategy', parseText)
    .option('--tenant <id>', 'decisions: for this tenant', parseText)
    .option('--parent <id>', "decisions: this one's fallbacks", parseText)
    .option(
      '--type <type>',
      'events: a type, or a family such as cooldown; repeatable',
      listCollector(parseText),
    )
    .option('--decision <id>', 'events: a decision and all that followed from it', parseText);
}

/** The list that the flags call for, if some belong to one alone. */
export function listImpliedBy(flags: FilterFlags): List | undefined {
  return LISTS.find((list) => OWN_FLAGS[list].some((flag) => flags[flag] !== undefined));
}

/** GraphQL's DecisionFilter or EventFilter. */
export function filterOf(flags: FilterFlags, list: List) {
  const other = list === 'events' ? 'decisions' : 'events';
  const stray = OWN_FLAGS[other].find((flag) => flags[flag] !== undefined);
  if (stray) throw new Error(`--${stray} selects ${other}, and the other flags ask for ${list}.`);
  const given = [...COMMON_FLAGS, ...OWN_FLAGS[list]].filter((flag) => flags[flag] !== undefined);
  return Object.fromEntries(given.map((flag) => [FIELDS[flag] ?? flag, flags[flag]!]));
}
