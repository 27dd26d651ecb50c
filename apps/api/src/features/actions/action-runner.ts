import { messageOf } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { until } from '../../platform/within.js';
import type { ActionRow } from '../../store/entities/action.entity.js';
import type { Lease } from '../../store/leases/lease.js';
import { Leases } from '../../store/leases/leases.js';
import { Database } from '../../store/postgres/database.js';
import {
  actionsDueForTurn,
  endTurn,
  findIfDueForTurn,
} from '../../store/repositories/action-work.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { ActionLease } from './action-lease.js';
import { Dispatcher } from './dispatcher.js';
import { Fallback } from './fallback.js';
import { MaintenanceRunner } from './maintenance-runner.js';
import { advanceDiskMove, advanceMigration } from './migration-runner.js';
import { advanceOrder } from './order-runner.js';
import { advanceRemoval } from './removal-runner.js';
import type { Turn, Waiting } from './turn.js';

const SWEEP_MS = 250;
/** Nodes take minutes to come and go, so after a while Berth asks about them less often. */
const MAX_PAUSE_SECONDS = 5;
const AGE_PER_PAUSE = 60;
const TURNS_PER_CLUSTER = 12;

/** Follows actions in short turns that keep nothing in memory, so a crash is just a longer pause. */
@Injectable()
export class ActionRunner implements OnApplicationBootstrap {
  readonly #runners: Record<ActionRow['kind'], (turn: Turn) => Promise<Waiting>>;
  /** Each cluster has its own, so that a backend that hangs holds up only its own actions. */
  readonly #limits = new Map<string, LimitFunction>();
  /** The turns that wait or run here, by their action's id. */
  readonly #turns = new SingleFlight();

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly leases: Leases,
    dispatcher: Dispatcher,
    poller: Poller,
    fallback: Fallback,
    maintenance: MaintenanceRunner,
  ) {
    this.#runners = {
      MIGRATION: (turn) => advanceMigration(turn, dispatcher),
      DISK_MOVE: (turn) => advanceDiskMove(turn, dispatcher, poller),
      NODE_REMOVAL: (turn) => advanceRemoval(turn, poller),
      NODE_ORDER: (turn) => advanceOrder(turn, fallback),
      NODE_SERVICE: (turn) => maintenance.advance(turn),
      LEVELLING: (turn) => maintenance.advance(turn),
    };
  }

  onApplicationBootstrap(): void {
    this.directory.commits.on('work', (clusterId, actionId) => this.#start(clusterId, actionId));
    this.runtime.shutdown.onBegin(() => this.#turns.idle());
  }

  /** An action's first turn follows the commit that started it. Any replica's sweep finds the later ones. */
  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    for (const { id, clusterId } of await actionsDueForTurn(this.database.sql))
      this.#start(clusterId, id);
  }

  #start(clusterId: string, actionId: string): void {
    const limit = this.#limits.get(clusterId) ?? pLimit(TURNS_PER_CLUSTER);
    this.#limits.set(clusterId, limit);
    const turn = async () => {
      const cluster = await this.directory.findToActOn(clusterId);
      if (cluster)
        await this.leases.run('action', actionId, (lease) => this.#takeTurn(cluster, lease));
    };
    this.#turns.start(actionId, () => limit(turn).catch((error) => this.#warn(actionId, error)));
  }

  async #takeTurn(cluster: Cluster, lease: Lease): Promise<void> {
    const { sql } = this.database;
    // Another replica may have taken a turn since the sweep.
    const action = await findIfDueForTurn(sql, lease.holder.id);
    if (!action) return;
    const turn = { action, cluster, lease: new ActionLease(sql, lease), signal: lease.signal };
    const waitingFor = await until(
      this.runtime.shutdown.backendsCutOff,
      this.#runners[action.kind]({ ...turn, runtime: this.runtime }),
    ).catch((error: unknown) => {
      this.#warn(action.id, error);
      return messageOf(error);
    });
    await endTurn(sql, lease.holder, waitingFor ?? null, this.#pauseSeconds(action));
  }

  #pauseSeconds({ kind, history }: ActionRow): number {
    if (this.runtime.shutdown.hasBegun) return 0;
    const ageSeconds =
      kind === 'MIGRATION' ? 0 : (this.runtime.clock() - history.at(-1)!.at) / 1000;
    return Math.min(MAX_PAUSE_SECONDS, Math.max(1, ageSeconds / AGE_PER_PAUSE));
  }

  #warn(actionId: string, error: unknown): void {
    this.runtime.log.warn(
      { actionId, problem: messageOf(error) },
      'An action will be looked at again',
    );
  }
}
