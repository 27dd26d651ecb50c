import { isUnverified } from '@berth/engine';
import type { StoredReservation } from '../../store/repositories/reservations.js';

/** The GraphQL `Reservation`. */
export function reservationView({ clusterId, reservation }: StoredReservation) {
  return {
    clusterId,
    ...reservation,
    workload: reservation.workload.name,
    unverified: isUnverified(reservation),
  };
}
