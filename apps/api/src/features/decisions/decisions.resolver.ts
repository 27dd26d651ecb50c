import { selectionSchema } from '@berth/engine';
import { fields, parseInput } from '@berth/sdk';
import { Args, Context, Query, Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { ForTenants, Needs } from '../../platform/graphql/role.guard.js';
import { DecisionPresenter } from './decision-presenter.js';
import { History } from './history.js';
import { Replayer } from './replayer.js';

@Resolver()
@Needs('AUDITOR')
export class DecisionsResolver {
  constructor(
    private readonly history: History,
    private readonly replayer: Replayer,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Query()
  @ForTenants()
  async decision(@Context('principal') principal: Principal, @Args('id') id: string) {
    const decision = await this.history.find(principal, id);
    return decision && this.presenter.present(principal, { decision });
  }

  @Query()
  @ForTenants()
  async decisions(@Context('principal') principal: Principal, @Args() args: unknown) {
    const { decisions, pageInfo } = await this.history.page(principal, args);
    return {
      nodes: decisions.map((decision) => this.presenter.present(principal, { decision })),
      pageInfo,
    };
  }

  @Query()
  async replay(
    @Context('principal') principal: Principal,
    @Args('decisionId') decisionId: string,
    @Args('strategy') strategy: unknown,
  ) {
    const selection = parseInput(fields.optional(selectionSchema), strategy, 'strategy');
    const { decision, result, ...replay } = await this.history.use(
      principal,
      decisionId,
      (original) => this.replayer.replay(original, selection),
    );
    return {
      ...replay,
      decision: decision && this.presenter.present(principal, { decision, result, unstored: true }),
    };
  }
}
