import { selectionSchema } from '@berth/engine';
import { fields, parseInput } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import type { QueryDecisionArgs, QueryReplayArgs } from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { askedFields } from '../../platform/graphql/asked-fields.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import { Query } from '../../platform/graphql/operations.js';
import { Database } from '../../store/postgres/database.js';
import { findDecisionHeaders, findDecisions } from '../../store/repositories/decisions.js';
import { decisionPageSchema, findDecisionPage } from '../../store/search/decisions.js';
import { piecesOf, storedLength } from '../../store/search/search.js';
import { DecisionPresenter, headerHas, headerView } from './decision-presenter.js';
import { History } from './history.js';
import { Replayer } from './replayer.js';

@Resolver()
export class DecisionsResolver {
  constructor(
    private readonly database: Database,
    private readonly history: History,
    private readonly replayer: Replayer,
    private readonly presenter: DecisionPresenter,
  ) {}

  @Query('AUDITOR', { forTenants: true })
  async decision(
    principal: Principal,
    { id }: QueryDecisionArgs,
    { reply }: RequestContext,
    info: GraphQLResolveInfo,
  ) {
    const asked = askedFields(info);
    if (headerHas(principal, asked)) {
      const header = await this.history.findHeader(principal, id, asked);
      return header && headerView(header);
    }
    const decision = await this.history.find(principal, id, reply);
    return decision && this.presenter.present(principal, { decision });
  }

  @Query('AUDITOR', { forTenants: true })
  async decisions(
    principal: Principal,
    args: unknown,
    { reply }: RequestContext,
    info: GraphQLResolveInfo,
  ) {
    const sql = this.database.sqlFor(principal);
    const page = parseInput(decisionPageSchema, args);
    const asked = askedFields(info, 'nodes');
    const isBrief = headerHas(principal, asked);
    // Postgres parses each decision for these, so the page is cut by length too.
    const readsJson = !isBrief || asked.has('summary') || asked.has('strategyVersion');
    const { found, pageInfo } = await findDecisionPage(sql, principal, page, 'DESC', readsJson);
    if (isBrief) {
      const ids = found.map(({ id }) => id);
      return { nodes: (await findDecisionHeaders(sql, ids, asked)).map(headerView), pageInfo };
    }

    await reply.reserveStored(storedLength(found));
    const nodes = [];
    for (const ids of piecesOf(found))
      for (const decision of await findDecisions(sql, ids))
        nodes.push(this.presenter.present(principal, { decision }));
    return { nodes, pageInfo };
  }

  @Query('AUDITOR')
  async replay(
    principal: Principal,
    { decisionId, strategy }: QueryReplayArgs,
    context: RequestContext,
  ) {
    const selection = parseInput(fields.optional(selectionSchema), strategy, 'strategy');
    const { decision, result, ...replay } = await this.history.use(
      context,
      decisionId,
      (original) => this.replayer.replay(original, { strategy: selection, owner: principal.key }),
    );
    return {
      ...replay,
      decision: decision && this.presenter.present(principal, { decision, result, unstored: true }),
    };
  }
}
