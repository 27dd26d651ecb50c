import { BerthError } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { advance } from './removal-attempt.js';
import { RemovalRequests } from './removal-requests.js';
import { NO_BACKEND, type Turn, type Waiting } from './turn.js';

/** Drains a node through its cluster's connector, and tidies up afterwards. */
@Injectable()
export class RemovalRunner {
  constructor(
    private readonly runtime: Runtime,
    private readonly poller: Poller,
  ) {}

  async advance(turn: Turn): Promise<Waiting> {
    const { action, cluster, lease } = turn;
    const removal = await cluster.writer.submit((transaction) =>
      transaction.context().state.ledger.removals.get(action.id),
    );
    if (!removal || (removal.status !== 'RUNNING' && !removal.followUp)) return;
    const drainer = cluster.backend?.drainer;
    if (!drainer) return NO_BACKEND;

    const { nodeId, decisionId, wasCordoned, requireFit, strategy } = removal;
    const requests = new RemovalRequests(action, lease);
    await lease.confirm();
    return advance({
      ...turn,
      removal,
      drainer,
      requests,
      order: () => ({ nodeId, decisionId, wasCordoned, requireFit, ...requests.remembered }),
      plugins: () => this.runtime.setup.registry.pluginsFor('scaleIn', cluster.policy, strategy),
      readAfter: (time) => this.#readAfter(cluster, time),
    });
  }

  async #readAfter({ id, writer }: Cluster, time: number): Promise<void> {
    // A recent snapshot will not do, since a plain poll leaves out what only plans need.
    await this.poller.pollForPlans(id);
    const { observedAt, error } = await writer.submit((transaction) => transaction.row);
    if ((observedAt ?? 0) <= time)
      throw new BerthError('STALE_SNAPSHOT', error ?? 'The cluster has not been read again yet.');
  }
}
