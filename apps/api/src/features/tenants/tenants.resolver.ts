import { clusterLimitsOf, groupBy, resourcesIn, sumOfAmounts, totalLimitsOf } from '@berth/engine';
import { compareIds, fields, parseInput, z, type Amounts } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { ResourceUse } from '../../generated/schema.js';
import { canSee, tenantFor, type Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { cursorField, cursorOf, pageOf, pageSize } from '../../platform/graphql/paging.js';
import { Runtime } from '../../platform/runtime.js';
import { Database } from '../../store/postgres/database.js';
import { tenantsIn, type UseRow } from '../../store/repositories/tenant-use.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { UseReader } from './use-reader.js';

const { identifier, optional, withDefault } = fields;

const MAX_PAGE = 1000;
/** Each tenant of a page can have an entry for each cluster. */
const MAX_ENTRIES = 5000;

const argsSchema = z.object({
  tenant: optional(identifier),
  clusterId: optional(identifier),
  first: withDefault(pageSize(MAX_PAGE), 100),
  after: cursorField,
});

/** Sums of fractions are shown without their floating-point noise. */
const tidy = (amount: number) => Number(amount.toPrecision(15));

function resourceViews(used: Amounts, limits: Amounts = {}): ResourceUse[] {
  return resourcesIn(used, limits).map((resource) => ({
    resource,
    used: tidy(used[resource] ?? 0),
    limit: limits[resource],
  }));
}

@Resolver()
export class TenantsResolver {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly reader: UseReader,
  ) {}

  @Query('AUDITOR', { forTenants: true })
  async tenants(principal: Principal, args: unknown) {
    const { tenant: named, clusterId, first, after } = parseInput(argsSchema, args);
    const tenant = tenantFor(principal, named);
    const clusters = await this.directory.visibleTo(principal, clusterId);
    const seesAll = principal.clusterIds === null && clusterId === undefined;
    const all = tenant === undefined ? await this.#tenantsOf(clusters, seesAll) : [tenant];

    const size = Math.min(first, Math.ceil(MAX_ENTRIES / Math.max(1, clusters.length)));
    const next = pageOf(all, (id) => id, { first: size + 1, after });
    const page = next.slice(0, size);
    const rows = groupBy(await this.reader.read(page), (row) => row.tenant);
    const last = page.at(-1);
    return {
      nodes: page.map((id) => this.#view(principal, id, clusters, rows.get(id) ?? [])),
      pageInfo: { hasNextPage: next.length > size, endCursor: last && cursorOf(last) },
      totalCount: all.length,
    };
  }

  /** Those that have something in these clusters, or that the configuration names for them. */
  async #tenantsOf(clusters: readonly Cluster[], seesAll: boolean): Promise<string[]> {
    // This makes every cluster store its use.
    await this.reader.read([]);
    const withUse = await tenantsIn(
      this.database.sql,
      clusters.map(({ id }) => id),
    );
    const inPolicies = [...new Set(clusters.map(({ policy }) => policy))].flatMap(({ tenants }) =>
      Object.keys(tenants),
    );
    const inTotals = seesAll ? Object.keys(this.runtime.setup.totalQuotas?.tenants ?? {}) : [];
    return [...new Set([...withUse, ...inPolicies, ...inTotals])].sort(compareIds);
  }

  #view(principal: Principal, id: string, clusters: readonly Cluster[], rows: readonly UseRow[]) {
    const limits = totalLimitsOf(this.runtime.setup.totalQuotas, id) ?? {};
    // Of the clusters that the token may not see, it learns only the sums that a quota is held to.
    const readable = rows.map(({ clusterId, used }) =>
      canSee(principal, clusterId)
        ? used
        : Object.fromEntries(Object.entries(used).filter(([resource]) => resource in limits)),
    );
    const usedIn = new Map(rows.map(({ clusterId, used }) => [clusterId, used]));
    return {
      id,
      total: resourceViews(sumOfAmounts(readable), limits),
      clusters: () =>
        clusters.flatMap(({ id: clusterId, policy }) => {
          const [used, own] = [usedIn.get(clusterId), clusterLimitsOf(policy, id)];
          return used || own ? [{ clusterId, resources: resourceViews(used ?? {}, own) }] : [];
        }),
    };
  }
}
