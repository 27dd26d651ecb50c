import { EventEmitter } from 'node:events';
import { Logger, run, type Runner, type TaskList, type WorkerEvents } from 'graphile-worker';
import { openPool } from '../../store/postgres/sql.js';
import type { Runtime } from '../../platform/runtime.js';

/** Jobs end at once, so one worker keeps up. */
const JOBS_PER_FETCH = 32;
const CONNECTIONS = 4;
const POLL_MS = 500;
const MAX_SILENCE_MS = 5000;

/** One run of graphile-worker, on connections of its own. */
export class JobRunner {
  readonly started: Promise<Runner>;
  readonly #pool;
  #lastHeard = performance.now();

  constructor({ databaseUrl, log }: Runtime, taskList: TaskList) {
    const events = new EventEmitter() as WorkerEvents;
    events.on('localQueue:getJobs:complete', () => (this.#lastHeard = performance.now()));
    this.#pool = openPool(databaseUrl, CONNECTIONS);
    this.started = run({
      pgPool: this.#pool,
      concurrency: 1,
      pollInterval: POLL_MS,
      noHandleSignals: true,
      parsedCronItems: [],
      preset: {
        worker: {
          // Unbatched, a job that ends while Postgres is down is an unhandled rejection.
          completeJobBatchDelay: 0,
          failJobBatchDelay: 0,
          // A worker that fetches for itself prints a stack trace when it is stopped in an outage.
          localQueue: { size: JOBS_PER_FETCH },
        },
      },
      taskList,
      events,
      logger: new Logger(() => (_, message) => log.debug(message)),
    });
    this.started.then((runner) => runner.promise).catch(() => {});
  }

  /** An outage can make it shut itself down, or back off for minutes, without its promise settling. */
  get hasStalled(): boolean {
    return performance.now() - this.#lastHeard > MAX_SILENCE_MS;
  }

  /** It may never resolve. */
  async stop(): Promise<void> {
    await this.started.then((runner) => runner.stop()).catch(() => {});
    await this.#pool.end();
  }
}
