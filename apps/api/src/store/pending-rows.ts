import type { Reservation } from '@berth/engine';
import type { Sql } from '../database/sql.js';
import { findActions, insertActions, updateActions, type ActionUpdate } from './action-table.js';
import { foldInto } from './action-updates.js';
import type { Decision } from './decision-record.js';
import { closePlan, insertDecisions } from './decision-table.js';
import { isLedgerEvent, type LogEvent, type PlanClosed } from './events.js';
import { addJobs, type Job } from './jobs.js';
import { insertEntries, type Entry } from './log.js';
import { upsertReservations } from './reservation-table.js';
import {
  insertBackendIds,
  insertSubjects,
  retireBackendIds,
  subjectRows,
  topicOf,
  type Subjects,
} from './subjects.js';

interface Appended {
  readonly entry: Entry;
  readonly event: LogEvent;
  /** Beyond what the event itself says. */
  readonly subjects: Subjects;
}

/** The log entries of one transaction and what follows from them, written in a few bulk statements. */
export class PendingRows {
  readonly decisions: Decision[] = [];
  /** Those changed here, and ended ones that were read for a change. */
  readonly reservations = new Map<string, Reservation>();
  /** By decision id. */
  readonly closedPlans = new Map<string, PlanClosed>();
  readonly jobs: Job[] = [];
  readonly #appended: Appended[] = [];
  readonly #actionUpdates = new Map<string, ActionUpdate>();

  append(entry: Entry, event: LogEvent, subjects: Subjects = {}): void {
    this.#appended.push({ entry, event, subjects });
    if (!('actionId' in event) || !isLedgerEvent(event)) return;
    const { actionId: id } = event;
    const update = this.#actionUpdates.get(id) ?? { id, history: [], progress: {} };
    this.#actionUpdates.set(id, update);
    foldInto(update, event, Date.parse(entry.at), entry.actor);
  }

  async write(sql: Sql, clusterId: string): Promise<void> {
    await insertDecisions(
      sql,
      this.decisions,
      this.#appended.map(({ entry }) => entry),
    );
    await upsertReservations(sql, clusterId, [...this.reservations.values()]);
    await insertActions(
      sql,
      this.decisions.filter((decision) => decision.kind !== 'PLACE'),
    );
    for (const closed of this.closedPlans.values()) await closePlan(sql, closed);
    const updates = [...this.#actionUpdates.values()];
    await updateActions(sql, updates);
    if (this.#appended.length > 0) await this.#writeEntries(sql, clusterId);
    const due = updates.filter(({ status, follow_up }) => status === 'RUNNING' || follow_up);
    await addJobs(sql, [...this.jobs, ...due.map(({ id }): Job => ({ task: 'act', id }))]);
  }

  async #writeEntries(sql: Sql, clusterId: string): Promise<void> {
    const events = this.#appended.map(({ event }) => event);
    const actionIds = [
      ...new Set(events.flatMap((event) => ('actionId' in event ? [event.actionId] : []))),
    ];
    const found = actionIds.length > 0 ? await findActions(sql, actionIds) : [];
    const context = {
      reservations: this.reservations,
      actions: new Map(found.flatMap((action) => (action ? [[action.id, action]] : []))),
    };

    const indexed = this.#appended.map(({ entry, event, subjects }) => {
      const isDecision = event.type === 'decision.made';
      const topic = isDecision ? { ...subjects, decisionId: entry.id } : topicOf(event, context);
      const workload = [...(topic.workload ?? []), ...(subjects.workload ?? [])];
      return {
        entry: { ...entry, decisionId: topic.decisionId ?? null },
        rows: subjectRows(entry.id, isDecision, { ...topic, workload }),
      };
    });
    await insertEntries(
      sql,
      clusterId,
      indexed.map(({ entry }) => entry),
    );
    await insertSubjects(
      sql,
      clusterId,
      indexed.flatMap(({ rows }) => rows),
    );
    const created = events
      .flatMap((event) =>
        event.type === 'reservation.confirmed' ? [this.reservations.get(event.reservationId)!] : [],
      )
      .filter(({ alteration }) => !alteration);
    await retireBackendIds(sql, clusterId, created);
    await insertBackendIds(sql, created);
  }
}
