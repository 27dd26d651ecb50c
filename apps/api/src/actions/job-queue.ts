import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import type { Task } from 'graphile-worker';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import { addJobs, type Job } from '../store/jobs.js';
import { ActionRunner } from './action-runner.js';
import { Dispatcher } from './dispatcher.js';
import { JobRunner } from './job-runner.js';
import { neglectedJobs } from './lease.js';

const SWEEP_MS = 2000;
const STOP_WITHIN_MS = 10_000;

/**
 * Keeps jobs running. graphile-worker would leave a dead worker's jobs locked for hours, so a
 * sweeper queues new ones for the actions whose lease has lapsed, and replaces a stalled runner.
 */
@Injectable()
export class JobQueue implements OnApplicationBootstrap, OnModuleDestroy {
  /** Undefined before the start and after the stop. */
  #runner: JobRunner | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly actions: ActionRunner,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.#runner = this.#newRunner();
    await this.#runner.started;
  }

  async onModuleDestroy(): Promise<void> {
    const stopping = this.#runner?.stop();
    this.#runner = undefined;
    // A job that is cut off is taken up again through its lease.
    await Promise.race([stopping, sleep(STOP_WITHIN_MS, undefined, { ref: false })]);
  }

  @Interval(SWEEP_MS)
  async sweep(): Promise<void> {
    try {
      await addJobs(this.database.sql, await neglectedJobs(this.database.sql));
    } catch (error) {
      return this.runtime.log.debug({ err: error }, 'Actions are put off until the next sweep');
    }
    if (!this.#runner?.hasStalled) return;
    this.runtime.log.warn('The job runner has stalled, and is replaced');
    void this.#runner.stop();
    this.#runner = this.#newRunner();
  }

  #newRunner(): JobRunner {
    const task =
      (work: (id: string, stopping: AbortSignal) => Promise<void>): Task =>
      (id, { abortSignal, job }) =>
        work(id as string, abortSignal).catch((error: unknown) => {
          const details = { task: job.task_identifier, id, problem: messageOf(error) };
          this.runtime.log.warn(details, 'A job is left to the sweeper');
        });
    const tasks: Record<Job['task'], Task> = {
      dispatch: task((clusterId) => this.dispatcher.run(clusterId)),
      act: task((actionId, stopping) => this.actions.run(actionId, stopping)),
    };
    return new JobRunner(this.runtime, tasks);
  }
}
