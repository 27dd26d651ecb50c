import { endMove } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { SYSTEM_ACTOR } from '../../store/log.js';
import { Dispatcher } from './dispatcher.js';
import { advance } from './migration-attempt.js';
import { NO_BACKEND, type Turn, type Waiting } from './turn.js';

/** Carries out a migration through its cluster's connector. */
@Injectable()
export class MigrationRunner {
  constructor(
    private readonly runtime: Runtime,
    private readonly dispatcher: Dispatcher,
  ) {}

  async advance(turn: Turn): Promise<Waiting> {
    const { action, cluster, lease } = turn;
    const migrator = cluster.backend?.migrator;
    const { restartContainers, localDisks, timeoutSeconds } = cluster.policy.migration;
    const { move, kind } = await cluster.writer.submit((transaction) => {
      const context = transaction.context();
      const { ledger, index, snapshot } = context.state;
      const running = ledger.moves.get(action.id)!;
      // Another replica may still have the backend in its configuration, so it is given the usual time.
      if (!migrator && context.now - action.history.at(-1)!.at > timeoutSeconds * 1000) {
        const reason = 'Its backend is no longer in the configuration.';
        transaction.record(
          SYSTEM_ACTOR,
          endMove(context, running, { status: 'FAILED', reason, uncertain: true }),
        );
      }
      return {
        move: running,
        kind: snapshot.workloads[index.workloadPosition(running.workloadId) ?? -1]?.kind ?? 'vm',
      };
    });
    if (!migrator) return NO_BACKEND;

    const { workloadId, fromNodeId, toNodeId, wasRunning = false } = move;
    const order = {
      workloadId,
      kind,
      fromNodeId,
      toNodeId,
      wasRunning,
      restartContainers,
      copyLocalDisks: localDisks,
    };
    const { dispatcher, runtime } = this;
    await lease.confirm();
    return advance({ ...turn, move, order, migrator, dispatcher, clock: runtime.clock });
  }
}
