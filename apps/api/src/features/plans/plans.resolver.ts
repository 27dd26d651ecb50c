import { Args, Context, Mutation, Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { Needs } from '../../platform/graphql/role.guard.js';
import type { Plan } from '../../store/decision-record.js';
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
  rebalance(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.#plan(principal, 'REBALANCE', input);
  }

  @Mutation()
  evacuate(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.#plan(principal, 'EVACUATE', input);
  }

  @Mutation()
  scaleIn(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.#plan(principal, 'SCALE_IN', input);
  }

  @Mutation()
  scaleOut(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.#plan(principal, 'SCALE_OUT', input);
  }

  async #plan(principal: Principal, kind: Plan['kind'], input: unknown) {
    return this.presenter.present(principal, {
      decision: await this.plans.plan(principal, kind, input),
    });
  }
}
