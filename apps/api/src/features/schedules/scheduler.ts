import { SCHEDULED, type ScaleInMemory, type Scheduled } from '@berth/engine';
import { BerthError, messageOf } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { nextTurn } from '../../platform/pace.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { LeaseLost } from '../../store/leases/lease.js';
import { Leases } from '../../store/leases/leases.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage } from '../../store/postgres/sql.js';
import { beginRound, readLastRound, type ScheduleKey } from '../../store/repositories/schedules.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { ConsolidateRounds } from './consolidate-rounds.js';
import { RebalanceRounds } from './rebalance-rounds.js';
import { finishRound, pack, unpack, type Round } from './round.js';
import { ScaleInRounds } from './scale-in-rounds.js';
import { ScaleOutRounds } from './scale-out-rounds.js';
import { StorageRounds } from './storage-rounds.js';

const SWEEP_MS = 1000;

/** Starts each cluster's rounds when they are due. Every replica tries, and one gets the lease. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap {
  readonly #running = new SingleFlight();
  readonly #rounds: Record<Scheduled, Pick<RebalanceRounds, 'run'>>;

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly leases: Leases,
    rebalance: RebalanceRounds,
    scaleIn: ScaleInRounds,
    scaleOut: ScaleOutRounds,
    consolidate: ConsolidateRounds,
    balanceStorage: StorageRounds,
  ) {
    this.#rounds = { rebalance, scaleIn, scaleOut, consolidate, balanceStorage };
  }

  /** A pushed cluster's state is freshest right after a push, so a round that is due runs then. */
  onApplicationBootstrap(): void {
    this.directory.commits.on('push', (clusterId) => this.#runThoseDue(clusterId));
  }

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    const { clusters, defaultPolicy } = this.runtime.setup;
    const unlisted = SCHEDULED.every((section) => defaultPolicy[section].schedule.mode === 'off')
      ? []
      : await this.directory.all().catch(() => []);
    for (const { id, policy } of [...clusters, ...unlisted]) {
      if (SCHEDULED.every((section) => policy[section].schedule.mode === 'off')) continue;
      // Hundreds of clusters would otherwise all ask Postgres in the same instant.
      await nextTurn('schedules');
      this.#runThoseDue(id);
    }
  }

  #runThoseDue(clusterId: string): void {
    const { shutdown, log } = this.runtime;
    for (const section of shutdown.hasBegun ? [] : SCHEDULED) {
      const report = (err: unknown) => {
        const level = shutdown.hasBegun || err instanceof BerthError ? 'debug' : 'error';
        log[level]({ clusterId, section, err }, 'A scheduled round failed');
      };
      const run = () => this.#runIfDue({ clusterId, section }).catch(report);
      this.#running.start(`${section} ${clusterId}`, run);
    }
  }

  async #runIfDue(key: ScheduleKey): Promise<void> {
    const cluster = (await this.directory.find(key.clusterId))!;
    const { mode, intervalSeconds } = cluster.policy[key.section].schedule;
    if (mode === 'off' || cluster.unconfigured) return;
    await this.poller.firstPoll(cluster.id);
    const { sql } = this.database;
    // A round that was cut off is still due. So is one after the clock has been put back.
    const isDue = async () => {
      const last = (await readLastRound(sql, key))?.lastRoundAt?.getTime() ?? -Infinity;
      return Math.abs(this.runtime.clock() - last) >= intervalSeconds * 1000;
    };
    if (!(await isDue())) return;
    await this.leases.run('round', `${key.section} ${key.clusterId}`, async (lease) => {
      // Another replica may have run it since.
      if (!(await isDue())) return;
      const state = await beginRound(sql, key, this.runtime.clock());
      await this.#run(cluster, { ...key, ...state, lease });
    });
  }

  async #run(cluster: Cluster, round: Round): Promise<void> {
    const { sql } = this.database;
    try {
      const result = await this.#rounds[round.section].run(cluster, round);
      await finishRound(sql, round, result);
      if (result.failure !== undefined) this.#reportFailure(round, result.failure);
    } catch (error) {
      // Whether its last commit went through is unknown. If it did not, the round is still due and runs again.
      if (isOutage(error) || error instanceof LeaseLost) throw error;
      const isExplained = error instanceof BerthError;
      // A round that failed has not seen the trigger, so the count of rounds in a row starts again.
      await finishRound(sql, round, {
        streak: 0,
        ...((round.section === 'scaleIn' || round.section === 'consolidate') && {
          memory: pack({ growth: unpack<ScaleInMemory>(round).growth }),
        }),
        summary: isExplained
          ? error.message
          : "Berth failed on it; the server's log has the cause.",
      });
      this.#reportFailure(round, messageOf(error), isExplained ? undefined : error);
    }
  }

  /** `err` is given for a fault of Berth's own, which is logged as an error. */
  #reportFailure({ clusterId, section }: Round, problem: string, err?: unknown): void {
    const { log, failures, shutdown } = this.runtime;
    if (shutdown.hasBegun) return;
    failures.rounds.inc({ cluster: clusterId, schedule: section });
    log[err ? 'error' : 'warn']({ clusterId, section, problem, err }, 'A scheduled round failed');
  }
}
