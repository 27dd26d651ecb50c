import type { ActionEvent, Reservation } from '@berth/engine';
import type { Sql } from '../database/sql.js';
import { insertActions, updateActions, type ActionChange } from './action-table.js';
import type { Decision } from './decision-record.js';
import { insertDecisions, insertSubjects, type Subject } from './decision-table.js';
import { addJobs, type Job } from './jobs.js';
import { insertEntries, type Entry } from './log.js';
import { upsertReservations } from './reservation-table.js';

/** The log entries of one transaction and what follows from them, written in a few bulk statements. */
export class PendingRows {
  readonly entries: Entry[] = [];
  readonly decisions: Decision[] = [];
  /** Those changed here, and ended ones that were read for a change. */
  readonly reservations = new Map<string, Reservation>();
  readonly jobs: Job[] = [];
  readonly #subjects: Subject[] = [];
  readonly #actionChanges: ActionChange[] = [];

  about(decisionId: string, type: Subject['type'], subjects: readonly string[]): void {
    for (const subject of subjects) this.#subjects.push({ type, subject, decisionId });
  }

  changeAction(event: ActionEvent, at: number, actor: string): void {
    if (event.type === 'action.observed' || event.type === 'action.withdrawn') return;
    const status = event.type === 'action.queued' ? 'QUEUED' : event.status;
    const reason = ('reason' in event && event.reason) || null;
    const { actionId } = event;
    const reportBy = event.type === 'action.started' ? event.reportBy : undefined;
    const automatic = event.type === 'action.queued' && event.move.automatic;
    this.#actionChanges.push({ actionId, status, reason, at, actor, automatic, reportBy });
    if (status === 'RUNNING') this.jobs.push({ task: 'migrate', id: actionId });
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
    await updateActions(sql, this.#actionChanges);
    await addJobs(sql, this.jobs);
  }
}
