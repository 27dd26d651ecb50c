import { messageOf } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import { addJobs } from '../store/jobs.js';
import { Lease, type LeasedAction } from './lease.js';
import { MigrationRunner } from './migration-runner.js';
import { OrderRunner } from './order-runner.js';
import { RemovalRunner } from './removal-runner.js';
import type { Turn, Waiting } from './turn.js';

/** Nodes take minutes to come and go, so after a while Berth asks about them less often. */
const MAX_PAUSE_SECONDS = 5;
const AGE_PER_PAUSE = 60;

/** Follows actions in short jobs that keep nothing in memory, so a crash is just a longer pause. */
@Injectable()
export class ActionRunner {
  readonly #runners: Record<LeasedAction['kind'], { advance(turn: Turn): Promise<Waiting> }>;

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

  async run(actionId: string, stopping: AbortSignal): Promise<void> {
    const lease = new Lease(this.database.sql, actionId);
    const action = await lease.take();
    if (!action) return;
    let waitingFor: Waiting = undefined;
    try {
      const cluster = (await this.directory.find(action.clusterId))!;
      const signal = AbortSignal.any([stopping, lease.signal]);
      waitingFor = await this.#runners[action.kind].advance({ action, cluster, lease, signal });
    } catch (error) {
      waitingFor = messageOf(error);
      this.runtime.log.warn({ actionId, problem: waitingFor }, 'An action will be looked at again');
    } finally {
      await lease.release(waitingFor ?? undefined);
    }

    const ageSeconds =
      action.kind === 'MIGRATION' ? 0 : (this.runtime.clock() - action.history.at(-1)!.at) / 1000;
    const delaySeconds = Math.min(MAX_PAUSE_SECONDS, Math.max(1, ageSeconds / AGE_PER_PAUSE));
    await addJobs(this.database.sql, [{ task: 'act', id: actionId, delaySeconds }]);
  }
}
