// What time and new snapshots do to the ledger.
import type { Scene } from '../scene.js';
import type { LedgerEvent } from './ledger.js';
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

export function observeSnapshot(scene: Scene): LedgerEvent[] {
  const { state } = scene;
  const { ledger } = state;
  const forgotten = [...ledger.remembered.keys()]
    .filter((workloadId) => state.index.unfinishedWorkload(workloadId) === undefined)
    .map((workloadId): LedgerEvent => ({ type: 'workload.forgotten', workloadId }));
  const progressed = [...ledger.reservations.values()].flatMap((reservation) =>
    observeReservation(scene, reservation),
  );
  return [...forgotten, ...progressed];
}
