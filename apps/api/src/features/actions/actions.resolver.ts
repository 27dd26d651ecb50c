import type { ActionStatus } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Args, Context, Mutation, Query, Resolver, Subscription } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import { Needs } from '../../platform/graphql/role.guard.js';
import { Database } from '../../store/postgres/database.js';
import { listActions } from '../../store/repositories/actions.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { actionView } from '../decisions/action.view.js';
import { DecisionPresenter } from '../decisions/decision-presenter.js';
import { ActionFeed } from './action-feed.js';
import { ExecutionService } from './execution.service.js';

const MAX_PAGE = 1000;

const listSchema = z.object({
  clusterId: fields.identifier,
  status: fields.optional(z.custom<ActionStatus>()),
  first: fields.withDefault(z.int().min(0).max(MAX_PAGE), 100),
});

@Resolver()
@Needs('OPERATOR')
export class ActionsResolver {
  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly execution: ExecutionService,
    private readonly feed: ActionFeed,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Query()
  @Needs('AUDITOR')
  async actions(@Context('principal') principal: Principal, @Args() args: unknown) {
    const { clusterId, status, first } = parseInput(listSchema, args);
    await this.directory.require(principal, clusterId);
    return (await listActions(this.database.sql, clusterId, first, status)).map(actionView);
  }

  @Subscription('actionChanged', { resolve: actionView })
  @Needs('AUDITOR')
  actionChanged(@Context() context: RequestContext, @Args() args: unknown) {
    return this.feed.subscribe(context, args);
  }

  @Mutation()
  async execute(
    @Context('principal') principal: Principal,
    @Args('decisionId') decisionId: string,
  ) {
    return this.presenter.present(principal, {
      decision: await this.execution.execute(principal, decisionId),
    });
  }

  @Mutation()
  async cancel(@Context('principal') principal: Principal, @Args('decisionId') decisionId: string) {
    return this.presenter.present(principal, {
      decision: await this.execution.cancel(principal, decisionId),
    });
  }

  @Mutation()
  async reportAction(@Context('principal') principal: Principal, @Args() args: unknown) {
    return actionView(await this.execution.report(principal, args));
  }
}
