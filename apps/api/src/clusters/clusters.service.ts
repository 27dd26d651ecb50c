import { cordon, uncordon, type LedgerEvent, type Scene } from '@berth/engine';
import { BerthError, fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { canSee, requireCluster, type Principal } from '../access/principal.js';
import { Runtime } from '../runtime.js';
import { SnapshotEncoder } from '../snapshots/snapshot-encoder.js';
import { ClusterDirectory, type Cluster } from './cluster-directory.js';
import { clusterView } from './cluster.view.js';
import { Poller } from './poller.js';

const { identifier, note, optional } = fields;

const nodeArgsSchema = z.object({
  clusterId: identifier,
  nodeId: identifier,
  reason: optional(note),
});

@Injectable()
export class ClustersService {
  constructor(
    private readonly runtime: Runtime,
    private readonly directory: ClusterDirectory,
    private readonly encoder: SnapshotEncoder,
    private readonly poller: Poller,
  ) {}

  async list(principal: Principal) {
    const visible = (await this.directory.all()).filter(({ id }) => canSee(principal, id));
    return Promise.all(visible.map((cluster) => this.#view(cluster)));
  }

  async get(principal: Principal, id: string) {
    const clusterId = parseInput(identifier, id, 'id');
    const cluster = canSee(principal, clusterId) ? await this.directory.find(clusterId) : undefined;
    return cluster && this.#view(cluster);
  }

  async putInventory(principal: Principal, id: string, inventory: unknown) {
    const observedAt = this.runtime.clock();
    const clusterId = parseInput(identifier, id, 'clusterId');
    requireCluster(principal, clusterId);
    const snapshot = await this.encoder.prepare(inventory);
    const cluster =
      (await this.directory.find(clusterId)) ?? (await this.directory.createPushed(clusterId));
    if (!cluster.pushed) {
      const message = `clusterId: "${clusterId}" is read through the ${cluster.connector} connector; push under another id`;
      throw new BerthError('CONFLICT', message, 'clusterId');
    }
    return cluster.writer.submit(async (transaction) => {
      if (await transaction.takeSnapshot(snapshot, observedAt, [])) {
        transaction.audit(principal.name, {
          type: 'inventory.pushed',
          snapshotHash: snapshot.hash,
        });
      }
      return clusterView(cluster, transaction);
    });
  }

  cordon(principal: Principal, args: unknown) {
    const { clusterId, nodeId, reason = null } = parseInput(nodeArgsSchema, args);
    return this.#change(principal, clusterId, (scene) => cordon(scene, nodeId, reason));
  }

  uncordon(principal: Principal, args: unknown) {
    const { clusterId, nodeId } = parseInput(nodeArgsSchema, args);
    return this.#change(principal, clusterId, (scene) => uncordon(scene, nodeId));
  }

  async #change(principal: Principal, clusterId: string, command: (scene: Scene) => LedgerEvent[]) {
    const cluster = await this.directory.require(principal, clusterId);
    await this.poller.firstPoll(clusterId);
    return cluster.writer.submit((transaction) => {
      transaction.record(principal.name, command(transaction.scene()));
      return clusterView(cluster, transaction);
    });
  }

  async #view(cluster: Cluster) {
    await this.poller.firstPoll(cluster.id);
    return cluster.writer.submit((transaction) => clusterView(cluster, transaction));
  }
}
