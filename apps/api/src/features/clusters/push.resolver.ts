import { BerthError, fields, parseInput } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type {
  MutationPatchInventoryArgs,
  MutationPutInventoryArgs,
} from '../../generated/schema.js';
import { requireCluster, type Principal } from '../../platform/access/principal.js';
import { Mutation } from '../../platform/graphql/operations.js';
import { Runtime } from '../../platform/runtime.js';
import { Database } from '../../store/postgres/database.js';
import { labelCluster } from '../../store/repositories/clusters.js';
import { findPushed, savePushed } from '../../store/repositories/pushed-inventories.js';
import { readSnapshotChunks } from '../../store/repositories/snapshots.js';
import { isFromTheFuture } from '../../store/stored-time.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { ClusterDirectory, type Cluster } from './cluster-directory.js';
import { clusterView } from './cluster.view.js';
import { recreate } from './deletion.js';
import { SnapshotEncoder, type PreparedInventory } from './snapshot-encoder.js';

const { identifier, optional } = fields;

function requirePushed({ id, pushed, connector }: Cluster): void {
  if (pushed) return;
  const message = `clusterId: "${id}" is read through the ${connector} connector; push under another id`;
  throw new BerthError('CONFLICT', message, 'clusterId');
}

async function requireBase({ sql, row }: ClusterTransaction, clusterId: string, base: string) {
  const stored = await findPushed(sql, clusterId, row.snapshotHash);
  if (stored?.version === base) return stored;
  const message = `base: "${base}" is not the version of the inventory that "${clusterId}" has now; send the whole inventory with putInventory`;
  throw new BerthError('CONFLICT', message, 'base');
}

async function take(
  transaction: ClusterTransaction,
  { name }: Principal,
  clusterId: string,
  inventory: PreparedInventory,
  observedAt: number,
): Promise<void> {
  if (await transaction.takeSnapshot(inventory, observedAt, []))
    transaction.audit(name, { type: 'inventory.pushed', snapshotHash: inventory.hash });
  // A push that began later may have been stored first, and then stays.
  if (transaction.row.observedAt === observedAt)
    await savePushed(transaction.sql, clusterId, inventory);
}

@Resolver()
export class PushResolver {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly encoder: SnapshotEncoder,
  ) {}

  @Mutation('OPERATOR')
  async putInventory(principal: Principal, args: MutationPutInventoryArgs) {
    const observedAt = this.runtime.clock();
    const clusterId = parseInput(identifier, args.clusterId, 'clusterId');
    requireCluster(principal, clusterId);
    const labels = parseInput(optional(fields.labels), args.labels, 'labels');
    const inventory = await this.encoder.prepare(args.inventory);
    const cluster =
      (await this.directory.reread(clusterId)) ?? (await this.directory.createPushed(clusterId));
    requirePushed(cluster);
    const view = await this.#store(cluster, inventory, async (transaction) => {
      if (transaction.row.deletedAt !== null)
        await recreate(transaction, clusterId, principal.name);
      await take(transaction, principal, clusterId, inventory, observedAt);
      if (labels && (await labelCluster(transaction.sql, clusterId, labels)))
        transaction.audit(principal.name, { type: 'cluster.labelled', labels });
    });
    return labels ? { ...view, labels: (await this.directory.reread(clusterId))!.labels } : view;
  }

  @Mutation('OPERATOR')
  async patchInventory(principal: Principal, args: MutationPatchInventoryArgs) {
    const sentAt = this.runtime.clock();
    const clusterId = parseInput(identifier, args.clusterId, 'clusterId');
    const version = parseInput(identifier, args.base, 'base');
    const cluster = await this.directory.require(principal, clusterId);
    requirePushed(cluster);
    const base = await cluster.writer.submit(async (transaction) => ({
      ...(await requireBase(transaction, clusterId, version)),
      ...(await readSnapshotChunks(transaction.sql, clusterId, transaction.row.snapshotHash!)),
    }));
    const inventory = await this.encoder.prepare(args.upsert ?? {}, {
      base,
      remove: args.remove ?? {},
    });
    return this.#store(cluster, inventory, async (transaction) => {
      // No lock was held meanwhile, so another push may have come first.
      await requireBase(transaction, clusterId, version);
      // A patch follows its base, even if this replica's clock is a little behind.
      const baseAt = transaction.row.observedAt ?? 0;
      const at = isFromTheFuture(baseAt, sentAt) ? sentAt : Math.max(sentAt, baseAt);
      await take(transaction, principal, clusterId, inventory, at);
    });
  }

  /** The reply has the version of what was sent, so that the client never patches another's inventory unawares. */
  async #store(
    cluster: Cluster,
    { version }: PreparedInventory,
    work: (transaction: ClusterTransaction) => Promise<void>,
  ) {
    const view = await cluster.writer.submit(async (transaction) => {
      await work(transaction);
      return clusterView(cluster, transaction, this.database.sql);
    });
    this.directory.commits.emit('push', cluster.id);
    return { ...view, inventoryVersion: version };
  }
}
