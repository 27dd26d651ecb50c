import { endMove } from '@berth/engine';
import { messageOf } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import { addJobs } from '../store/jobs.js';
import { SYSTEM_ACTOR } from '../store/log.js';
import { Dispatcher } from './dispatcher.js';
import { Lease, type LeasedAction } from './lease.js';
import { advance } from './migration-attempt.js';

const LOOK_AGAIN_SECONDS = 1;

/** Follows a migration in short jobs that keep nothing in memory, so a crash is just a longer pause. */
@Injectable()
export class MigrationRunner {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly dispatcher: Dispatcher,
  ) {}

  async run(actionId: string, stopping: AbortSignal): Promise<void> {
    const lease = new Lease(this.database.sql, actionId);
    const action = await lease.take();
    if (!action) return;
    try {
      await this.#advance(actionId, action, lease, AbortSignal.any([stopping, lease.signal]));
    } catch (error) {
      this.runtime.log.warn(
        { actionId, problem: messageOf(error) },
        'A migration will be looked at again',
      );
    } finally {
      await lease.release();
    }
    await addJobs(this.database.sql, [
      { task: 'migrate', id: actionId, delaySeconds: LOOK_AGAIN_SECONDS },
    ]);
  }

  async #advance(
    actionId: string,
    action: LeasedAction,
    lease: Lease,
    signal: AbortSignal,
  ): Promise<void> {
    const cluster = (await this.directory.find(action.clusterId))!;
    const migrator = cluster.backend?.migrator;
    const { restartContainers, localDisks, timeoutSeconds } = cluster.policy.migration;
    const { move, kind } = await cluster.writer.submit((transaction) => {
      const scene = transaction.scene();
      const { ledger, index, snapshot } = scene.state;
      const running = ledger.moves.get(actionId)!;
      // Another replica may still have the backend in its configuration, so it is given the usual time.
      if (!migrator && scene.now - action.history.at(-1)!.at > timeoutSeconds * 1000) {
        const reason = 'Its backend is no longer in the configuration.';
        transaction.record(
          SYSTEM_ACTOR,
          endMove(scene, running, { status: 'FAILED', reason, uncertain: true }),
        );
      }
      return {
        move: running,
        kind: snapshot.workloads[index.workloadPosition(running.workloadId) ?? -1]?.kind ?? 'vm',
      };
    });
    if (!migrator) return;

    const { workloadId, fromNodeId, toNodeId } = move;
    const order = {
      workloadId,
      kind,
      fromNodeId,
      toNodeId,
      restartContainers,
      copyLocalDisks: localDisks,
    };
    const { dispatcher, runtime } = this;
    await lease.confirm();
    await advance({
      action,
      move,
      order,
      cluster,
      migrator,
      lease,
      signal,
      dispatcher,
      clock: runtime.clock,
    });
  }
}
