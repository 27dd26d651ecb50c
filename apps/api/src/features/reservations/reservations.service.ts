import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { canRead, type Principal } from '../../platform/access/principal.js';
import { Database } from '../../store/postgres/database.js';
import { findReservations } from '../../store/repositories/reservations.js';
import { reservationView } from './reservation.view.js';

/** Finds reservations, within what a token may read. */
@Injectable()
export class ReservationsService {
  /** One query serves a page of decisions. Nothing is cached: a reservation is always current. */
  readonly #stored = new DataLoader(
    (ids: readonly string[]) => findReservations(this.database.sql, ids),
    { cache: false },
  );

  constructor(private readonly database: Database) {}

  async find(principal: Principal, id: string) {
    const stored = await this.#stored.load(id);
    const view = stored && reservationView(stored);
    return view && canRead(principal, view) ? view : undefined;
  }
}
