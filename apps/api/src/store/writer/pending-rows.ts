import { hasEnded, idTakenBy, type Reservation } from '@berth/engine';
import type { Decision } from '../decision-record.js';
import { isLedgerEvent, type LogEvent, type PlanClosed } from '../events.js';
import type { Entry } from '../log.js';
import { insertRows, type Sql } from '../postgres/sql.js';
import { together } from '../postgres/together.js';
import { applyActionEvent } from '../repositories/action-updates.js';
import {
  findActions,
  insertActions,
  updateActions,
  type ActionUpdate,
  type StoredAction,
} from '../repositories/actions.js';
import { closePlan, insertDecisions } from '../repositories/decisions.js';
import { findEndedPlans } from '../repositories/ended-plans.js';
import { insertEntries } from '../repositories/log-entries.js';
import { insertReservations, updateReservations } from '../repositories/reservations.js';
import {
  insertBackendIds,
  retireBackendIds,
  subjectRows,
  subjectsOfEvent,
  type Context,
  type Subjects,
  type EntrySubjects,
} from '../repositories/subjects.js';
import type { Changes } from './changes.js';

interface Appended {
  readonly entry: Entry;
  readonly event: LogEvent;
  /** Subjects that the event does not name itself. */
  readonly subjects: Subjects;
}

/** The log entries of one transaction and what follows from them, written in a few bulk statements. */
export class PendingRows {
  readonly decisions: Decision[] = [];
  /** The reservations that this transaction has changed, and the ended ones that it has read. */
  readonly reservations = new Map<string, Reservation>();
  /** This map and the next are keyed by decision id. */
  readonly otherClusters = new Map<string, string>();
  readonly closedPlans = new Map<string, PlanClosed>();
  readonly #appended: Appended[] = [];
  readonly #actionUpdates = new Map<string, ActionUpdate>();

  get actionsNeedingWork(): string[] {
    return [...this.#actionUpdates.values()]
      .filter(({ status, follow_up }) => status === 'RUNNING' || follow_up)
      .map(({ id }) => id);
  }

  append(entry: Entry, event: LogEvent, subjects: Subjects = {}): void {
    this.#appended.push({ entry, event, subjects });
    if (!('actionId' in event) || !isLedgerEvent(event)) return;
    const { actionId: id } = event;
    const update = this.#actionUpdates.get(id) ?? { id, history: [], progress: {} };
    this.#actionUpdates.set(id, update);
    applyActionEvent(update, event, Date.parse(entry.at), entry.actor);
  }

  async write(sql: Sql, clusterId: string, at: number): Promise<Changes> {
    const updates = [...this.#actionUpdates.values()];
    const actions = await this.#writeActions(sql, updates);
    const { entries, subjects } = this.#index(clusterId, actions);
    const created = this.#createdWorkloads();
    const heldHere = new Set(
      this.decisions.flatMap((one) => (one.kind === 'PLACE' ? one.reservationIds : [])),
    );
    const reservations = [...this.reservations.values()];
    await together(
      insertEntries(sql, clusterId, entries),
      insertDecisions(sql, this.decisions, entries, this.otherClusters),
      ...[...this.closedPlans.values()].map((closed) => closePlan(sql, closed)),
      insertReservations(
        sql,
        clusterId,
        reservations.filter(({ id }) => heldHere.has(id)),
      ),
      updateReservations(
        sql,
        reservations.filter(({ id }) => !heldHere.has(id)),
      ),
      insertRows(sql, 'subjects', subjects),
      retireBackendIds(sql, clusterId, created),
      insertBackendIds(sql, created),
    );

    const changed = updates.flatMap(({ id, history }) =>
      history.length > 0 ? (actions.get(id) ?? []) : [],
    );
    return {
      clusterId,
      at,
      decisions: this.decisions,
      actions: changed,
      endedPlans: await findEndedPlans(sql, this.#plansThatMayHaveEnded(changed)),
      expired: this.#appended.flatMap(({ event }) =>
        event.type === 'reservation.expired' ? [this.reservations.get(event.reservationId)!] : [],
      ),
    };
  }

  /** A move that a halt took back ends again when it is reported, which must not end its plan twice. */
  #plansThatMayHaveEnded(changed: readonly StoredAction[]): string[] {
    const justEnded = changed.filter(({ id, status, history }) => {
      const earlier = history.slice(0, -this.#actionUpdates.get(id)!.history.length);
      return hasEnded(status) && !earlier.some((change) => hasEnded(change.status));
    });
    return [...new Set([...this.closedPlans.keys(), ...justEnded.map((one) => one.decisionId)])];
  }

  /** Returns the actions that the entries are about, by id. */
  async #writeActions(sql: Sql, updates: readonly ActionUpdate[]) {
    const ids = new Set(
      this.#appended.flatMap(({ event }) => ('actionId' in event ? [event.actionId] : [])),
    );
    const [, , found] = await together(
      insertActions(
        sql,
        this.decisions.filter((decision) => decision.kind !== 'PLACE'),
      ),
      updateActions(sql, updates),
      ids.size > 0 ? findActions(sql, [...ids]) : [],
    );
    return new Map(found.flatMap((action) => (action ? [[action.id, action]] : [])));
  }

  /** The entries with the decision that each follows from, and what each is about. */
  #index(clusterId: string, actions: Context['actions']) {
    const context = { reservations: this.reservations, actions };
    const rows: object[] = [];
    const entries = this.#appended.map(({ entry, event, subjects }): Entry => {
      const isDecision = event.type === 'decision.made';
      const about: EntrySubjects = isDecision ? subjects : subjectsOfEvent(event, context);
      const workload = [...(about.workload ?? []), ...(subjects.workload ?? [])];
      for (const row of subjectRows(clusterId, entry.id, isDecision, { ...about, workload }))
        rows.push(row);
      return { ...entry, decisionId: isDecision ? entry.id : (about.decisionId ?? null) };
    });
    return { entries, subjects: rows };
  }

  #createdWorkloads(): Reservation[] {
    return this.#appended
      .flatMap(({ event }) =>
        'reservationId' in event && idTakenBy(event) !== undefined
          ? [this.reservations.get(event.reservationId)!]
          : [],
      )
      .filter(({ alteration }) => !alteration);
  }
}
