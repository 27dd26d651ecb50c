import { BerthError } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import { Rounds, type RoundResult } from './rounds.js';
import { claimRound, finishRound } from './schedule-table.js';

const TICK_MS = 1000;

/** Starts each cluster's rounds when they are due. Every replica tries, and Postgres lets one through. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #running = new Set<string>();
  #stopped = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly rounds: Rounds,
  ) {}

  /** A push is the freshest state that such a cluster will have, so a round that is due takes it at once. */
  onApplicationBootstrap(): void {
    this.directory.pushes.on('push', (clusterId) => void this.#runIfDue(clusterId));
  }

  onModuleDestroy(): void {
    this.#stopped = true;
  }

  @Interval(TICK_MS)
  async tick(): Promise<void> {
    const { clusters, defaultPolicy } = this.runtime.setup;
    const unlisted =
      defaultPolicy.rebalance.schedule.mode === 'off'
        ? []
        : await this.directory.all().catch(() => []);
    for (const { id } of [...clusters, ...unlisted]) void this.#runIfDue(id);
  }

  async #runIfDue(clusterId: string): Promise<void> {
    if (this.#stopped || this.#running.has(clusterId)) return;
    this.#running.add(clusterId);
    try {
      await this.#run(clusterId);
    } catch (error) {
      const level = this.#stopped || error instanceof BerthError ? 'debug' : 'error';
      this.runtime.log[level]({ clusterId, err: error }, 'A scheduled round failed');
    } finally {
      this.#running.delete(clusterId);
    }
  }

  async #run(clusterId: string): Promise<void> {
    const cluster = (await this.directory.find(clusterId))!;
    const { mode, intervalSeconds } = cluster.policy.rebalance.schedule;
    if (mode === 'off' || cluster.abandoned) return;
    await this.poller.firstPoll(clusterId);
    const now = this.runtime.clock();
    const state = await claimRound(this.database.sql, clusterId, now, intervalSeconds);
    if (!state) return;

    const { summary, ...changes } = await this.rounds
      .run(cluster, state)
      .catch((error: unknown): RoundResult => {
        if (!(error instanceof BerthError)) throw error;
        return { streak: 0, summary: error.message };
      });
    await finishRound(this.database.sql, clusterId, now, { ...state, ...changes }, summary);
  }
}
