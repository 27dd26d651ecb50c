import { isUnverified } from '@berth/engine';
import type * as Schema from '../../generated/schema.js';
import type { StoredReservation } from '../../store/repositories/reservations.js';

export function reservationView({ clusterId, reservation }: StoredReservation) {
  return {
    clusterId,
    ...reservation,
    workload: reservation.workload.name,
    unverified: isUnverified(reservation),
  } satisfies Schema.Reservation;
}
