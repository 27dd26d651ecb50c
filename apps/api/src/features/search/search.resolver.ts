import { bestMatches, isFoundBy, searchCluster } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { pageSize } from '../../platform/graphql/paging.js';
import { isOutage } from '../../store/postgres/sql.js';
import type { Reading } from '../../store/writer/reading.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { ClusterVisits } from '../clusters/cluster-visits.js';

const MAX_RESULTS = 100;

const searchSchema = z.object({
  text: fields.identifier.transform((text) => text.trim()),
  first: fields.withDefault(pageSize(MAX_RESULTS), 20),
});

/** A cluster that cannot be loaded must not hide the others. An outage is every cluster's. */
function unlessOutage(error: unknown): undefined {
  if (isOutage(error)) throw error;
}

@Resolver()
export class SearchResolver {
  constructor(
    private readonly directory: ClusterDirectory,
    private readonly visits: ClusterVisits,
  ) {}

  @Query('AUDITOR', { forTenants: true })
  async search(principal: Principal, args: unknown) {
    const { text, first } = parseInput(searchSchema, args);
    const lowered = text.toLowerCase();
    const clusters = await this.directory.visibleTo(principal);
    const searchIn = (clusterId: string, reading: Reading) => {
      if (reading.row.snapshotHash === null) return undefined;
      const own = searchCluster(reading.context(principal.tenant), lowered, first);
      return {
        ...own,
        nodes: own.nodes.map((node) => ({ ...node, clusterId })),
        workloads: own.workloads.map((workload) => ({ ...workload, clusterId })),
      };
    };
    const results = await this.visits.map(principal.key, clusters, ({ id }, read) =>
      read((reading) => searchIn(id, reading)).catch(unlessOutage),
    );
    const found = results.filter((result) => result !== undefined);
    const [nodes, workloads] = [
      found.flatMap((one) => one.nodes),
      found.flatMap((one) => one.workloads),
    ];
    // A tenant learns of a cluster only by having something there.
    const listed = principal.tenant === null ? clusters : [];
    const named = listed.filter(({ id }) => isFoundBy({ id }, lowered));
    return {
      clusterIds: bestMatches(named, lowered, first).map(({ id }) => id),
      clusterCount: named.length,
      nodes: bestMatches(nodes, lowered, first),
      nodeCount: found.reduce((sum, { nodeCount }) => sum + nodeCount, 0),
      workloads: bestMatches(workloads, lowered, first),
      workloadCount: found.reduce((sum, { workloadCount }) => sum + workloadCount, 0),
      unsearchedClusterIds: listed.filter((_, at) => !results[at]).map(({ id }) => id),
    };
  }
}
