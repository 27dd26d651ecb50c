import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { ForTenants, Needs } from '../../platform/graphql/role.guard.js';
import { DecisionPresenter } from '../decisions/decision-presenter.js';
import { CapacityService } from './capacity.service.js';
import { PlacementService } from './placement.service.js';

@Resolver()
@Needs('AUDITOR')
export class PlacementResolver {
  constructor(
    private readonly placements: PlacementService,
    private readonly capacities: CapacityService,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Mutation()
  @Needs('PLACER')
  @ForTenants()
  async place(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.presenter.present(principal, await this.placements.place(principal, input));
  }

  @Query()
  @ForTenants()
  async preview(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.presenter.present(principal, await this.placements.preview(principal, input));
  }

  @Query()
  capacity(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.capacities.count(principal, input);
  }
}
