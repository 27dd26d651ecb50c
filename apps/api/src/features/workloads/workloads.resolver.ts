import { listWorkloads, type Rejection, type WithNames } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { tenantFor, type Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { cursorField, cursorOf, pageSize } from '../../platform/graphql/paging.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { WITHHELD } from '../decisions/redact.js';

const { identifier, optional, text, withDefault } = fields;
const MAX_PAGE = 1000;

const listSchema = z.object({
  clusterId: identifier,
  filter: withDefault(
    z.strictObject({
      id: optional(identifier),
      nodeId: optional(identifier),
      tenant: optional(identifier),
      search: optional(text),
      hasRules: optional(z.boolean()),
    }),
    {},
  ),
  first: withDefault(pageSize(MAX_PAGE), 100),
  after: cursorField,
});

/** The reason for a lock, or a partner, can name another tenant's workload. */
const withheld = (rejection: WithNames<Rejection> | null) =>
  rejection && { ...rejection, message: WITHHELD };

@Resolver()
export class WorkloadsResolver {
  constructor(
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  @Query('AUDITOR', { forTenants: true })
  async workloads(principal: Principal, args: unknown) {
    const { clusterId, filter, first, after } = parseInput(listSchema, args);
    const tenant = tenantFor(principal, filter.tenant, 'filter.tenant');
    const { writer } = await this.directory.require(principal, clusterId);
    await this.poller.firstPoll(clusterId);
    // Much of what keeps a workload in place, such as a local disk, shows only in a survey.
    await this.poller.surveyBriefly(clusterId);
    const { workloads, totalCount, hasMore } = await writer.submit((transaction) =>
      listWorkloads(transaction.context(principal.tenant), { ...filter, tenant }, first, after),
    );
    const last = workloads.at(-1);
    return {
      nodes:
        principal.tenant === null
          ? workloads
          : workloads.map((workload) => ({
              ...workload,
              keptBy: withheld(workload.keptBy),
              leftAloneBy: withheld(workload.leftAloneBy),
            })),
      pageInfo: { hasNextPage: hasMore, endCursor: last && cursorOf(last.id) },
      totalCount,
    };
  }
}
