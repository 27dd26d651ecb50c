import {
  ClusterState,
  evolve,
  expireDue,
  observeSnapshot,
  type LedgerEvent,
  type Policy,
  type Reservation,
  type Scene,
} from '@berth/engine';
import type { Sql } from '../database/database.js';
import type { PreparedSnapshot } from '../snapshots/snapshot-encoder.js';
import { collectSnapshot, saveSnapshot } from '../snapshots/snapshot-table.js';
import type { Memory } from './catch-up.js';
import { checkpointIsDue, saveCheckpoint } from './checkpoints.js';
import { updateCluster, type ClusterRow } from './cluster-table.js';
import type { Decision, DecisionRecord } from './decision-record.js';
import {
  insertDecisions,
  insertSubjects,
  lockKeys,
  scopedKey,
  type IdempotencyKey,
  type Subject,
} from './decision-table.js';
import { insertEntries, nextEntry, SYSTEM_ACTOR, type AuditEvent, type Entry } from './log.js';
import { findReservations, upsertReservations } from './reservation-table.js';

export interface WritableCluster {
  readonly id: string;
  readonly policy: Policy;
}

/**
 * One group's work on a locked cluster. Changes show in memory at once, so that each request sees
 * those before it, and reach Postgres together in `flush`.
 */
export class ClusterTransaction {
  #row: ClusterRow;
  #state: ClusterState;
  #now = 0;

  readonly #lockedRow: ClusterRow;
  readonly #entries: Entry[] = [];
  readonly #decisions: Decision[] = [];
  readonly #subjects: Subject[] = [];
  readonly #decisionsByKey = new Map<string, Decision>();
  /** Those changed here, and ended ones that were read for a change. */
  readonly #reservations = new Map<string, Reservation>();
  readonly #replacedSnapshots = new Set<string>();

  constructor(
    private readonly sql: Sql,
    private readonly cluster: WritableCluster,
    { row, state }: Memory,
  ) {
    this.#lockedRow = this.#row = row;
    this.#state = state;
  }

  get row(): ClusterRow {
    return this.#row;
  }

  scene(tenant: string | null = null): Scene {
    return { state: this.#state, policy: this.cluster.policy, now: this.#now, tenant };
  }

  /** Time never runs backwards within a cluster's log, whatever the replicas' clocks say. */
  advanceTo(time: number): void {
    this.#now = Math.max(time, this.#now, this.#row.headAt);
    this.record(SYSTEM_ACTOR, expireDue(this.scene()));
  }

  async lockKeys(keys: readonly IdempotencyKey[]): Promise<void> {
    for (const decision of await lockKeys(this.sql, keys)) this.#rememberKey(decision);
  }

  /** The key must be one that the request declared, and so is locked. */
  decisionFor(key: IdempotencyKey): Decision | undefined {
    return this.#decisionsByKey.get(scopedKey(key));
  }

  /** One of this cluster's reservations, whether active or ended. */
  async reservation(id: string): Promise<Reservation> {
    const known = this.#state.ledger.reservations.get(id) ?? this.#reservations.get(id);
    if (known) return known;
    const [stored] = await findReservations(this.sql, [id]);
    this.#reservations.set(id, stored!.reservation);
    return stored!.reservation;
  }

  record(actor: string, events: readonly LedgerEvent[]): void {
    for (const event of events) {
      if ('reservationId' in event) {
        const id = event.reservationId;
        const after = evolve(
          this.#state.ledger.reservations.get(id) ?? this.#reservations.get(id),
          event,
        );
        this.#reservations.set(id, after);
        if (event.type === 'reservation.confirmed')
          this.#about(after.decisionId, 'workload', [event.workloadId]);
      }
      this.#state.record(event);
      this.#append(actor, event);
    }
  }

  audit(actor: string, event: Exclude<AuditEvent, { type: 'decision.made' }>): void {
    this.#append(actor, event);
  }

  /** A decision as it would be if it were stored now. */
  draft(actor: string, record: DecisionRecord): Decision {
    const sequence = this.#row.head.sequence + 1;
    return { ...record, clusterId: this.cluster.id, sequence, createdAt: this.#now, actor };
  }

  /** Stores a decision as the next entry, with the names of the workloads that it was asked about. */
  decide(actor: string, record: DecisionRecord, workloads: readonly string[]): Decision {
    const decision = this.draft(actor, record);
    this.#append(actor, { type: 'decision.made', ...record });
    this.#decisions.push(decision);
    this.#rememberKey(decision);
    this.#about(decision.id, 'workload', workloads);
    this.#about(
      decision.id,
      'node',
      decision.answer.placements.map(({ nodeId }) => nodeId),
    );
    return decision;
  }

  /** Makes a snapshot the latest, unless a newer one is there. Returns whether its content is new. */
  async takeSnapshot(snapshot: PreparedSnapshot, observedAt: number, warnings: readonly string[]) {
    const { snapshotHash: previous, observedAt: latest } = this.#row;
    if (latest !== null && observedAt < latest) return false;
    const changed = snapshot.hash !== previous;
    if (changed) {
      await saveSnapshot(this.sql, this.cluster.id, snapshot);
      if (previous !== null) this.#replacedSnapshots.add(previous);
      this.#replacedSnapshots.delete(snapshot.hash);
    }
    this.#row = { ...this.#row, snapshotHash: snapshot.hash, observedAt, error: null, warnings };
    this.#state = new ClusterState(snapshot.index, observedAt, this.#state.ledger);
    this.record(SYSTEM_ACTOR, observeSnapshot(this.scene()));
    return changed;
  }

  /** Notes a failed read, unless a later one has worked. */
  failRead(error: string, startedAt: number): void {
    if (startedAt >= (this.#row.observedAt ?? 0)) this.#row = { ...this.#row, error };
  }

  /** Writes everything out, and returns what memory may assume once the commit has succeeded. */
  async flush(): Promise<Memory> {
    const { sql } = this;
    const { id } = this.cluster;
    const { ledger } = this.#state;
    const { head, checkpointSequence } = this.#row;

    if (this.#entries.length > 0) {
      await insertEntries(sql, id, this.#entries);
      await insertDecisions(sql, this.#decisions);
      await insertSubjects(sql, this.#subjects);
      await upsertReservations(sql, id, [...this.#reservations.values()]);
      if (checkpointIsDue(head.sequence - checkpointSequence, ledger)) {
        await saveCheckpoint(sql, id, head.sequence, ledger);
        this.#row = { ...this.#row, checkpointSequence: head.sequence };
      }
    }
    for (const hash of this.#replacedSnapshots) await collectSnapshot(sql, id, hash);
    if (this.#row !== this.#lockedRow) await updateCluster(sql, id, this.#row);
    return { row: this.#row, state: this.#state };
  }

  #append(actor: string, event: LedgerEvent | AuditEvent): void {
    const entry = nextEntry(this.cluster.id, this.#row.head, this.#now, actor, event);
    this.#entries.push(entry);
    this.#row = {
      ...this.#row,
      head: { sequence: entry.sequence, hash: entry.hash },
      headAt: this.#now,
    };
  }

  #about(decisionId: string, type: Subject['type'], subjects: readonly string[]): void {
    for (const subject of subjects) this.#subjects.push({ type, subject, decisionId });
  }

  #rememberKey(decision: Decision): void {
    const { tenant, idempotencyKey } = decision;
    if (idempotencyKey !== null)
      this.#decisionsByKey.set(scopedKey({ tenant, idempotencyKey }), decision);
  }
}
