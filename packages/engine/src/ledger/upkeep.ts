// What time and new snapshots do to the ledger.
import { endUnreported } from '../migrate/commands.js';
import { endOverdueRemovals, observeRemovals } from '../scale-in/upkeep.js';
import { endOverdueOrders, observeOrders } from '../scale-out/upkeep.js';
import type { Scene } from '../scene.js';
import type { LedgerEvent } from './ledger.js';
import type { Move } from './move.js';
import type { Reservation } from './reservation.js';

export function expireDue({ state, now }: Scene): LedgerEvent[] {
  return state.ledger.due(now).map((reservation) => {
    const held = reservation.status === 'HELD';
    return {
      type: 'reservation.expired',
      reservationId: reservation.id,
      reason: held ? 'It was not confirmed in time' : 'Its workload was not seen running in time',
      workloadExists: !held && state.seenAs(reservation) !== undefined,
    };
  });
}

/** All that has run out of time. */
export function endOverdue(scene: Scene): LedgerEvent[] {
  return [
    ...expireDue(scene),
    ...endUnreported(scene),
    ...endOverdueRemovals(scene),
    ...endOverdueOrders(scene),
  ];
}

/** Moves a confirmed reservation along by what the snapshot shows of its workload. */
export function observeReservation(scene: Scene, reservation: Reservation): LedgerEvent[] {
  const { state, policy, now } = scene;
  if (reservation.status !== 'CONFIRMED') return [];
  const { id: reservationId, runningSince } = reservation;
  const position = state.seenAs(reservation);
  const workload = position === undefined ? undefined : state.snapshot.workloads[position];

  if (workload?.state === 'running') {
    const since = runningSince ?? state.observedAt;
    const events: LedgerEvent[] = [];
    if (runningSince === null) events.push({ type: 'reservation.running', reservationId, since });
    // By the snapshots' times, not the clock: only a later reading shows the warmed-up use.
    if (state.observedAt - since >= policy.reservations.warmUpSeconds * 1000) {
      events.push({ type: 'reservation.settled', reservationId });
    }
    return events;
  }

  if (runningSince === null) return [];
  if (workload === undefined) {
    const reason = 'Its workload ran and is gone';
    return [{ type: 'reservation.expired', reservationId, reason, workloadExists: false }];
  }
  const expiresAt = now + policy.reservations.startTimeoutSeconds * 1000;
  return [{ type: 'reservation.interrupted', reservationId, expiresAt }];
}

/** How long a snapshot may go on contradicting a move that was reported done. */
const MAX_CONTRADICTION_MS = 3_600_000;

/** Whether a snapshot that was read after a move's end shows where it left its workload. */
function showsOutcome(
  { state }: Scene,
  { workloadId, fromNodeId, status, endedAt }: Move,
): boolean {
  if (endedAt === null || state.observedAt <= endedAt) return false;
  const workload = state.snapshot.workloads[state.index.unfinishedWorkload(workloadId) ?? -1];
  if (workload?.nodeId !== fromNodeId) return true;
  // A lock on the source means that the backend is still at it.
  return status === 'SUCCEEDED'
    ? state.observedAt - endedAt > MAX_CONTRADICTION_MS
    : workload.lock === undefined;
}

export function observeSnapshot(scene: Scene): LedgerEvent[] {
  const { state } = scene;
  const { ledger } = state;
  const forgotten = [...new Set([...ledger.remembered.keys(), ...ledger.workloadCooldowns.keys()])]
    .filter((workloadId) => state.index.unfinishedWorkload(workloadId) === undefined)
    .map((workloadId): LedgerEvent => ({ type: 'workload.forgotten', workloadId }));
  const progressed = [...ledger.reservations.values()].flatMap((reservation) =>
    observeReservation(scene, reservation),
  );
  const observed = [...ledger.moves.values()]
    .filter((move) => showsOutcome(scene, move))
    .map(({ id }): LedgerEvent => ({ type: 'action.observed', actionId: id }));
  return [
    ...forgotten,
    ...progressed,
    ...observed,
    ...observeRemovals(scene),
    ...observeOrders(scene),
  ];
}
