import { capacity, withNames } from '@berth/engine';
import { fields, parseInput, workloadSpecSchema, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { Capacity, QueryCapacityArgs } from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { Runtime } from '../../platform/runtime.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';

const capacityInputSchema = z.strictObject({
  clusterId: fields.identifier,
  workload: workloadSpecSchema.refine(({ memoryMiB }) => memoryMiB > 0, {
    path: ['memoryMiB'],
    error: 'must be more than 0, or any number would fit',
  }),
  tenant: fields.optional(fields.identifier),
});

@Resolver()
export class CapacityResolver {
  constructor(
    private readonly runtime: Runtime,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  @Query('AUDITOR')
  async capacity(principal: Principal, { input }: QueryCapacityArgs): Promise<Capacity> {
    const { clusterId, workload, tenant } = parseInput(capacityInputSchema, input);
    const cluster = await this.directory.require(principal, clusterId);
    const { registry, pluginSources } = this.runtime.setup;
    // It holds the cluster's lock, as a placement does.
    const plugins = registry.filteringFor(
      cluster.policy,
      'policy',
      pluginSources.containment?.placeSeconds,
    );
    await this.poller.firstPoll(clusterId);

    return cluster.writer.submit(async (transaction) => {
      requireFresh(cluster, transaction);
      const found = await capacity(transaction.context(tenant), plugins, workload);
      return { ...found, nodes: found.nodes.map(withNames) };
    });
  }
}
