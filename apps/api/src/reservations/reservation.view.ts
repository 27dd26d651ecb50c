import type { StoredReservation } from '../store/reservation-table.js';

/** The GraphQL `Reservation`. */
export function reservationView({ clusterId, reservation }: StoredReservation) {
  return { ...reservation, clusterId, workload: reservation.workload.name };
}
