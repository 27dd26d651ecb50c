import { BerthError, fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { canSee, type Principal } from '../../platform/access/principal.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { markDeleted, workUnderWay } from '../clusters/deletion.js';
import { Checker } from '../findings/checker.js';

const deleteSchema = z.object({
  clusterId: fields.identifier,
  cancelWork: fields.withDefault(z.boolean(), false),
});

const conflict = (problem: string) =>
  new BerthError('CONFLICT', `clusterId: ${problem}`, 'clusterId');

function requireDeletable({ id, pushed, backend, connector }: Cluster): void {
  if (backend) throw conflict(`"${id}" is in the configuration; remove it there, and reload`);
  if (!pushed)
    throw conflict(
      `"${id}" is not pushed, but read through the ${connector} connector; it goes when it leaves the configuration`,
    );
}

@Resolver()
export class RemovedClustersResolver {
  constructor(
    private readonly directory: ClusterDirectory,
    private readonly checker: Checker,
  ) {}

  @Query('AUDITOR')
  async removedClusters(principal: Principal) {
    return (await this.directory.removed()).filter(({ id }) => canSee(principal, id));
  }

  @Mutation('ADMIN')
  async deleteCluster(principal: Principal, args: unknown) {
    const { clusterId, cancelWork } = parseInput(deleteSchema, args);
    const cluster = await this.directory.requireForHistory(principal, clusterId);
    requireDeletable(cluster);
    const deletedAt = await cluster.writer.submit(async (transaction) => {
      if (transaction.row.deletedAt !== null) return transaction.row.deletedAt;
      const work = cancelWork ? undefined : workUnderWay(transaction.context());
      if (work)
        throw conflict(`"${clusterId}" has ${work}; wait for that to end, or set cancelWork`);
      await markDeleted(transaction, clusterId, principal.name);
      return transaction.context().now;
    });
    this.directory.noticeDeletion(clusterId);
    await this.checker.closeAll(clusterId);
    return { ...cluster, deletedAt };
  }
}
