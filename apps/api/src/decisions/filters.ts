// What the filters on decisions and on events have in common, and the first of the two.
import { fields, z } from '@berth/sdk';
import type { Principal } from '../access/principal.js';
import { Conditions } from '../database/conditions.js';
import { lowestEntryId } from '../store/log.js';

const MAX_PAGE = 1000;
/** A page of very large entries ends early, and the next one goes on from there. */
const MAX_PAGE_LENGTH = 16 * 1024 * 1024;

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

export const decisionFilterSchema = fields.withDefault(
  z.strictObject({
    ...commonFilterFields,
    kind: nameField,
    outcome: nameField,
    strategy: nameField,
    tenant: nameField,
    parentId: decisionIdField,
  }),
  {},
);

type CommonFilter = z.output<z.ZodObject<typeof commonFilterFields>>;

/** A FROM and a WHERE on a table `t`, and the column that has its ids in order. */
export interface Search {
  readonly from: string;
  readonly id: string;
  readonly where: Conditions;
}

/** With a subject, the search walks that subject's index, so it costs a page however long the history is. */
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
  const id = subjects.length > 0 ? 's0.entry_id' : 't.id';
  const joins = subjects.map(
    ([type, name], at) =>
      `JOIN subjects s${at} ON (s${at}.type, s${at}.subject, s${at}.is_decision, s${at}.entry_id) = ('${type}', ${where.bind(name)}, ${isDecision}, t.id)`,
  );
  where
    .add('t.cluster_id = ANY(?)', principal.clusterIds)
    .add('t.cluster_id = ?', filter.clusterId)
    .add('t.actor = ?', filter.actor)
    .add(`${id} >= ?`, filter.from)
    .add(`${id} < ?`, filter.to);
  return { from: [`${table} t`, ...joins].join(' '), id, where };
}

export function decisionSearch(
  principal: Principal,
  filter: z.output<typeof decisionFilterSchema>,
): Search {
  const search = searchOf('decisions', principal, filter, true);
  search.where
    .add('t.kind = ?', filter.kind)
    .add('t.outcome = ?', filter.outcome)
    .add('t.strategy = ?', filter.strategy)
    .add('t.tenant = ?', filter.tenant)
    .add('t.parent_id = ?', filter.parentId);
  return search;
}

/** `found` has up to one more than `first`. */
export function cutPage(found: readonly { id: string; length: number }[], first: number) {
  const ids: string[] = [];
  let room = MAX_PAGE_LENGTH;
  for (const { id, length } of found.slice(0, first)) {
    if (room <= 0) break;
    ids.push(id);
    room -= length;
  }
  return { ids, pageInfo: { hasNextPage: found.length > ids.length, endCursor: ids.at(-1) } };
}
