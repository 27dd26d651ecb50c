import { Resolver } from '@nestjs/graphql';
import type {
  MutationBalanceStorageArgs,
  MutationConsolidateArgs,
  MutationMaintainArgs,
  MutationEvacuateArgs,
  MutationRebalanceArgs,
  MutationScaleInArgs,
  MutationScaleOutArgs,
} from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { Mutation } from '../../platform/graphql/operations.js';
import type { Plan } from '../../store/decision-record.js';
import { DecisionPresenter } from '../decisions/decision-presenter.js';
import { PlansService } from './plans.service.js';

@Resolver()
export class PlansResolver {
  constructor(
    private readonly plans: PlansService,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Mutation('OPERATOR')
  rebalance(principal: Principal, { input }: MutationRebalanceArgs) {
    return this.#plan(principal, 'REBALANCE', input);
  }

  @Mutation('OPERATOR')
  evacuate(principal: Principal, { input }: MutationEvacuateArgs) {
    return this.#plan(principal, 'EVACUATE', input);
  }

  @Mutation('OPERATOR')
  maintain(principal: Principal, { input }: MutationMaintainArgs) {
    return this.#plan(principal, 'MAINTAIN', input);
  }

  @Mutation('OPERATOR')
  balanceStorage(principal: Principal, { input }: MutationBalanceStorageArgs) {
    return this.#plan(principal, 'BALANCE_STORAGE', input);
  }

  @Mutation('OPERATOR')
  scaleIn(principal: Principal, { input }: MutationScaleInArgs) {
    return this.#plan(principal, 'SCALE_IN', input);
  }

  @Mutation('OPERATOR')
  scaleOut(principal: Principal, { input }: MutationScaleOutArgs) {
    return this.#plan(principal, 'SCALE_OUT', input);
  }

  @Mutation('OPERATOR')
  consolidate(principal: Principal, { input }: MutationConsolidateArgs) {
    return this.#plan(principal, 'CONSOLIDATE', input);
  }

  async #plan<Kind extends Plan['kind']>(principal: Principal, kind: Kind, input: unknown) {
    return this.presenter.present<Kind>(principal, await this.plans.plan(principal, kind, input));
  }
}
