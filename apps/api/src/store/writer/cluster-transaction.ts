import type { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import {
  ClusterState,
  declareSettings,
  endOverdue,
  evolve,
  isUnverified,
  observeReservation,
  observeSnapshot,
  reviewClaim,
  type LedgerEvent,
  type Policy,
  type Reservation,
  type Context,
} from '@berth/engine';
import { notFound } from '../../platform/errors.js';
import type { Decision, DecisionRecord, Logged } from '../decision-record.js';
import type { AuditEvent, LogEvent, PlanClosed } from '../events.js';
import { newEntryId, nextEntry, SYSTEM_ACTOR } from '../log.js';
import { detachOtherClusters } from '../other-clusters.js';
import type { Session } from '../postgres/session.js';
import { together } from '../postgres/together.js';
import { checkpointIsDue, saveCheckpoint } from '../repositories/checkpoints.js';
import { updateCluster, type ClusterRow } from '../repositories/clusters.js';
import { closedBy, descendantsOf, type IdempotencyKey } from '../repositories/decisions.js';
import { policyHashOf, savePolicy } from '../repositories/policies.js';
import { findReservations } from '../repositories/reservations.js';
import { collectSnapshots, saveSnapshot } from '../repositories/snapshots.js';
import type { Subjects } from '../repositories/subjects.js';
import type { PreparedSnapshot } from '../snapshot-codec.js';
import { isFromTheFuture } from '../stored-time.js';
import { emptyIndex, type LoadedState } from './catch-up.js';
import type { BeforeCommit, Changes } from './changes.js';
import { PendingRows } from './pending-rows.js';
import { PendingUse } from './pending-use.js';
import { saveNodeNames } from '../repositories/node-names.js';

/** `work` names an action that has started, or has ended and needs a follow-up. */
export type CommitEvents = EventEmitter<{
  changes: [Changes];
  push: [clusterId: string];
  work: [clusterId: string, actionId: string];
}>;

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
  #changes: Changes | undefined;

  readonly #lockedRow: ClusterRow;
  readonly #pending = new PendingRows();
  readonly #pendingUse: PendingUse;
  readonly #replacedSnapshots = new Set<string>();
  readonly #afterFlush: (() => Promise<void>)[] = [];
  readonly #afterCommit: (() => void)[] = [];

  constructor(
    /** Use it for other rows that must change in the same transaction as the log. */
    readonly sql: Session,
    private readonly cluster: WritableCluster,
    { row, state }: LoadedState<ClusterRow>,
    /** The decisions that have the group's idempotency keys. */
    private readonly keyed: readonly Decision[],
  ) {
    this.#lockedRow = this.#row = row;
    this.#state = state;
    this.#pendingUse = new PendingUse(state, row.storesUse);
  }

  get row(): ClusterRow {
    return this.#row;
  }

  context(tenant: string | null = null): Context {
    return { state: this.#state, policy: this.cluster.policy, now: this.#now, tenant };
  }

  /** Replicas' clocks differ slightly, and time must still never run backwards within a log. */
  advanceTo(time: number): void {
    const { headAt } = this.#row;
    this.#now = isFromTheFuture(headAt, time) ? time : Math.max(time, headAt);
    this.record(SYSTEM_ACTOR, endOverdue(this.context()));
  }

  /** Records the policy that this server runs the cluster under, unless the log has it already. */
  async declarePolicy(): Promise<void> {
    const { policy } = this.cluster;
    const policyHash = policyHashOf(policy);
    if (policyHash === this.#row.policyHash) return;
    const changes = await savePolicy(this.sql, policy, this.#row.policyHash);
    this.#row = { ...this.#row, policyHash };
    this.#append(SYSTEM_ACTOR, { type: 'policy.changed', policyHash, changes });
    this.record(SYSTEM_ACTOR, declareSettings(this.context()));
  }

  /** From this commit on, every replica stores what the cluster's tenants use. */
  storeUse(): void {
    if (!this.#row.storesUse) this.#row = { ...this.#row, storesUse: true };
  }

  /** The key must be one that the request declared, and so is locked. */
  decisionsFor(key: IdempotencyKey): readonly Decision[] {
    return [...this.keyed, ...this.#pending.decisions].filter(
      ({ tenant, idempotencyKey }) =>
        idempotencyKey === key.idempotencyKey && tenant === key.tenant,
    );
  }

  /** One of this cluster's reservations, whether active or ended. */
  async reservation(id: string): Promise<Reservation> {
    const known = this.#state.ledger.reservations.get(id) ?? this.#pending.reservations.get(id);
    if (known) return known;
    const [stored] = await findReservations(this.sql, [id]);
    if (!stored) throw notFound('id', 'retention has just removed this reservation; place again');
    this.#pending.reservations.set(id, stored.reservation);
    return stored.reservation;
  }

  record(actor: string, events: readonly LedgerEvent[]): void {
    for (const event of events) {
      // The workload's name is looked up first, because the event may remove it from the ledger.
      const named =
        'workloadId' in event && !('reservationId' in event) && event.type !== 'workload.uncounted'
          ? this.#withNames([event.workloadId])
          : [];
      this.#apply(event);
      this.#append(actor, event, { workload: named });
    }
  }

  /** Verifies or ends tenants' claims to ids: those of the workloads of one name, or all. */
  reviewClaims(name?: string): void {
    const { ledger } = this.#state;
    const claims =
      name === undefined ? ledger.unverified() : ledger.named(name).filter(isUnverified);
    for (const claim of claims) {
      this.record(SYSTEM_ACTOR, reviewClaim(this.context(), claim));
      const reviewed = ledger.reservations.get(claim.id);
      if (reviewed && reviewed !== claim)
        this.record(SYSTEM_ACTOR, observeReservation(this.context(), reviewed));
    }
  }

  audit(actor: string, event: Exclude<AuditEvent, { type: 'decision.made' } | PlanClosed>): void {
    this.#append(actor, event);
  }

  /** The listener is not called if the transaction is rolled back. */
  afterCommit(listener: () => void): void {
    this.#afterCommit.push(listener);
  }

  /** The writer calls this once the commit has succeeded. */
  announceCommit(events: CommitEvents | undefined): void {
    events?.emit('changes', this.#changes!);
    for (const id of this.#pending.actionsNeedingWork) events?.emit('work', this.cluster.id, id);
    for (const listener of this.#afterCommit) listener();
  }

  /** Runs `work` in this transaction once the pending rows have been written. */
  afterFlush(work: () => Promise<void>): void {
    this.#afterFlush.push(work);
  }

  nextDecisionId(): string {
    return newEntryId(this.#now, this.#row.head.sequence + 1);
  }

  /** A decision as it would be if it were stored now. */
  draft<Made extends DecisionRecord>(actor: string, record: Made): Made & Logged {
    const sequence = this.#row.head.sequence + 1;
    const { id: clusterId, policy } = this.cluster;
    return { policy, clusterId, sequence, createdAt: this.#now, actor, ...record };
  }

  /** Stores a decision and its holds as the next entry, to be found by the nodes and workloads that it is about. */
  appendDecision<Made extends DecisionRecord>(
    actor: string,
    record: Made,
    subjects: Subjects,
  ): Made & Logged {
    const decision = this.draft(actor, record);
    const workload = this.#withNames(subjects.workload ?? []);
    const { logged, text } = detachOtherClusters(record);
    if (text !== undefined) this.#pending.otherClusters.set(record.id, text);
    this.#append(
      actor,
      { type: 'decision.made', ...logged },
      record.kind === 'PLACE' ? subjects : { ...subjects, workload },
    );
    if (record.kind === 'PLACE') for (const held of record.holds) this.#apply(held);
    this.#pending.decisions.push(decision);
    return decision;
  }

  /** Nobody has executed or cancelled it. */
  async isOpenPlan(decisionId: string): Promise<boolean> {
    if (this.#pending.closedPlans.has(decisionId)) return false;
    return (
      this.#pending.decisions.some(({ id }) => id === decisionId) ||
      (await closedBy(this.sql, decisionId)) === null
    );
  }

  /** The ids of a decision, its fallbacks, and theirs. */
  async chainFrom(decisionId: string): Promise<Set<string>> {
    const chain = await descendantsOf(this.sql, decisionId);
    for (const { id, parentId } of this.#pending.decisions)
      if (chain.has(parentId ?? '')) chain.add(id);
    return chain;
  }

  closePlan(actor: string, event: PlanClosed): void {
    this.#pending.closedPlans.set(event.decisionId, event);
    this.#append(actor, event);
  }

  /** Makes a snapshot the latest, unless a newer one is there. Returns whether its content is new. */
  async takeSnapshot(snapshot: PreparedSnapshot, observedAt: number, warnings: readonly string[]) {
    if (this.#hasNewerSnapshot(observedAt)) return false;
    const previous = this.#row.snapshotHash;
    const changed = snapshot.hash !== previous;
    if (changed) {
      await saveSnapshot(this.sql, this.cluster.id, snapshot);
      await saveNodeNames(this.sql, this.cluster.id, snapshot.index, this.#state.index);
      if (previous !== null) this.#replacedSnapshots.add(previous);
    }
    this.#row = { ...this.#row, snapshotHash: snapshot.hash, observedAt, error: null, warnings };
    const replaced = this.#state.index;
    this.#state = new ClusterState(snapshot.index, observedAt, this.#state.ledger);
    this.record(SYSTEM_ACTOR, observeSnapshot(this.context(), replaced));
    this.reviewClaims();
    return changed;
  }

  /** Drops the latest snapshot, so that nothing more is decided until `undelete`. */
  markDeleted(): void {
    const { snapshotHash } = this.#row;
    if (snapshotHash !== null) this.#replacedSnapshots.add(snapshotHash);
    const unread = { snapshotHash: null, observedAt: null, error: null, warnings: [] };
    this.#row = { ...this.#row, ...unread, deletedAt: this.#now };
    this.#state = new ClusterState(emptyIndex(), 0, this.#state.ledger);
  }

  undelete(): void {
    this.#row = { ...this.#row, deletedAt: null };
  }

  /** Notes a failed read, unless a later one has worked. */
  failRead(error: string, startedAt: number): void {
    if (!this.#hasNewerSnapshot(startedAt)) this.#row = { ...this.#row, error };
  }

  /** Writes the pending rows, and returns the state that may be cached once the commit has succeeded. */
  async flush(beforeCommit: readonly BeforeCommit[]): Promise<LoadedState<ClusterRow>> {
    const { sql } = this;
    const { id } = this.cluster;
    const { ledger } = this.#state;
    const { head, checkpointSequence } = this.#row;
    const takesCheckpoint = checkpointIsDue(head.sequence - checkpointSequence, ledger);
    if (takesCheckpoint) this.#row = { ...this.#row, checkpointSequence: head.sequence };
    const held = ledger.holdings.bytes;
    if (!isDeepStrictEqual(held, this.#row.held)) this.#row = { ...this.#row, held };

    [, this.#changes] = await together(
      this.#row !== this.#lockedRow && updateCluster(sql, id, this.#row),
      this.#pending.write(sql, id, this.#now),
      this.#row.storesUse && this.#pendingUse.write(sql, id, this.#state),
    );
    for (const listener of beforeCommit) await listener(sql, this.#changes, this.#state);
    for (const work of this.#afterFlush) await work();
    if (takesCheckpoint) await saveCheckpoint(sql, id, head.sequence, ledger);
    if (this.#replacedSnapshots.size > 0)
      await collectSnapshots(sql, id, [...this.#replacedSnapshots], this.#row.snapshotHash ?? '');
    return { row: this.#row, state: this.#state };
  }

  #apply(event: LedgerEvent): void {
    if ('reservationId' in event) {
      const id = event.reservationId;
      const before = this.#state.ledger.reservations.get(id) ?? this.#pending.reservations.get(id);
      this.#pending.reservations.set(id, evolve(before, event));
    }
    this.#state.record(event);
  }

  #hasNewerSnapshot(time: number): boolean {
    const { observedAt } = this.#row;
    return observedAt !== null && observedAt > time && !isFromTheFuture(observedAt, this.#now);
  }

  /** Adds each workload's name to a list of backend ids. */
  #withNames(workloads: NonNullable<Subjects['workload']>) {
    const { index, snapshot, ledger } = this.#state;
    return workloads.flatMap((id) =>
      id
        ? [
            id,
            snapshot.workloads[index.workloadPosition(id) ?? -1]?.name,
            ledger.remembered.get(id)?.workload.name,
          ]
        : [],
    );
  }

  #append(actor: string, event: LogEvent, subjects?: Subjects): void {
    const entry = nextEntry(this.cluster.id, this.#row.head, this.#now, actor, event);
    this.#pending.append(entry, event, subjects);
    this.#row = {
      ...this.#row,
      head: { sequence: entry.sequence, hash: entry.hash },
      headAt: this.#now,
    };
  }
}
