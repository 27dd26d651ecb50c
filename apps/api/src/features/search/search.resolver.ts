import { bestMatches, isFoundBy, searchCluster } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import pLimit from 'p-limit';
import type { Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { pageSize } from '../../platform/graphql/paging.js';
import { isOutage } from '../../store/postgres/sql.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';

const MAX_RESULTS = 100;
/** More would take the connections that placements need. */
const AT_ONCE = 3;

const searchSchema = z.object({
  text: fields.identifier.transform((text) => text.trim()),
  first: fields.withDefault(pageSize(MAX_RESULTS), 20),
});

@Resolver()
export class SearchResolver {
  readonly #limit = pLimit(AT_ONCE);

  constructor(private readonly directory: ClusterDirectory) {}

  @Query('AUDITOR', { forTenants: true })
  async search(principal: Principal, args: unknown) {
    const { text, first } = parseInput(searchSchema, args);
    const lowered = text.toLowerCase();
    const clusters = await this.directory.visibleTo(principal);
    const results = await this.#limit.map(clusters, (cluster) =>
      this.#searchIn(cluster, principal, lowered, first),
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

  /** Undefined for a cluster that has no state to search, since one of those must not hide the others. */
  async #searchIn(
    { id: clusterId, writer }: Cluster,
    { tenant }: Principal,
    text: string,
    first: number,
  ) {
    try {
      return await writer.submit((transaction) => {
        if (transaction.row.snapshotHash === null) return undefined;
        const { nodes, workloads, ...counts } = searchCluster(
          transaction.context(tenant),
          text,
          first,
        );
        return {
          ...counts,
          nodes: nodes.map((node) => ({ ...node, clusterId })),
          workloads: workloads.map((workload) => ({ ...workload, clusterId })),
        };
      });
    } catch (error) {
      if (isOutage(error)) throw error;
      return undefined;
    }
  }
}
