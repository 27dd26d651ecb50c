import { dispatch, haltAutomation, hasStartableMove } from '@berth/engine';
import { messageOf } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import { clustersToDispatch } from '../../store/repositories/action-work.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { staleness } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';

const SWEEP_MS = 2000;

const executorOf = ({ backend }: Cluster) => (backend?.migrator ? 'berth' : 'client');

/** Starts the queued moves that have a slot, each checked against fresh state. */
@Injectable()
export class Dispatcher {
  /** One pass at a time for each cluster, since a pass starts all that can start. */
  readonly #passes = new SingleFlight();

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  /** Follows a change to the queue. A pushed cluster has nothing to read first, so it goes on at once. */
  async proceed(cluster: Cluster, transaction: ClusterTransaction): Promise<void> {
    if (transaction.context().state.ledger.moves.size === 0) return;
    if (cluster.pushed) await this.#start(cluster, transaction, 0);
    else transaction.afterCommit(() => this.#wake(cluster.id));
  }

  /** Covers the queues that no commit here has woken, such as those of a replica that has died. */
  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    for (const id of await clustersToDispatch(this.database.sql)) this.#wake(id);
  }

  #wake(clusterId: string): void {
    const { log, shutdown } = this.runtime;
    this.#passes
      .anew(() => this.#readAndStart(clusterId), clusterId)
      .catch((error: unknown) => {
        if (!shutdown.hasBegun)
          log.warn({ clusterId, problem: messageOf(error) }, 'A queue will be looked at again');
      });
  }

  async #readAndStart(clusterId: string): Promise<void> {
    const cluster = await this.directory.findToActOn(clusterId);
    if (!cluster) return;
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
