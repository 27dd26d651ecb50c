import { Args, Context, Mutation, Resolver } from '@nestjs/graphql';
import type { Principal } from '../access/principal.js';
import { Needs } from '../access/role.guard.js';
import { DecisionPresenter } from '../decisions/decision-presenter.js';
import { PlansService } from './plans.service.js';

@Resolver()
@Needs('OPERATOR')
export class PlansResolver {
  constructor(
    private readonly plans: PlansService,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Mutation()
  async rebalance(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.presenter.present({
      decision: await this.plans.plan(principal, 'REBALANCE', input),
    });
  }

  @Mutation()
  async evacuate(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.presenter.present({
      decision: await this.plans.plan(principal, 'EVACUATE', input),
    });
  }
}
