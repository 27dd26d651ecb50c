import { Resolver } from '@nestjs/graphql';
import type {
  QueryReservationArgs,
  MutationConfirmReservationArgs,
  MutationExtendReservationArgs,
  MutationReleaseReservationArgs,
} from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { reservationView } from './reservation.view.js';
import { ReservationsService } from './reservations.service.js';

@Resolver()
export class ReservationsResolver {
  constructor(private readonly service: ReservationsService) {}

  @Query('AUDITOR', { forTenants: true })
  async reservation(principal: Principal, { id }: QueryReservationArgs) {
    const stored = await this.service.find(principal, id);
    return stored && reservationView(stored);
  }

  @Mutation('PLACER', { forTenants: true })
  async confirmReservation(
    principal: Principal,
    { id, workloadId }: MutationConfirmReservationArgs,
  ) {
    return reservationView(await this.service.confirm(principal, id, workloadId));
  }

  @Mutation('PLACER', { forTenants: true })
  async extendReservation(principal: Principal, { id, ttlSeconds }: MutationExtendReservationArgs) {
    return reservationView(await this.service.extend(principal, id, ttlSeconds));
  }

  @Mutation('PLACER', { forTenants: true })
  async releaseReservation(principal: Principal, args: MutationReleaseReservationArgs) {
    return reservationView(await this.service.release(principal, args.id, args));
  }
}
