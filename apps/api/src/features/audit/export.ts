import { Readable } from 'node:stream';
import { parseTime, TIME_FORMS } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { stringify } from 'csv-stringify/sync';
import { refuseTenant, type Principal } from '../../platform/access/principal.js';
import { lowestEntryId } from '../../store/log.js';
import type { Sql } from '../../store/postgres/sql.js';
import {
  readAuditRows,
  decisionFilterSchema,
  findDecisionPage,
} from '../../store/search/decisions.js';
import { eventFilterSchema } from '../../store/search/events.js';
import { placementFilterSchema } from '../../store/search/placements.js';
import { watchCuts } from '../../store/search/prune-check.js';
import { readEventPage } from './events.js';
import { PLACEMENT_COLUMNS, readPlacementPage } from './placements.js';

const PAGE_SIZE = 500;

function timeBefore(now: number) {
  const error = `must be written like ${TIME_FORMS}; in a URL, a + is %2B`;
  return z
    .string(error)
    .transform((written) => parseTime(written, now))
    .pipe(z.date(error))
    .optional();
}

const querySchema = (now: number) =>
  z.looseObject({
    of: fields.withDefault(fields.keyword('events', 'decisions', 'placements'), 'events'),
    format: fields.withDefault(fields.keyword('jsonl', 'csv'), 'jsonl'),
    clusterId: fields.optional(fields.identifier),
    from: timeBefore(now),
    to: timeBefore(now),
    types: z
      .string('must be given once, with commas between the types')
      .transform((list) => list.split(','))
      .optional(),
  });

interface Table {
  readonly columns: readonly string[];
  page(
    principal: Principal,
    after: string | undefined,
  ): Promise<{ nodes: object[]; pageInfo: { hasNextPage: boolean; endCursor?: string } }>;
}

function eventTable(sql: Sql, given: unknown): Table {
  const filter = parseInput(eventFilterSchema, given);
  return {
    columns: [
      'id',
      'clusterId',
      'sequence',
      'at',
      'type',
      'actor',
      'decisionId',
      'summary',
      'data',
      'hash',
      'redacted',
      'otherClusters',
    ],
    page: (principal, after) =>
      readEventPage(sql, principal, { filter, first: PAGE_SIZE, after, oldestFirst: true }),
  };
}

function decisionTable(sql: Sql, given: unknown): Table {
  const filter = parseInput(decisionFilterSchema, given);
  return {
    columns: [
      'id',
      'clusterId',
      'createdAt',
      'kind',
      'outcome',
      'strategy',
      'strategyVersion',
      'actor',
      'tenant',
      'parentId',
      'executed',
      'summary',
      'snapshotHash',
    ],
    async page(principal, after) {
      const page = { filter, first: PAGE_SIZE, after };
      const { ids, pageInfo } = await findDecisionPage(sql, principal, page, 'ASC');
      return { nodes: await readAuditRows(sql, ids), pageInfo };
    },
  };
}

function placementTable(sql: Sql, given: unknown): Table {
  const filter = parseInput(placementFilterSchema, given);
  return {
    columns: PLACEMENT_COLUMNS,
    page: (principal, after) =>
      readPlacementPage(sql, principal, { filter, first: PAGE_SIZE, after }),
  };
}

const TABLES = { events: eventTable, decisions: decisionTable, placements: placementTable };

const FORMATS = {
  jsonl: {
    contentType: 'application/jsonl; charset=utf-8',
    write: (rows: Record<string, unknown>[], columns: readonly string[]) =>
      rows
        .map(
          (row) =>
            `${JSON.stringify(Object.fromEntries(columns.map((column) => [column, row[column]])))}\n`,
        )
        .join(''),
  },
  csv: {
    contentType: 'text/csv; charset=utf-8',
    // Without the byte order mark, Excel reads the file in the machine's own code page.
    write: (rows: Record<string, unknown>[], columns: readonly string[], isFirst: boolean) =>
      stringify(rows, {
        columns: [...columns],
        header: isFirst,
        bom: isFirst,
        escape_formulas: true,
        record_delimiter: 'windows',
        quoted_string: true,
        cast: { boolean: String },
      }),
  },
};

/**
 * The history, oldest first, read a page at a time as fast as the client takes it. `authenticate` is
 * asked for each page, so that a revocation ends it.
 */
export async function openExport(
  sql: Sql,
  authenticate: () => Promise<Principal>,
  query: unknown,
  now: number,
) {
  const principal = await authenticate();
  const { of, format, ...filter } = parseInput(querySchema(now), query);
  if (of !== 'placements') refuseTenant(principal, `The export of ${of}`);
  const to = new Date(Math.min(filter.to?.getTime() ?? Infinity, now + 1));
  const table = TABLES[of](sql, { ...filter, to });
  const { contentType, write } = FORMATS[format];
  const requireUncut = await watchCuts(sql, principal, filter.clusterId);
  // The first page comes before the headers, so that a failure can still be an error reply.
  let page = await table.page(principal, undefined);
  await requireUncut(lowestEntryId(filter.from?.getTime() ?? 0));

  async function* chunks() {
    for (let isFirst = true; ; isFirst = false) {
      yield Buffer.from(write(page.nodes as Record<string, unknown>[], table.columns, isFirst));
      if (!page.pageInfo.hasNextPage) return;
      const after = page.pageInfo.endCursor!;
      page = await table.page(await authenticate(), after);
      await requireUncut(after);
    }
  }
  return {
    contentType,
    fileName: `berth-${of}.${format}`,
    body: Readable.from(chunks(), { objectMode: false }),
  };
}
