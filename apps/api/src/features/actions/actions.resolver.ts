import type { ActionStatus } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type {
  MutationExecuteArgs,
  NodeService,
  MutationCancelArgs,
} from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { Database } from '../../store/postgres/database.js';
import { listActions } from '../../store/repositories/actions.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { actionView } from '../decisions/action.view.js';
import { DecisionPresenter } from '../decisions/decision-presenter.js';
import { ExecutionService } from './execution.service.js';

const MAX_PAGE = 1000;

const listSchema = z.object({
  clusterId: fields.identifier,
  status: fields.optional(z.custom<ActionStatus>()),
  first: fields.withDefault(z.int().min(0).max(MAX_PAGE), 100),
  after: fields.optional(z.uuid("must be an action's id")),
});

@Resolver()
export class ActionsResolver {
  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly execution: ExecutionService,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Query('AUDITOR')
  async actions(principal: Principal, args: unknown) {
    const { clusterId, ...page } = parseInput(listSchema, args);
    await this.directory.requireForHistory(principal, clusterId);
    return (await listActions(this.database.sql, clusterId, page)).map(actionView);
  }

  @Mutation('OPERATOR')
  async execute(principal: Principal, { decisionId }: MutationExecuteArgs) {
    const decision = await this.execution.execute(principal, decisionId);
    return this.presenter.present(principal, { decision });
  }

  @Mutation('OPERATOR')
  async cancel(principal: Principal, { decisionId, unlessExecuted }: MutationCancelArgs) {
    const decision = await this.execution.cancel(principal, decisionId, unlessExecuted === true);
    return this.presenter.present(principal, { decision });
  }

  @Mutation('OPERATOR')
  async reportAction(principal: Principal, args: unknown) {
    return actionView(await this.execution.report(principal, args));
  }

  @Mutation('OPERATOR')
  async claimService(principal: Principal, args: unknown) {
    return actionView(await this.execution.claim(principal, args)) as NodeService;
  }
}
