// What the searches of decisions and of events have in common.
import { fields, z } from '@berth/sdk';
import type { Principal } from '../../platform/access/principal.js';
import { lowestEntryId } from '../log.js';
import { Conditions } from '../postgres/conditions.js';

const MAX_PAGE = 1000;
/** A page of very large entries ends early, and the next one goes on from there. */
const MAX_PAGE_LENGTH = 16 * 1024 * 1024;
/** This much JSON is parsed in a few milliseconds. */
const PIECE_LENGTH = 256 * 1024;

export const nameField = fields.optional(fields.identifier);
export const decisionIdField = fields.optional(z.uuid("must be a decision's id"));
const time = fields.optional(z.date().transform((date) => lowestEntryId(date.getTime())));

export const commonFilterFields = {
  clusterId: nameField,
  actor: nameField,
  nodeId: nameField,
  workload: nameField,
  poolId: nameField,
  from: time,
  to: time,
};

export const pageFields = {
  first: fields.withDefault(z.int().min(0).max(MAX_PAGE), 50),
  after: fields.optional(z.uuid("must be an earlier page's endCursor")),
};

type CommonFilter = z.output<z.ZodObject<typeof commonFilterFields>>;

/** A search of a table `t`, within one cluster `c` at a time. */
export interface Search {
  /** A FROM item that gives each `c`. */
  readonly clusters: string;
  readonly from: string;
  /** The columns of the index that is walked. */
  readonly clusterId: string;
  readonly id: string;
  readonly where: Conditions;
}

/** Selects the clusters that the token may see, or the one of them that is asked for. */
export function clustersOf(
  principal: Principal,
  clusterId: string | undefined,
  statement: Conditions,
): string {
  const where = statement
    .sibling()
    .add('id = ANY(?)', principal.clusterIds)
    .add('id = ?', clusterId);
  return `(SELECT id FROM clusters WHERE ${String(where)}) c`;
}

/** With a subject, the search walks that subject's index. */
export function searchOf(
  table: string,
  principal: Principal,
  filter: CommonFilter,
  isDecision: boolean,
  where = new Conditions(),
): Search {
  const subjects = Object.entries({
    workload: filter.workload,
    node: filter.nodeId,
    pool: filter.poolId,
  }).filter(([, name]) => name !== undefined);
  const [clusterId, id] =
    subjects.length > 0 ? ['s0.cluster_id', 's0.entry_id'] : ['t.cluster_id', 't.id'];
  const joins = subjects.map(
    ([type, name], at) =>
      `JOIN subjects s${at} ON (s${at}.type, s${at}.subject, s${at}.is_decision, s${at}.entry_id) = ('${type}', ${where.bind(name)}, ${isDecision}, t.id)`,
  );
  where.add('t.actor = ?', filter.actor).add(`${id} >= ?`, filter.from).add(`${id} < ?`, filter.to);
  const clusters = clustersOf(principal, filter.clusterId, where);
  return { clusters, from: [`${table} t`, ...joins].join(' '), clusterId, id, where };
}

/**
 * A query for the first ids beyond a cursor. It merges a page from each cluster, so it costs the
 * same however long the history is, and whatever other clusters hold.
 */
export function firstIds(
  { clusters, from, clusterId, id, where }: Search,
  direction: 'ASC' | 'DESC',
  after: string | undefined,
  count: number,
): string {
  where.add(`${id} ${direction === 'ASC' ? '>' : '<'} ?`, after);
  const limit = where.bind(count);
  // With a plain `=`, Postgres may walk the primary key instead, through every other cluster's rows.
  return `(SELECT found.id FROM ${clusters} CROSS JOIN LATERAL (
      SELECT ${id} AS id FROM ${from} WHERE ${clusterId} = ANY(ARRAY[c.id]) AND ${String(where)}
      ORDER BY ${clusterId} ${direction}, ${id} ${direction} LIMIT ${limit}) found
    ORDER BY found.id ${direction} LIMIT ${limit})`;
}

/** A decision or an entry that a search has found, with the length of its stored JSON. */
export interface Found {
  readonly id: string;
  readonly length: number;
}

export interface Page {
  readonly found: readonly Found[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | undefined };
}

/** Takes rows until their lengths reach `maxLength`. */
function upTo(maxLength: number, rows: readonly Found[]): Found[] {
  let room = maxLength;
  const end = rows.findIndex(({ length }) => (room -= length) <= 0);
  return rows.slice(0, end < 0 ? rows.length : end + 1);
}

/** `rows` has up to one more than `first`, which shows whether there is a next page. */
export function cutPage(rows: readonly Found[], first: number, readsJson: boolean): Page {
  const found = upTo(readsJson ? MAX_PAGE_LENGTH : Infinity, rows.slice(0, first));
  const pageInfo = { hasNextPage: rows.length > found.length, endCursor: found.at(-1)?.id };
  return { found, pageInfo };
}

export const storedLength = (found: readonly Found[]) =>
  found.reduce((sum, { length }) => sum + length, 0);

/** Splits a page's ids into lists that are each quick to read. An empty page gives one empty list. */
export function piecesOf(found: readonly Found[]): string[][] {
  const pieces: string[][] = [];
  let rest = found;
  do {
    const piece = upTo(PIECE_LENGTH, rest);
    pieces.push(piece.map(({ id }) => id));
    rest = rest.slice(piece.length);
  } while (rest.length > 0);
  return pieces;
}
