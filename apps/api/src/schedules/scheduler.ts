import { SCHEDULED, type Scheduled } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import { RebalanceRounds } from './rebalance-rounds.js';
import { ScaleInRounds } from './scale-in-rounds.js';
import { ScaleOutRounds } from './scale-out-rounds.js';
import { claimRound, finishRound, type RoundResult, type ScheduleKey } from './schedule-table.js';

const TICK_MS = 1000;

/** Starts each cluster's rounds when they are due. Every replica tries, and Postgres lets one through. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #running = new Set<string>();
  readonly #rounds: Record<Scheduled, Pick<RebalanceRounds, 'run'>>;
  #stopped = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    rebalance: RebalanceRounds,
    scaleIn: ScaleInRounds,
    scaleOut: ScaleOutRounds,
  ) {
    this.#rounds = { rebalance, scaleIn, scaleOut };
  }

  /** A push is the freshest state that such a cluster will have, so a round that is due takes it at once. */
  onApplicationBootstrap(): void {
    this.directory.pushes.on('push', (clusterId) => this.#runThoseDue(clusterId));
  }

  onModuleDestroy(): void {
    this.#stopped = true;
  }

  @Interval(TICK_MS)
  async tick(): Promise<void> {
    const { clusters, defaultPolicy } = this.runtime.setup;
    const unlisted = SCHEDULED.every((section) => defaultPolicy[section].schedule.mode === 'off')
      ? []
      : await this.directory.all().catch(() => []);
    for (const { id } of [...clusters, ...unlisted]) this.#runThoseDue(id);
  }

  #runThoseDue(clusterId: string): void {
    for (const section of SCHEDULED) void this.#runIfDue({ clusterId, section });
  }

  async #runIfDue(key: ScheduleKey): Promise<void> {
    const name = `${key.section} ${key.clusterId}`;
    if (this.#stopped || this.#running.has(name)) return;
    this.#running.add(name);
    try {
      await this.#run(key);
    } catch (error) {
      const level = this.#stopped || error instanceof BerthError ? 'debug' : 'error';
      this.runtime.log[level]({ ...key, err: error }, 'A scheduled round failed');
    } finally {
      this.#running.delete(name);
    }
  }

  async #run(key: ScheduleKey): Promise<void> {
    const cluster = (await this.directory.find(key.clusterId))!;
    const { mode, intervalSeconds } = cluster.policy[key.section].schedule;
    if (mode === 'off' || cluster.abandoned) return;
    await this.poller.firstPoll(cluster.id);
    const now = this.runtime.clock();
    const state = await claimRound(this.database.sql, key, now, intervalSeconds);
    if (!state) return;

    const result = await this.#rounds[key.section]
      .run(cluster, state)
      .catch((error: unknown): RoundResult => {
        if (!(error instanceof BerthError)) throw error;
        // What was not seen has not been seen to last.
        return {
          streak: 0,
          ...(key.section === 'scaleIn' && { memory: null }),
          summary: error.message,
        };
      });
    await finishRound(this.database.sql, key, now, { ...state, ...result });
  }
}
