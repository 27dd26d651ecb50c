// What time and new snapshots do to the ledger.
import type { Workload } from '@berth/sdk';
import { findDisk, lockOnDisks } from '../state/disks.js';
import { endUnreported, haltOnFalseSuccess } from './moves.js';
import { observeSwitchedOff } from './switched-off.js';
import { endOverdueRemovals, observeRemovals } from './removal-upkeep.js';
import { endOverdueOrders, observeOrders } from './order-upkeep.js';
import type { Context } from '../state/context.js';
import { awaitsMove, hasDisks, hasSize } from '../state/alteration-charge.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { endDisputes } from './tenant-claims.js';
import { lingeringAfter, observeLingering } from './lingering.js';
import { forget, forgotten } from './reservations.js';
import { ID_REUSED, isReused } from './reused-ids.js';
import { trackRules } from './rule-upkeep.js';
import { endOverdueServices, observeServices } from './service-upkeep.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isTakenBack, type Move } from '../ledger/move.js';
import { expired, isUnverified, WORKLOAD_GONE, type Reservation } from '../ledger/reservation.js';

function whyOverdue(reservation: Reservation): string {
  if (reservation.status === 'HELD') return 'It was not confirmed in time';
  return isUnverified(reservation)
    ? 'No snapshot showed its workload in time, under its name and on its node'
    : 'Its workload was not seen running in time';
}

export function expireDue(context: Context): LedgerEvent[] {
  const { state, now } = context;
  const due = state.ledger.due(now);
  if (due.length === 0) return [];
  const disputed = endDisputes(context, due);
  const disputedIds = new Set(disputed.map(({ reservationId }) => reservationId));
  const overdue = due
    .filter(({ id }) => !disputedIds.has(id))
    .map((reservation) => {
      const workloadExists =
        reservation.status !== 'HELD' && state.seenAs(reservation) !== undefined;
      const event = expired(reservation, whyOverdue(reservation), workloadExists);
      return {
        ...event,
        ...(reservation.status === 'HELD' && lingeringAfter(context, reservation)),
      };
    });
  return [...disputed, ...overdue];
}

/** All that has run out of time. */
export function endOverdue(context: Context): LedgerEvent[] {
  return [
    ...expireDue(context),
    ...endUnreported(context),
    ...endOverdueRemovals(context),
    ...endOverdueOrders(context),
    ...endOverdueServices(context),
  ];
}

/** A new workload runs. An altered one has its new size, and runs unless it was only resized while stopped. */
function isFulfilled({ state }: Context, reservation: Reservation, workload: Workload): boolean {
  const { alteration, confirmedAt } = reservation;
  if (!alteration) return workload.state === 'running';
  if (awaitsMove(reservation, workload)) return false;
  // With a move, the growth is that of the disks being copied.
  const growsDisks =
    reservation.nodeId === alteration.fromNodeId &&
    workload.disks.length > 0 &&
    alteration.growthGiB.some((gib) => gib > 0);
  const isResized = alteration.resizes || growsDisks;
  const mayRest = !alteration.wasRunning && isResized && workload.state === 'stopped';
  return (
    state.observedAt > confirmedAt! &&
    hasSize(workload, reservation.workload) &&
    hasDisks(reservation, workload) &&
    (workload.state === 'running' || mayRest)
  );
}

/** Moves a confirmed reservation along by what the snapshot shows of its workload. */
export function observeReservation(context: Context, reservation: Reservation): LedgerEvent[] {
  const { state, policy, now } = context;
  if (reservation.status !== 'CONFIRMED') return [];
  const { id: reservationId, runningSince } = reservation;
  const position = reservation.alteration
    ? state.index.unfinishedWorkload(reservation.workloadId!)
    : state.seenAs(reservation);
  const workload = position === undefined ? undefined : state.snapshot.workloads[position];

  if (workload && isFulfilled(context, reservation, workload)) {
    const since = runningSince ?? state.observedAt;
    const events: LedgerEvent[] = [];
    if (runningSince === null) events.push({ type: 'reservation.running', reservationId, since });
    // By the snapshots' times, not the clock: only a later reading shows the warmed-up use.
    if (state.observedAt - since >= policy.reservations.warmUpSeconds * 1000) {
      events.push({ type: 'reservation.settled', reservationId });
    }
    return events;
  }

  if (workload === undefined) {
    // An alteration is ended with its workload, by `observeSnapshot`.
    if (reservation.alteration || (runningSince === null && !reservation.seen)) return [];
    const reason = runningSince === null ? WORKLOAD_GONE : 'Its workload ran and is gone';
    return [expired(reservation, reason)];
  }
  const seen: LedgerEvent[] =
    reservation.seen || reservation.alteration ? [] : [{ type: 'reservation.seen', reservationId }];
  if (runningSince === null) return seen;
  const expiresAt = Math.min(
    reservation.deadline ?? Infinity,
    now + policy.reservations.startTimeoutSeconds * 1000,
  );
  return [...seen, { type: 'reservation.interrupted', reservationId, expiresAt }];
}

/** How long a snapshot may go on contradicting a move that was reported done. */
const MAX_CONTRADICTION_MS = 3_600_000;
const MAX_LOCK_LAG_MS = 60_000;

/** Whether a snapshot that was read after a move's end shows where it left its workload. */
function showsOutcome({ state }: Context, move: Move): boolean {
  const { workloadId, fromNodeId, status, endedAt, disk } = move;
  if (endedAt === null || state.observedAt <= endedAt) return false;
  const workload = state.index.shownAs(workloadId);
  if (workload?.nodeId !== fromNodeId) return true;
  if (disk && findDisk(workload, disk.diskId)?.storage !== disk.fromStorageId) {
    // A lock can outlast the move, and the workload's next disk has to wait for that.
    return lockOnDisks(workload) === undefined || state.observedAt - endedAt > MAX_LOCK_LAG_MS;
  }
  // A workload that was parked may be back on its source by now.
  const isBack = (later: Move) =>
    later.workloadId === workloadId &&
    later.toNodeId === fromNodeId &&
    later.status === 'SUCCEEDED' &&
    later.endedAt! >= endedAt;
  if (!disk && [...state.ledger.moves.values()].some(isBack)) return true;
  if (isTakenBack(move)) return state.observedAt >= move.reportBy!;
  // A lock on the source means that the backend is still at it.
  return status === 'SUCCEEDED'
    ? state.observedAt - endedAt > MAX_CONTRADICTION_MS
    : (disk ? lockOnDisks(workload) : workload.lock) === undefined;
}

/** The known workloads that have left, or whose id has passed to another between two snapshots. */
function departures(context: Context, previous: SnapshotIndex | undefined): LedgerEvent[] {
  const { ledger, index } = context.state;
  const reservations = [...ledger.reservations.values()];
  const established = reservations.filter(
    ({ alteration, seen, runningSince }) => alteration || seen || runningSince !== null,
  );
  const ids = new Set([
    ...ledger.remembered.keys(),
    ...ledger.workloadCooldowns.keys(),
    ...established.map(({ workloadId }) => workloadId!),
  ]);

  return [...ids].flatMap((workloadId): LedgerEvent[] => {
    const [before, after] = [previous?.shownAs(workloadId), index.shownAs(workloadId)];
    const claimant = ledger.claimantOf(workloadId);
    // A new workload has been confirmed under the id, and the snapshots have yet to show it.
    if (claimant && !claimant.seen && claimant.runningSince === null) return [];
    if (after)
      return before &&
        after.name !== claimant?.workload.name &&
        isReused(context.state, before, after)
        ? forget(context, workloadId, ID_REUSED, true)
        : [];
    return [
      ...ledger.alterationsOf(workloadId).map((one) => expired(one, WORKLOAD_GONE)),
      forgotten(context, workloadId),
    ];
  });
}

/** `previous` is the snapshot that this one has replaced. */
export function observeSnapshot(context: Context, previous?: SnapshotIndex): LedgerEvent[] {
  const { ledger } = context.state;
  const forgotten = departures(context, previous);
  const ended = new Set(
    forgotten.flatMap((event) => ('reservationId' in event ? [event.reservationId] : [])),
  );
  const progressed = [...ledger.reservations.values()].flatMap((reservation) =>
    ended.has(reservation.id) ? [] : observeReservation(context, reservation),
  );
  const observed = [...ledger.moves.values()].filter((move) => showsOutcome(context, move));
  return [
    ...progressed,
    ...trackRules(context, previous),
    ...forgotten,
    ...observeLingering(context.state, previous),
    ...observed.map(({ id }): LedgerEvent => ({ type: 'action.observed', actionId: id })),
    ...haltOnFalseSuccess(context, observed),
    ...observeRemovals(context),
    ...observeSwitchedOff(context),
    ...observeOrders(context),
    ...observeServices(context),
  ];
}
