// Shows log entries to a token, each with a sentence that says what happened.
import { canSee, type Principal } from '../../platform/access/principal.js';
import { nextTurn } from '../../platform/pace.js';
import type { LogEvent } from '../../store/events.js';
import { eventOf, SERVICE_LOG } from '../../store/log.js';
import type { OtherClusters } from '../../store/other-clusters.js';
import type { Sql } from '../../store/postgres/sql.js';
import { findActions } from '../../store/repositories/actions.js';
import { findReservations } from '../../store/repositories/reservations.js';
import { findEntries } from '../../store/search/events.js';
import { narrate } from './narrate.js';

interface Visible {
  /** The payload as it is hashed, unless it is `redacted`. */
  readonly data: object;
  readonly redacted?: true;
  /** A token that is limited to some clusters gets their verdicts, and no salt. */
  readonly otherClusters?: Pick<OtherClusters, 'verdicts'>;
}

/** Gives the entry as a token may read it. Only one that 0.1.0 wrote can name other clusters itself. */
function visibleTo(principal: Principal, event: LogEvent, beside?: OtherClusters): Visible {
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

export async function readEvents(sql: Sql, principal: Principal, ids: readonly string[]) {
  const entries = await findEntries(sql, ids);
  await nextTurn(principal.key);
  const events = entries.map(eventOf);
  const reservations = await findReservations(
    sql,
    events.map((event) => ('reservationId' in event ? event.reservationId : '')),
  );
  const actions = await findActions(
    sql,
    events.map((event) => ('actionId' in event ? event.actionId : '')),
  );
  return entries.map((stored, at) => {
    const { payload: _, ...entry } = stored;
    const summary = narrate(events[at]!, {
      reservation: reservations[at]?.reservation,
      action: actions[at],
    });
    return {
      ...entry,
      clusterId: entry.clusterId === SERVICE_LOG ? null : entry.clusterId,
      summary,
      ...visibleTo(principal, events[at]!, entry.otherClusters ?? undefined),
    };
  });
}
