import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import type { Changes } from '../../store/writer/changes.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';

/** Logs and counts each failed action and halted plan, on the replica that has committed it. */
@Injectable()
export class FailureLog {
  constructor(
    private readonly runtime: Runtime,
    directory: ClusterDirectory,
  ) {
    directory.commits.on('changes', (changes) => this.#report(changes));
  }

  #report({ clusterId, actions, endedPlans }: Changes): void {
    const { log, failures } = this.runtime;
    for (const { id: actionId, decisionId, kind, status, history } of actions) {
      if (status !== 'FAILED') continue;
      const problem = history.at(-1)!.reason;
      failures.actions.inc({ cluster: clusterId, kind });
      log.warn({ clusterId, decisionId, actionId, kind, problem }, 'An action failed');
    }
    for (const { id: decisionId, halt } of endedPlans) {
      if (halt === undefined) continue;
      failures.halts.inc({ cluster: clusterId });
      log.warn({ clusterId, decisionId, problem: halt }, 'A plan halted');
    }
  }
}
