import { messageOf } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import type { Task } from 'graphile-worker';
import { Database } from '../../store/postgres/database.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { addJobs, type Job } from '../../store/repositories/jobs.js';
import { within } from '../../platform/within.js';
import { ActionRunner } from './action-runner.js';
import { Dispatcher } from './dispatcher.js';
import { JobRunner } from './job-runner.js';
import { neglectedJobs } from './lease.js';

const SWEEP_MS = 2000;
const STOP_RUNNER_WITHIN_MS = 2000;

/**
 * Keeps jobs running. A job only sets its work going, so none waits in the queue behind a backend.
 * A sweeper queues new ones for the actions whose lease has lapsed, and replaces a stalled runner.
 */
@Injectable()
export class JobQueue implements OnApplicationBootstrap {
  /** Undefined before the start and after the stop. */
  #runner: JobRunner | undefined;
  readonly #underWay = new Set<Promise<void>>();
  readonly #sweeps = new SingleFlight();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly actions: ActionRunner,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.#runner = this.#newRunner();
    this.runtime.shutdown.onBegin(() => this.#stop());
    await this.#runner.started;
  }

  @Interval(SWEEP_MS)
  sweep(): Promise<void> {
    return this.#sweeps.join(async () => {
      try {
        await addJobs(this.database.sql, await neglectedJobs(this.database.sql));
      } catch (error) {
        return this.runtime.log.debug({ err: error }, 'Actions are put off until the next sweep');
      }
      if (!this.#runner?.hasStalled) return;
      this.runtime.log.warn('The job runner has stalled, and is replaced');
      void this.#runner.stop();
      this.#runner = this.#newRunner();
    });
  }

  async #stop(): Promise<void> {
    const stopping = this.#runner!.stop();
    this.#runner = undefined;
    await within(STOP_RUNNER_WITHIN_MS, stopping);
    await Promise.all(this.#underWay);
  }

  #newRunner(): JobRunner {
    const task =
      (work: (id: string) => Promise<void>): Task =>
      (id, { job }) => {
        const running = work(id as string)
          .catch((error: unknown) => {
            const details = { task: job.task_identifier, id, problem: messageOf(error) };
            this.runtime.log.warn(details, 'A job is left to the sweeper');
          })
          .finally(() => this.#underWay.delete(running));
        this.#underWay.add(running);
      };
    const tasks: Record<Job['task'], Task> = {
      dispatch: task((clusterId) => this.dispatcher.run(clusterId)),
      act: task((actionId) => this.actions.run(actionId)),
    };
    return new JobRunner(this.runtime, tasks);
  }
}
