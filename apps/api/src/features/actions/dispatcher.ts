import { dispatch, haltAutomation, hasStartableMove } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { staleness } from '../clusters/freshness.js';
import { isPolled } from '../../store/repositories/polls.js';
import { Poller } from '../clusters/poller.js';
import { Database } from '../../store/postgres/database.js';
import { Runtime } from '../../platform/runtime.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { SYSTEM_ACTOR } from '../../store/log.js';

const executorOf = ({ backend }: Cluster) => (backend?.migrator ? 'berth' : 'client');

/** Starts the queued moves that have a slot, each checked against fresh state. */
@Injectable()
export class Dispatcher {
  /** Per cluster being dispatched here, whether it has been asked for again meanwhile. */
  readonly #again = new Map<string, boolean>();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  /** Follows a change to the queue. A pushed cluster has nothing to read first, so it goes on at once. */
  async proceed(cluster: Cluster, transaction: ClusterTransaction): Promise<void> {
    if (transaction.context().state.ledger.moves.size === 0) return;
    if (cluster.pushed) await this.#start(cluster, transaction, 0);
    else transaction.enqueue({ task: 'dispatch', id: cluster.id });
  }

  /** One at a time per cluster, since one pass starts all that can start. */
  async run(clusterId: string): Promise<void> {
    const running = this.#again.has(clusterId);
    this.#again.set(clusterId, true);
    if (running) return;
    try {
      while (this.#again.get(clusterId)) {
        this.#again.set(clusterId, false);
        const cluster = await this.directory.find(clusterId);
        if (cluster) await this.#readAndStart(cluster);
      }
    } finally {
      this.#again.delete(clusterId);
    }
  }

  async #readAndStart(cluster: Cluster): Promise<void> {
    // Another replica has it in its configuration, and knows its policy. The sweeper asks again.
    if (cluster.abandoned && (await isPolled(this.database.sql, cluster.id))) return;
    const startable = await cluster.writer.submit((transaction) => {
      transaction.record(SYSTEM_ACTOR, haltAutomation(transaction.context()));
      return hasStartableMove(transaction.context(), executorOf(cluster));
    });
    if (!startable) return;
    const readSince = cluster.pushed ? 0 : this.runtime.clock();
    await this.poller.pollForPlans(cluster.id);
    await cluster.writer.submit((transaction) => this.#start(cluster, transaction, readSince));
  }

  async #start(
    cluster: Cluster,
    transaction: ClusterTransaction,
    readSince: number,
  ): Promise<void> {
    const context = transaction.context();
    transaction.record(SYSTEM_ACTOR, haltAutomation(context));
    if (context.state.observedAt < readSince || staleness(cluster, transaction.row, context.now))
      return;
    const filtering = this.runtime.setup.registry.filteringFor(cluster.policy);
    transaction.record(SYSTEM_ACTOR, await dispatch(context, filtering, executorOf(cluster)));
  }
}
