import { selectionSchema } from '@berth/engine';
import { fields, parseInput } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { QueryDecisionArgs, QueryReplayArgs } from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { DecisionPresenter } from './decision-presenter.js';
import { History } from './history.js';
import { Replayer } from './replayer.js';

@Resolver()
export class DecisionsResolver {
  constructor(
    private readonly history: History,
    private readonly replayer: Replayer,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Query('AUDITOR', { forTenants: true })
  async decision(principal: Principal, { id }: QueryDecisionArgs) {
    const decision = await this.history.find(principal, id);
    return decision && this.presenter.present(principal, { decision });
  }

  @Query('AUDITOR', { forTenants: true })
  async decisions(principal: Principal, args: unknown) {
    const { decisions, pageInfo } = await this.history.page(principal, args);
    return {
      nodes: decisions.map((decision) => this.presenter.present(principal, { decision })),
      pageInfo,
    };
  }

  @Query('AUDITOR')
  async replay(principal: Principal, { decisionId, strategy }: QueryReplayArgs) {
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
