import { Resolver } from '@nestjs/graphql';
import type { MutationPlaceArgs, QueryPreviewArgs } from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { DecisionPresenter } from '../decisions/decision-presenter.js';
import { PlacementService } from './placement.service.js';

@Resolver()
export class PlacementResolver {
  constructor(
    private readonly placements: PlacementService,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Mutation('PLACER', { forTenants: true })
  async place(principal: Principal, { input }: MutationPlaceArgs) {
    return this.presenter.present(principal, await this.placements.place(principal, input));
  }

  @Query('AUDITOR', { forTenants: true })
  async preview(principal: Principal, { input }: QueryPreviewArgs) {
    return this.presenter.present(principal, await this.placements.preview(principal, input));
  }
}
