import { DAY_MS } from '@berth/engine';
import { messageOf } from '@berth/sdk';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { Sweep } from '../../platform/sweep.js';
import { activeDecisions, makeCut, planCut } from '../../store/audit/prune.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage } from '../../store/postgres/sql.js';
import { deleteAbandonedLeases } from '../../store/repositories/leases.js';
import { collectSnapshots } from '../../store/repositories/snapshots.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';

const TICK_MS = 1000;
const PASS_EVERY_MS = 3_600_000;

/** At start and then hourly: cuts each cluster's history to its policy, and drops the snapshots that nothing uses. */
@Injectable()
export class Retention implements OnModuleDestroy {
  #lastPass = -Infinity;
  #stopped = false;

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  onModuleDestroy(): void {
    this.#stopped = true;
  }

  @Sweep(TICK_MS)
  async tick(): Promise<void> {
    const now = this.runtime.clock();
    if (now - this.#lastPass < PASS_EVERY_MS) return;
    for (const cluster of await this.directory.all()) {
      await this.#tidy(cluster, now).catch((error: unknown) => {
        if (isOutage(error) || this.#stopped) throw error;
        this.runtime.log.error(
          { clusterId: cluster.id, problem: messageOf(error) },
          'Retention failed',
        );
      });
    }
    await deleteAbandonedLeases(this.database.sql);
    this.#lastPass = now;
  }

  async #tidy({ id, policy: { retentionDays }, writer }: Cluster, now: number): Promise<void> {
    const active = await writer.submit(async (transaction) => {
      await collectSnapshots(transaction.sql, id, [], transaction.row.snapshotHash ?? '');
      return retentionDays === undefined ? [] : activeDecisions(transaction.context().state.ledger);
    });
    if (retentionDays === undefined) return;
    while (!this.#stopped) {
      const cut = await planCut(this.database.sql, id, now - retentionDays * DAY_MS, active);
      if (
        !cut ||
        !(await writer.submit((transaction) => makeCut(transaction, id, cut, retentionDays)))
      )
        return;
    }
  }
}
