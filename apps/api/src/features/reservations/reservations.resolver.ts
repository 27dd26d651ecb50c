import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { ForTenants, Needs } from '../../platform/graphql/role.guard.js';
import { reservationView } from './reservation.view.js';
import { ReservationsService } from './reservations.service.js';
import { WorkloadsService } from './workloads.service.js';

@Resolver()
@Needs('PLACER')
export class ReservationsResolver {
  constructor(
    private readonly service: ReservationsService,
    private readonly workloads: WorkloadsService,
  ) {}

  @Query()
  @Needs('AUDITOR')
  @ForTenants()
  ledger(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.workloads.ledger(principal, args);
  }

  @Mutation()
  @ForTenants()
  forgetWorkload(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.workloads.forget(principal, args);
  }

  @Query()
  @Needs('AUDITOR')
  @ForTenants()
  async reservation(@Context('principal') principal: Principal, @Args('id') id: string) {
    const stored = await this.service.find(principal, id);
    return stored && reservationView(stored);
  }

  @Mutation()
  @ForTenants()
  async confirmReservation(
    @Context('principal') principal: Principal,
    @Args('id') id: string,
    @Args('workloadId') workloadId: string,
  ) {
    return reservationView(await this.service.confirm(principal, id, workloadId));
  }

  @Mutation()
  @ForTenants()
  async extendReservation(
    @Context('principal') principal: Principal,
    @Args('id') id: string,
    @Args('ttlSeconds') ttlSeconds: number,
  ) {
    return reservationView(await this.service.extend(principal, id, ttlSeconds));
  }

  @Mutation()
  @ForTenants()
  async releaseReservation(
    @Context('principal') principal: Principal,
    @Args() args: { id: string },
  ) {
    return reservationView(await this.service.release(principal, args.id, args));
  }
}
