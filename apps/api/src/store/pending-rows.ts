import type { ActionEvent, Reservation } from '@berth/engine';
import type { Sql } from '../database/sql.js';
import { insertActions, updateActions, type ActionUpdate } from './action-table.js';
import { foldInto } from './action-updates.js';
import type { Decision } from './decision-record.js';
import { closePlan, insertDecisions, insertSubjects, type Subject } from './decision-table.js';
import { addJobs, type Job } from './jobs.js';
import { insertEntries, type Entry, type PlanClosed } from './log.js';
import { upsertReservations } from './reservation-table.js';

/** The log entries of one transaction and what follows from them, written in a few bulk statements. */
export class PendingRows {
  readonly entries: Entry[] = [];
  readonly decisions: Decision[] = [];
  /** Those changed here, and ended ones that were read for a change. */
  readonly reservations = new Map<string, Reservation>();
  /** By decision id. */
  readonly closedPlans = new Map<string, PlanClosed>();
  readonly jobs: Job[] = [];
  readonly #subjects: Subject[] = [];
  readonly #actionUpdates = new Map<string, ActionUpdate>();

  about(decisionId: string, type: Subject['type'], subjects: readonly string[]): void {
    for (const subject of subjects) this.#subjects.push({ type, subject, decisionId });
  }

  changeAction(event: ActionEvent, at: number, actor: string): void {
    const { actionId: id } = event;
    const update = this.#actionUpdates.get(id) ?? { id, history: [], progress: {} };
    this.#actionUpdates.set(id, update);
    foldInto(update, event, at, actor);
  }

  async write(sql: Sql, clusterId: string): Promise<void> {
    if (this.entries.length > 0) await insertEntries(sql, clusterId, this.entries);
    await insertDecisions(sql, this.decisions, this.entries);
    await insertSubjects(sql, this.#subjects);
    await upsertReservations(sql, clusterId, [...this.reservations.values()]);
    await insertActions(
      sql,
      this.decisions.filter((decision) => decision.kind !== 'PLACE'),
    );
    for (const closed of this.closedPlans.values()) await closePlan(sql, closed);
    const updates = [...this.#actionUpdates.values()];
    await updateActions(sql, updates);
    const due = updates.filter(({ status, follow_up }) => status === 'RUNNING' || follow_up);
    await addJobs(sql, [...this.jobs, ...due.map(({ id }): Job => ({ task: 'act', id }))]);
  }
}
