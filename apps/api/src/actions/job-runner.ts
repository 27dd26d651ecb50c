import { EventEmitter } from 'node:events';
import { Logger, run, type Runner, type TaskList, type WorkerEvents } from 'graphile-worker';
import { openPool } from '../database/sql.js';
import type { Runtime } from '../runtime.js';

const WORKERS = 12;
const CONNECTIONS = 4;
const POLL_MS = 500;
const MAX_SILENCE_MS = 5000;

/** One run of graphile-worker, on connections of its own. */
export class JobRunner {
  readonly started: Promise<Runner>;
  readonly #pool;
  #lastHeard = performance.now();
  #busy = 0;

  constructor({ databaseUrl, log }: Runtime, taskList: TaskList) {
    const events = new EventEmitter() as WorkerEvents;
    events.on('worker:getJob:empty', () => this.#heard(0));
    events.on('job:start', () => this.#heard(1));
    events.on('job:complete', () => this.#heard(-1));
    this.#pool = openPool(databaseUrl, CONNECTIONS);
    this.started = run({
      pgPool: this.#pool,
      concurrency: WORKERS,
      pollInterval: POLL_MS,
      noHandleSignals: true,
      parsedCronItems: [],
      // Unbatched, a job that ends while Postgres is down is an unhandled rejection.
      preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
      taskList,
      events,
      logger: new Logger(() => (_, message) => log.debug(message)),
    });
    this.started.then((runner) => runner.promise).catch(() => {});
  }

  /** An outage can make it shut itself down, or back off for minutes, without its promise settling. */
  get hasStalled(): boolean {
    return this.#busy < WORKERS && performance.now() - this.#lastHeard > MAX_SILENCE_MS;
  }

  /** It may never resolve. */
  async stop(): Promise<void> {
    await this.started.then((runner) => runner.stop()).catch(() => {});
    await this.#pool.end();
  }

  #heard(moreBusy: number): void {
    this.#lastHeard = performance.now();
    this.#busy += moreBusy;
  }
}
