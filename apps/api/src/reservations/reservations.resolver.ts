import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Principal } from '../access/principal.js';
import { Needs } from '../access/role.guard.js';
import { reservationView } from './reservation.view.js';
import { ReservationsService } from './reservations.service.js';

@Resolver()
@Needs('PLACER')
export class ReservationsResolver {
  constructor(private readonly service: ReservationsService) {}

  @Query()
  @Needs('AUDITOR')
  async reservation(@Context('principal') principal: Principal, @Args('id') id: string) {
    const stored = await this.service.find(principal, id);
    return stored && reservationView(stored);
  }

  @Mutation()
  async confirmReservation(
    @Context('principal') principal: Principal,
    @Args('id') id: string,
    @Args('workloadId') workloadId: string,
  ) {
    return reservationView(await this.service.confirm(principal, id, workloadId));
  }

  @Mutation()
  async extendReservation(
    @Context('principal') principal: Principal,
    @Args('id') id: string,
    @Args('ttlSeconds') ttlSeconds: number,
  ) {
    return reservationView(await this.service.extend(principal, id, ttlSeconds));
  }

  @Mutation()
  async releaseReservation(
    @Context('principal') principal: Principal,
    @Args() args: { id: string },
  ) {
    return reservationView(await this.service.release(principal, args.id, args));
  }
}
