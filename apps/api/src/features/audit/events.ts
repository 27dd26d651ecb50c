// Finds log entries, within the clusters that a token may see.
import { fields, parseInput, z } from '@berth/sdk';
import { canSee, type Principal } from '../../platform/access/principal.js';
import { Conditions } from '../../store/postgres/conditions.js';
import type { Sql } from '../../store/postgres/sql.js';
import {
  commonFilterFields,
  cutPage,
  decisionIdField,
  firstIds,
  pageFields,
  searchOf,
} from '../decisions/search.js';
import { findActions } from '../../store/repositories/actions.js';
import { type LogEvent, EVENT_TYPES } from '../../store/events.js';
import { eventOf, SERVICE_LOG, type Entry } from '../../store/log.js';
import type { OtherClusters } from '../../store/other-clusters.js';
import { findReservations } from '../../store/repositories/reservations.js';
import { narrate } from './narrate.js';
import { ENTRY_COLUMNS } from '../../store/repositories/log-entries.js';

const familyOf = (type: string) => type.split('.')[0]!;
const FAMILIES = [...new Set(EVENT_TYPES.map(familyOf))];

const typesField = z
  .array(
    z
      .string()
      .refine(
        (type) => [...FAMILIES, ...EVENT_TYPES].includes(type),
        `must be an event's type, or one of ${FAMILIES.join(', ')}`,
      ),
  )
  .max(EVENT_TYPES.length + FAMILIES.length)
  .transform((wanted) =>
    EVENT_TYPES.filter((type) => wanted.includes(type) || wanted.includes(familyOf(type))),
  );

export const eventFilterSchema = fields.withDefault(
  z.strictObject({
    ...commonFilterFields,
    types: fields.optional(typesField),
    decisionId: decisionIdField,
  }),
  {},
);

const eventPageSchema = z.object({
  filter: eventFilterSchema,
  ...pageFields,
  oldestFirst: fields.withDefault(z.boolean(), false),
});

export type StoredEvent = Entry & {
  readonly clusterId: string | null;
  readonly summary: string;
  /** Its payload as it is hashed, unless it is `redacted`. */
  readonly data: object;
  readonly redacted?: true;
  /** A token that is limited to some clusters gets their verdicts, and no salt. */
  readonly otherClusters?: Pick<OtherClusters, 'verdicts'>;
};

async function findEntries(
  sql: Sql,
  principal: Principal,
  { filter, first, after, oldestFirst }: z.output<typeof eventPageSchema>,
) {
  const { workload, nodeId, poolId, types } = filter;
  const direction = oldestFirst ? 'ASC' : 'DESC';
  const values = new Conditions();
  // Decisions and the other entries are apart in the index of subjects, and types in theirs. Each part is read in order.
  const parts =
    (workload ?? nodeId ?? poolId) === undefined
      ? (types ?? [undefined]).map((type) => ({ isDecision: false, types: type && [type] }))
      : [true, false].map((isDecision) => ({ isDecision, types }));
  const selects = parts.map((part) => {
    const search = searchOf('log_entries', principal, filter, part.isDecision, values.sibling());
    const { where } = search;
    if (part.types?.length === 1) where.add('t.type = ?', part.types[0]);
    else where.add('t.type = ANY(?)', part.types);
    where.add('t.decision_id = ?', filter.decisionId);
    return firstIds(search, direction, after, first + 1);
  });
  if (selects.length === 0) return [];
  // A decision may be megabytes long, and measuring it would unpack it.
  return sql<{ id: string; length: number }>(
    `SELECT id, coalesce((SELECT payload_length FROM decisions d WHERE d.id = page.id), octet_length(payload::text)) AS length
     FROM (SELECT id FROM (${selects.join(' UNION ALL ')}) parts ORDER BY id ${direction} LIMIT ${values.bind(first + 1)}) page
     JOIN log_entries USING (id) ORDER BY id ${direction}`,
    values.values,
  );
}

/** The entry as a token may read it. Only one that 0.1.0 wrote can name other clusters itself. */
function withinSight(principal: Principal, event: LogEvent, beside: OtherClusters | undefined) {
  const { type: _, ...data } = event;
  if (principal.clusterIds === null) return { data, otherClusters: beside };
  const visible = (verdicts: OtherClusters['verdicts']) =>
    verdicts.filter(({ clusterId }) => canSee(principal, clusterId));
  const named = 'otherClusters' in event ? event.otherClusters : undefined;
  return {
    data: named ? { ...data, otherClusters: visible(named) } : data,
    redacted: named && (true as const),
    otherClusters: beside && { verdicts: visible(beside.verdicts) },
  };
}

async function narrated(
  sql: Sql,
  principal: Principal,
  ids: readonly string[],
): Promise<StoredEvent[]> {
  const entries = await sql<Entry & { clusterId: string; otherClusters: OtherClusters | null }>(
    `SELECT ${ENTRY_COLUMNS}, e.cluster_id AS "clusterId",
       (SELECT other_clusters::json FROM decisions d WHERE d.id = e.id) AS "otherClusters"
     FROM unnest($1::uuid[]) WITH ORDINALITY AS page (id, nth) JOIN log_entries e USING (id) ORDER BY nth`,
    [ids],
  );
  const events = entries.map(eventOf);
  const reservations = await findReservations(
    sql,
    events.map((event) => ('reservationId' in event ? event.reservationId : '')),
  );
  const actions = await findActions(
    sql,
    events.map((event) => ('actionId' in event ? event.actionId : '')),
  );
  return entries.map((entry, at) => {
    const summary = narrate(events[at]!, {
      reservation: reservations[at]?.reservation,
      action: actions[at],
    });
    return {
      ...entry,
      clusterId: entry.clusterId === SERVICE_LOG ? null : entry.clusterId,
      summary,
      ...withinSight(principal, events[at]!, entry.otherClusters ?? undefined),
    };
  });
}

export async function readEventPage(
  sql: Sql,
  principal: Principal,
  page: z.output<typeof eventPageSchema>,
) {
  const { ids, pageInfo } = cutPage(await findEntries(sql, principal, page), page.first);
  return { nodes: await narrated(sql, principal, ids), pageInfo };
}

export function listEvents(sql: Sql, principal: Principal, args: unknown) {
  return readEventPage(sql, principal, parseInput(eventPageSchema, args));
}
