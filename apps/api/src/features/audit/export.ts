import { Readable } from 'node:stream';
import { parseTime, TIME_FORMS } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { stringify } from 'csv-stringify/sync';
import { refuseTenant, type Principal } from '../../platform/access/principal.js';
import { nextTurn } from '../../platform/pace.js';
import { lowestEntryId } from '../../store/log.js';
import type { Sql } from '../../store/postgres/sql.js';
import {
  readAuditRows,
  decisionFilterSchema,
  findDecisionPage,
} from '../../store/search/decisions.js';
import { eventFilterSchema, findEntryPage } from '../../store/search/events.js';
import { withNodeId } from '../../store/search/node-filter.js';
import { placementFilterSchema } from '../../store/search/placements.js';
import { watchCuts } from '../../store/search/prune-check.js';
import { piecesOf, type Page } from '../../store/search/search.js';
import { readEvents } from './events.js';
import { PLACEMENT_COLUMNS, readPlacements } from './placements.js';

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
  find(after: string | undefined): Promise<Page>;
  read(ids: readonly string[]): Promise<Record<string, unknown>[]>;
}

function eventTable(sql: Sql, principal: Principal, given: unknown): Table {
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
    find: (after) =>
      findEntryPage(sql, principal, { filter, first: PAGE_SIZE, after, oldestFirst: true }),
    read: (ids) => readEvents(sql, principal, ids),
  };
}

function decisionTable(sql: Sql, principal: Principal, given: unknown): Table {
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
    find: (after) => findDecisionPage(sql, principal, { filter, first: PAGE_SIZE, after }, 'ASC'),
    read: (ids) => readAuditRows(sql, ids),
  };
}

async function placementTable(sql: Sql, principal: Principal, given: unknown): Promise<Table> {
  const asked = await withNodeId(sql, principal, parseInput(placementFilterSchema, given));
  const filter = { ...asked, kind: 'PLACE', outcome: 'DECIDED' } as const;
  return {
    columns: PLACEMENT_COLUMNS,
    find: (after) => findDecisionPage(sql, principal, { filter, first: PAGE_SIZE, after }, 'ASC'),
    read: (ids) => readPlacements(sql, filter, ids),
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
 * The history, oldest first, read a piece at a time as fast as the client takes it. `authenticate` is
 * asked for each piece, so that a revocation ends it.
 */
export async function openExport(
  sql: Sql,
  principal: Principal,
  authenticate: () => Promise<unknown>,
  query: unknown,
  now: number,
) {
  const { of, format, ...filter } = parseInput(querySchema(now), query);
  if (of !== 'placements') refuseTenant(principal, `The export of ${of}`);
  const to = new Date(Math.min(filter.to?.getTime() ?? Infinity, now + 1));
  const table = await TABLES[of](sql, principal, { ...filter, to });
  const { contentType, write } = FORMATS[format];
  const requireUncut = await watchCuts(sql, principal, filter.clusterId);

  async function* chunks() {
    let after: string | undefined;
    for (let page: Page | undefined; page?.pageInfo.hasNextPage ?? true;) {
      page = await table.find(after);
      for (const ids of piecesOf(page.found)) {
        const rows = await table.read(ids);
        await Promise.all([
          requireUncut(after ?? lowestEntryId(filter.from?.getTime() ?? 0)),
          authenticate(),
        ]);
        await nextTurn(principal.key);
        // The rows are let go before the wait for a slow reader.
        yield Buffer.from(write(rows.splice(0), table.columns, after === undefined));
        after = ids.at(-1);
      }
    }
  }

  // The first piece comes before the headers, so that a failure can still be an error reply.
  const rest = chunks();
  const first = await rest.next();
  const body = Readable.from(rest, { objectMode: false });
  body.unshift(first.value);
  return { contentType, fileName: `berth-${of}.${format}`, body };
}
