import type { Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { withServer } from '../flags/server.js';
import { keepApart, keywordParser, parseText } from '../flags/shared.js';
import { print, printJson, printNote } from '../output.js';
import { DIMENSIONS, formatCounts, readCounts, type CountFlags } from './counts.js';
import { filterOf, listImpliedBy, withFilter, type FilterFlags, type List } from './filter.js';
import { formatList, readList } from './lists.js';

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 10_000;

interface HistoryFlags extends FilterFlags, CountFlags, ServerFlags {
  readonly events?: boolean;
  readonly decisions?: boolean;
  readonly limit: number;
  readonly after?: string;
}

function listOf(flags: HistoryFlags): List {
  if (flags.events) return 'events';
  if (flags.decisions) return 'decisions';
  const isStory = (flags.workload ?? flags.node ?? flags.pool) !== undefined;
  return listImpliedBy(flags) ?? (isStory ? 'events' : 'decisions');
}

async function history(flags: HistoryFlags): Promise<void> {
  if (flags.timeZone !== undefined && !flags.per) throw new Error('--time-zone needs --per.');
  const isCount = Boolean(flags.countBy ?? flags.per);
  const list = isCount ? 'decisions' : listOf(flags);
  const filter = filterOf(flags, list);
  const client = await Client.fromFlags(flags);
  if (isCount) {
    const counts = await readCounts(client, filter, flags);
    return flags.json ? printJson(counts) : print(formatCounts(counts, flags));
  }
  const page = await readList(client, list, filter, flags.limit, flags.after);
  if (flags.json) return printJson(page);
  print(formatList(list, page.nodes));
  if (page.pageInfo.hasNextPage)
    printNote(`There are earlier ones: raise --limit, or add --after ${page.pageInfo.endCursor}`);
}

function collectDimensions(written: string, earlier: string[] = []): string[] {
  return [...earlier, ...written.split(',').map(keywordParser(...DIMENSIONS))];
}

export function addHistoryCommand(program: Command): void {
  const command = withFilter(program.command('history'))
    .description('list or count decisions, or tell the story of a workload, a node or a pool')
    .option('--events', 'list events (the default with --workload, --node or --pool)')
    .option('--decisions', 'list decisions (the default otherwise)')
    .option(
      '--limit <n>',
      'how many of the newest to list',
      wholeNumberParser(1, MAX_LIMIT),
      DEFAULT_LIMIT,
    )
    .option('--after <cursor>', 'go on from the cursor that an earlier listing printed', parseText)
    .option(
      '--count-by <dimensions>',
      `count decisions by ${DIMENSIONS.join(', ')}; repeatable`,
      collectDimensions,
    )
    .option(
      '--per <period>',
      'count decisions per minute, hour, day, week or month',
      keywordParser('minute', 'hour', 'day', 'week', 'month'),
    )
    .option(
      '--time-zone <zone>',
      'the time zone of the periods, such as Europe/Berlin (default: UTC)',
      parseText,
    );
  keepApart(command, ['decisions'], ['events']);
  keepApart(command, ['countBy', 'per'], ['events', 'limit', 'after']);
  withServer(command).action(history);
}
