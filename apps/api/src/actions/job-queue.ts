import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Logger, run, type Runner, type Task } from 'graphile-worker';
import type { Pool } from 'pg';
import { Database } from '../database/database.js';
import { openPool } from '../database/sql.js';
import { Runtime } from '../runtime.js';
import { addJobs, type Job } from '../store/jobs.js';
import { Dispatcher } from './dispatcher.js';
import { neglectedJobs } from './lease.js';
import { MigrationRunner } from './migration-runner.js';

const WORKERS = 12;
const CONNECTIONS = 4;
const POLL_MS = 500;
const SWEEP_MS = 2000;
const STOP_WITHIN_MS = 10_000;

/**
 * Runs jobs on graphile-worker. It would leave a dead worker's jobs locked for hours, so a sweeper
 * queues new ones for the actions whose lease has lapsed.
 */
@Injectable()
export class JobQueue implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #pool: Pool;
  #runner: Promise<Runner> | undefined;
  #stopped = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly migrations: MigrationRunner,
  ) {
    this.#pool = openPool(runtime.databaseUrl, CONNECTIONS);
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.#keepRunning();
  }

  async onModuleDestroy(): Promise<void> {
    this.#stopped = true;
    const stopping = Promise.resolve(this.#runner)
      .then((runner) => runner?.stop())
      .catch(() => {})
      .then(() => this.#pool.end());
    // A job that is cut off is taken up again through its lease.
    await Promise.race([stopping, sleep(STOP_WITHIN_MS, undefined, { ref: false })]);
  }

  @Interval(SWEEP_MS)
  async sweep(): Promise<void> {
    if (this.#stopped) return;
    try {
      await this.#keepRunning();
      await addJobs(this.database.sql, await neglectedJobs(this.database.sql));
    } catch (error) {
      this.runtime.log.debug({ err: error }, 'Actions are put off until the next sweep');
    }
  }

  /** A long outage of Postgres can end the runner. */
  async #keepRunning(): Promise<void> {
    if (this.#runner) return;
    this.#runner = this.#start();
    const forget = () => (this.#runner = undefined);
    this.#runner.then((runner) => runner.promise).then(forget, forget);
    await this.#runner;
  }

  #start(): Promise<Runner> {
    const { log } = this.runtime;
    const task =
      (work: (id: string, stopping: AbortSignal) => Promise<void>): Task =>
      (id, { abortSignal, job }) =>
        work(id as string, abortSignal).catch((error: unknown) => {
          log.warn(
            { task: job.task_identifier, id, problem: messageOf(error) },
            'A job is left to the sweeper',
          );
        });
    const taskList: Record<Job['task'], Task> = {
      dispatch: task((clusterId) => this.dispatcher.run(clusterId)),
      migrate: task((actionId, stopping) => this.migrations.run(actionId, stopping)),
    };
    return run({
      pgPool: this.#pool,
      concurrency: WORKERS,
      pollInterval: POLL_MS,
      noHandleSignals: true,
      parsedCronItems: [],
      // Unbatched, a job that ends while Postgres is down is an unhandled rejection.
      preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
      taskList,
      logger: new Logger(() => (_, message) => log.debug(message)),
    });
  }
}
