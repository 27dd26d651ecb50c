import { messageOf } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Database } from '../../store/postgres/database.js';
import { Runtime } from '../../platform/runtime.js';
import { addJobs } from '../../store/repositories/jobs.js';
import { until } from '../../platform/within.js';
import { clusterNeedingWork, Lease, type LeasedAction } from './lease.js';
import { MigrationRunner } from './migration-runner.js';
import { OrderRunner } from './order-runner.js';
import { RemovalRunner } from './removal-runner.js';
import type { Turn, Waiting } from './turn.js';

/** Nodes take minutes to come and go, so after a while Berth asks about them less often. */
const MAX_PAUSE_SECONDS = 5;
const AGE_PER_PAUSE = 60;
const TURNS_PER_CLUSTER = 12;

/** Follows actions in short turns that keep nothing in memory, so a crash is just a longer pause. */
@Injectable()
export class ActionRunner {
  readonly #runners: Record<LeasedAction['kind'], { advance(turn: Turn): Promise<Waiting> }>;
  /** Each cluster has its own, so that a backend that hangs holds up only its own actions. */
  readonly #lanes = new Map<string, LimitFunction>();
  readonly #waiting = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    migrations: MigrationRunner,
    removals: RemovalRunner,
    orders: OrderRunner,
  ) {
    this.#runners = { MIGRATION: migrations, NODE_REMOVAL: removals, NODE_ORDER: orders };
  }

  async run(actionId: string): Promise<void> {
    const { sql } = this.database;
    const clusterId = await clusterNeedingWork(sql, actionId);
    if (clusterId === undefined || this.#waiting.has(actionId)) return;
    const lane = this.#lanes.get(clusterId) ?? pLimit(TURNS_PER_CLUSTER);
    this.#lanes.set(clusterId, lane);
    this.#waiting.add(actionId);
    const delaySeconds = await lane(async () => {
      this.#waiting.delete(actionId);
      return this.runtime.shutdown.hasBegun ? 0 : this.#takeTurn(actionId);
    });
    if (delaySeconds !== undefined)
      await addJobs(sql, [{ task: 'act', id: actionId, delaySeconds }]);
  }

  /** Returns the seconds until the next turn, unless this one was not ours to take. */
  async #takeTurn(actionId: string): Promise<number | undefined> {
    const lease = new Lease(this.database.sql, actionId);
    const action = await lease.take();
    if (!action) return undefined;
    let waitingFor: Waiting = undefined;
    try {
      const cluster = (await this.directory.find(action.clusterId))!;
      const turn = { action, cluster, lease, signal: lease.signal };
      const { backendsCutOff } = this.runtime.shutdown;
      waitingFor = await until(backendsCutOff, this.#runners[action.kind].advance(turn));
    } catch (error) {
      waitingFor = messageOf(error);
      this.runtime.log.warn({ actionId, problem: waitingFor }, 'An action will be looked at again');
    } finally {
      await lease.release(waitingFor ?? undefined);
    }

    if (this.runtime.shutdown.hasBegun) return 0;
    const ageSeconds =
      action.kind === 'MIGRATION' ? 0 : (this.runtime.clock() - action.history.at(-1)!.at) / 1000;
    return Math.min(MAX_PAUSE_SECONDS, Math.max(1, ageSeconds / AGE_PER_PAUSE));
  }
}
