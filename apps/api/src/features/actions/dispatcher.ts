import {
  cancelBlocked,
  dispatch,
  haltAutomation,
  hasReadyStep,
  windUp,
  type Executors,
} from '@berth/engine';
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

/** Berth carries out the kinds of step that the connector can, and the client the rest. */
export function executorsOf({ backend }: Cluster): Executors {
  const by = (actor: object | undefined) => (actor ? 'berth' : 'client');
  return {
    MIGRATION: by(backend?.migrator),
    DISK_MOVE: by(backend?.diskMover),
    NODE_REMOVAL: by(backend?.drainer),
    NODE_ORDER: by(backend?.scaler),
  };
}

/** Cancels the queued steps that may no longer start, which needs no fresh snapshot. */
function prune(transaction: ClusterTransaction): void {
  for (const cancel of [haltAutomation, windUp, cancelBlocked])
    transaction.record(SYSTEM_ACTOR, cancel(transaction.context()));
}

/** Starts the queued steps that are ready, each checked against fresh state. */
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
    const { moves, removals, maintenanceSteps } = transaction.context().state.ledger;
    if (moves.size + removals.size + maintenanceSteps.size === 0) return;
    prune(transaction);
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
      prune(transaction);
      return hasReadyStep(transaction.context(), executorsOf(cluster));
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
    prune(transaction);
    const context = transaction.context();
    if (context.state.observedAt < readSince || staleness(cluster, transaction.row, context.now))
      return;
    const filtering = this.runtime.setup.registry.filteringFor(cluster.policy);
    transaction.record(SYSTEM_ACTOR, await dispatch(context, filtering, executorsOf(cluster)));
  }
}
